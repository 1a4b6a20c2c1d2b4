from django.apps.registry import Apps
from django.db import migrations


def hold_towers(apps: Apps, schema_editor: object) -> None:
    SetTower = apps.get_model("assignments", "SetTower")
    assignments = apps.get_model("assignments", "Assignment").objects
    for game, model, key, field in (
        ("packs", apps.get_model("packs", "PackTower"), "id", "pack_tower"),
        ("towers", apps.get_model("towers", "CampaignTower"), "slug", "campaign_tower"),
    ):
        for assignment in assignments.filter(game=game).iterator():
            towers = model.objects.filter(**{f"{key}__in": assignment.puzzles})
            SetTower.objects.bulk_create(
                SetTower(assignment=assignment, title=tower.name, **{field: tower}) for tower in towers
            )


class Migration(migrations.Migration):
    dependencies = [("assignments", "0002_set_towers")]

    operations = [migrations.RunPython(hold_towers, migrations.RunPython.noop)]
