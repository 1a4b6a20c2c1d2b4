from django.apps.registry import Apps
from django.db import migrations, models


def date_featured_packs(apps: Apps, schema_editor: object) -> None:
    """The list was in the order of the latest change, which this keeps."""
    apps.get_model("packs", "Pack").objects.filter(featured=True).update(first_featured=models.F("changed"))


class Migration(migrations.Migration):
    dependencies = [("packs", "0006_hint_times")]

    operations = [
        migrations.AddField("pack", "built_in", models.BooleanField(db_default=False, default=False, editable=False)),
        migrations.AddField("pack", "declined", models.BooleanField(db_default=False, default=False, editable=False)),
        migrations.AddField("pack", "revised", models.BooleanField(db_default=False, default=False, editable=False)),
        migrations.AddField("pack", "first_featured", models.DateTimeField(editable=False, null=True)),
        migrations.RunPython(date_featured_packs, migrations.RunPython.noop),
    ]
