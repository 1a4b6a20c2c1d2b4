from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("daily", "0003_unlist_deactivated_accounts")]

    operations = [
        migrations.AddField("entry", "contenders", models.JSONField(default=list, editable=False)),
        migrations.AddField("standing", "helped", models.PositiveIntegerField(default=0)),
    ]
