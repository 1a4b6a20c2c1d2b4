"""No release stored when members joined, so they count from the day that their league was made, in their order."""

from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations


def date_from_the_start(apps: Apps, schema_editor: object) -> None:
    for league in apps.get_model("leagues", "League").objects.all():
        league.memberships.update(joined=league.made)
        league.next_week_to_judge = league.made.date() - timedelta(league.made.weekday())
        league.save(update_fields=["next_week_to_judge"])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_membership_and_win")]

    operations = [migrations.RunPython(date_from_the_start, migrations.RunPython.noop)]
