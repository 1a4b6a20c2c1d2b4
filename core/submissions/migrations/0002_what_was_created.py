from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("submissions", "0001_initial")]

    # The old rows were answers that are kept for ten minutes.
    operations = [
        migrations.DeleteModel("Submission"),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("created_pk", models.CharField(blank=True, max_length=64)),
                ("expires", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
