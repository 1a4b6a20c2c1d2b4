from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("browser", models.CharField(db_index=True, max_length=64)),
                ("answer", models.TextField(blank=True)),
                ("expires", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
