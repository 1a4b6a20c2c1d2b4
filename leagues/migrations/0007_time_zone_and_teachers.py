from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0006_kept_label"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="time_zone",
            field=models.CharField(db_default="UTC", default="UTC", max_length=64),
        ),
        migrations.AddField(
            model_name="membership",
            name="teaches",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
