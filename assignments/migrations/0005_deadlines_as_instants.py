from datetime import UTC, datetime, time, timedelta

from django.apps.registry import Apps
from django.db import migrations, models


def end_at_midnight_utc(apps: Apps, schema_editor: object) -> None:
    assignments = apps.get_model("assignments", "Assignment").objects
    for day in list(assignments.order_by("due").values_list("due", flat=True).distinct()):
        assignments.filter(due=day).update(deadline=datetime.combine(day + timedelta(days=1), time(), UTC))


class Migration(migrations.Migration):
    dependencies = [("assignments", "0004_notes_extensions_and_starts")]

    operations = [
        migrations.AddField("assignment", "deadline", models.DateTimeField(null=True)),
        migrations.RunPython(end_at_midnight_utc, migrations.RunPython.noop),
        migrations.AlterField("assignment", "deadline", models.DateTimeField()),
        migrations.AlterModelOptions("assignment", {"ordering": ["deadline", "id"]}),
        migrations.RemoveField("assignment", "due"),
    ]
