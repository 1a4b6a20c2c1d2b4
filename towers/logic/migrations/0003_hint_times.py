from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("logic", "0002_open_hints"), ("daily", "0007_one_history")]

    operations = [
        migrations.AlterField("logicresult", "helps", models.JSONField(db_column="helps", default=list)),
        migrations.RenameField("logicresult", "helps", "hint_times"),
    ]
