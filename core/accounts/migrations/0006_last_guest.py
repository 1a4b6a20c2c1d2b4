from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_link_sessions"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="last_guest",
            field=models.UUIDField(db_index=True, editable=False, null=True),
        ),
    ]
