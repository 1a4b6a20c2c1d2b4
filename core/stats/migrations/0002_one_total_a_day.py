from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Count, Q, Sum

AMOUNTS = ("players", "returns", "finishes", "signups")


def add_up_each_day(apps: Apps, schema_editor: object) -> None:
    """A day had a row for each transaction that ran at once."""
    totals = apps.get_model("figures", "DayTotal").objects
    for day in list(totals.values("day").annotate(rows=Count("*")).filter(rows__gt=1).values_list("day", flat=True)):
        rows = totals.filter(day=day)
        sums = rows.aggregate(**{name: Sum(name) for name in AMOUNTS}, rebuilt=Count("pk", filter=Q(rebuilt=True)))
        rows.exclude(pk=rows.earliest("pk").pk).delete()
        rows.update(**sums | {"rebuilt": sums["rebuilt"] > 0})


class Migration(migrations.Migration):
    dependencies = [("figures", "0001_initial")]

    operations = [
        migrations.RunPython(add_up_each_day, migrations.RunPython.noop),
        migrations.RemoveField("daytotal", "race_revisions"),
        migrations.AlterField("daytotal", "day", models.DateField(unique=True)),
        migrations.DeleteModel("RaceTotal"),
    ]
