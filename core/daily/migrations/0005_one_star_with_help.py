"""A helped entry has one star, and each standing says how many of its entries had help.

The keys and the layout of a score are written out here, so that later changes to the code leave this as it is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F

ONE_STAR = 1 << 32  # in a score, where lower is better
COUNT_LIMIT = 1 << 24


def correct(apps: Apps, schema_editor: object) -> None:
    entries = apps.get_model("daily", "Entry").objects
    standings = apps.get_model("daily", "Standing").objects
    tallies = apps.get_model("daily", "Tally").objects
    ranked = entries.filter(finished__isnull=False, voided=False)
    for player in list(ranked.filter(helped=True).values_list("player", flat=True).distinct()):
        own = list(ranked.filter(player=player).values_list("game", "day", "helped", "stars"))
        helped, lost_stars = count_help(own)
        marked = defaultdict(list)
        for standing in standings.filter(player=player):
            key = standing.leaderboard
            if lost_stars[key]:
                move(standing, lost_stars[key] * ONE_STAR, tallies)
            marked[help_in_streak(standing, own) if key.startswith("streak ") else helped[key]].append(standing.pk)
        for count in marked.keys() - {0}:
            standings.filter(pk__in=marked[count]).update(helped=count)
    entries.filter(helped=True, stars__gt=1).update(stars=1)


def count_help(entries: Iterable[tuple[str, date, bool, int]]) -> tuple[Counter[str], Counter[str]]:
    """By leaderboard: the helped entries, and the stars that they should not have had."""
    helped: Counter[str] = Counter()
    lost_stars: Counter[str] = Counter()
    for game, day, had_help, stars in entries:
        if had_help:
            helped[f"{game} {day}"] += 1
            for key in (f"week {day - timedelta(day.weekday())}", f"month {day:%Y-%m}"):
                helped[key] += 1
                lost_stars[key] += stars - 1
    return helped, lost_stars


def help_in_streak(standing: Any, entries: list[tuple[str, date, bool, int]]) -> int:
    length = COUNT_LIMIT - standing.score // ONE_STAR
    days = set(sorted({day for _, day, _, _ in entries})[-length:])
    return sum(had_help for _, day, had_help, _ in entries if day in days)


def move(standing: Any, change: int, tallies: Any) -> None:
    """Its seconds stay, so its band moves by just as much as its score."""
    bands, listed = tallies.filter(leaderboard=standing.leaderboard), int(standing.listed)
    if old := bands.filter(floor__lte=standing.score).order_by("floor").last():
        new, _ = tallies.get_or_create(leaderboard=standing.leaderboard, floor=old.floor + change)
        bands.filter(pk=old.pk).update(total=F("total") - 1, listed=F("listed") - listed)
        bands.filter(pk=new.pk).update(total=F("total") + 1, listed=F("listed") + listed)
    standing.score += change
    standing.save(update_fields=["score"])


class Migration(migrations.Migration):
    dependencies = [("daily", "0004_contenders_and_help")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
