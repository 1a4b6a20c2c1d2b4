from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def unlist(apps: Apps, schema_editor: object) -> None:
    standings = apps.get_model("daily", "Standing").objects.filter(listed=True, player__user__is_active=False)
    tallies = apps.get_model("daily", "Tally").objects
    for leaderboard, score in standings.values_list("leaderboard", "score"):
        if band := tallies.filter(leaderboard=leaderboard, floor__lte=score).order_by("floor").last():
            tallies.filter(pk=band.pk).update(listed=F("listed") - 1)
    standings.update(listed=False)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("daily", "0002_rename_board_leaderboard")]

    operations = [migrations.RunPython(unlist, migrations.RunPython.noop)]
