from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("assignments", "0005_deadlines_as_instants")]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="site_title",
            field=models.CharField(blank=True, db_default="", default="", max_length=80),
        ),
    ]
