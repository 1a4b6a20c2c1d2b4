from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("towers", "0007_drop_campaign_figures"), ("daily", "0007_one_history")]

    operations = [
        migrations.AlterField("towerresult", "helps", models.JSONField(db_column="helps", default=list)),
        migrations.RenameField("towerresult", "helps", "hint_times"),
        migrations.AlterField("gridresult", "helps", models.JSONField(db_column="helps", default=list)),
        migrations.RenameField("gridresult", "helps", "hint_times"),
    ]
