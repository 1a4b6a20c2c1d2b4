from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_removed_names"),
        ("daily", "0005_one_star_with_help"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["day", "game", "seconds", "voided", "finished"], name="race_times"),
        ),
    ]
