from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lanterns", "0002_open_hints"), ("daily", "0007_one_history")]

    operations = [
        migrations.AlterField("lanternresult", "helps", models.JSONField(db_column="helps", default=list)),
        migrations.RenameField("lanternresult", "helps", "hint_times"),
    ]
