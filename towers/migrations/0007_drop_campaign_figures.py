from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("towers", "0006_open_hints"),
    ]

    operations = [
        migrations.DeleteModel(
            name="CampaignFigures",
        ),
    ]
