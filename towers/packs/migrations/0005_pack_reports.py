"""Reports of packs move out of the albums' table. Whoever could deal with them there can deal with them here."""

from itertools import islice

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def move_reports(apps: Apps, schema_editor: object) -> None:
    old, report = apps.get_model("albums", "Report").objects.exclude(pack=None), apps.get_model("packs", "PackReport")
    rows = old.order_by("pk").values("pack_id", "reason", "made").iterator()
    while batch := [report(**row) for row in islice(rows, 1000)]:
        report.objects.bulk_create(batch)
    old.delete()


def copy_permissions(apps: Apps, schema_editor: object) -> None:
    permissions = apps.get_model("auth", "Permission").objects
    types = apps.get_model("contenttypes", "ContentType").objects
    for old in permissions.filter(content_type__app_label="albums", content_type__model="report"):
        action = old.codename.removesuffix("_report")
        # Django would create these only after the last migration.
        new, _ = permissions.get_or_create(
            content_type=types.get_or_create(app_label="packs", model="packreport")[0],
            codename=f"{action}_packreport",
            defaults={"name": f"Can {action} pack report"},
        )
        new.group_set.add(*old.group_set.all())
        new.user_set.add(*old.user_set.all())


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0004_recognise_copies"),
        ("albums", "0005_recognise_games_of_packs"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    run_before = [("albums", "0006_reports_of_albums_only")]

    operations = [
        migrations.CreateModel(
            name="PackReport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.TextField(max_length=500, verbose_name="what is wrong with it")),
                ("made", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="packs.pack"
                    ),
                ),
            ],
            options={"ordering": ["made"], "abstract": False},
        ),
        migrations.RunPython(move_reports, migrations.RunPython.noop),
        migrations.RunPython(copy_permissions, migrations.RunPython.noop),
    ]
