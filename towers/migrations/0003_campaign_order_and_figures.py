import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def put_school_first(apps: Apps, schema_editor: object) -> None:
    """Until now it came first whatever its id."""
    school = apps.get_model("core.SiteState").objects.filter(name="school campaign").first()
    if school:
        apps.get_model("towers.Campaign").objects.filter(pk=school.value).update(position=0)


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_rename_mark_site_state"),
        ("towers", "0002_rename_seal_frozen_plan"),
    ]

    operations = [
        migrations.CreateModel(
            name="CampaignFigures",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="figures",
                        serialize=False,
                        to="towers.campaign",
                    ),
                ),
                ("counted", models.DateTimeField()),
                ("towers", models.JSONField()),
            ],
        ),
        migrations.AlterModelOptions(
            name="campaign",
            options={"ordering": ["position", "id"]},
        ),
        migrations.AddField(
            model_name="campaign",
            name="position",
            field=models.PositiveIntegerField(default=1000000, editable=False),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="story",
            field=models.TextField(blank=True),
        ),
        migrations.RunPython(put_school_first, migrations.RunPython.noop),
    ]
