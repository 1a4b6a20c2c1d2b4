from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("packs", "0005_pack_reports"), ("daily", "0007_one_history")]

    operations = [
        migrations.AlterField("packresult", "helps", models.JSONField(db_column="helps", default=list)),
        migrations.RenameField("packresult", "helps", "hint_times"),
    ]
