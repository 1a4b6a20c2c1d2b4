"""Starts, finishes and the median time of each daily race. They always agree with the entries as those now stand.

An open race is counted whenever it is asked for. A closed one is counted once, and again after its entries change.
"""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from statistics import mean
from typing import Any

from django.db.models import Count, Q, Sum
from django.utils import timezone

from core.accounts.models import Player
from core.daily.days import day_of, race_is_open
from core.daily.game import DAILY, daily_games
from core.daily.models import Entry
from core.figures.models import DayTotal, RaceTotal
from core.figures.period import first_day_needed
from core.guards.outage import optional_write

# A change just before a race closes may be committed just after its total was stored.
_CLOSING = timedelta(minutes=10)


def race_totals(game: str, days: Sequence[date]) -> list[RaceTotal]:
    """For days in order."""
    span = (days[0], days[-1])
    # Read before the entries, so that a change during the count leaves its total marked as out of date.
    revisions = dict(DayTotal.objects.filter(day__range=span).values_list("day").annotate(Sum("race_revisions")))
    stored = RaceTotal.objects.filter(game=game, day__range=span)
    totals = {total.day: total for total in stored if total.revision == revisions.get(total.day, 0)}
    counted = [count_race(game, day) for day in days if day not in totals]
    for total in counted:
        total.revision = revisions.get(total.day, 0)
        totals[total.day] = total
    _store([total for total in counted if not race_is_open(total.day, timezone.now())])
    return [totals[day] for day in days]


def count_race(game: str, day: date) -> RaceTotal:
    """From the index `race_times` alone."""
    entries = Entry.objects.filter(game=game, day=day)
    counts = entries.aggregate(starts=Count("*"), finishes=Count("finished", filter=Q(voided=False)))
    total = RaceTotal(game=game, day=day, **counts)
    if total.finishes:
        times = entries.ranked().order_by("seconds").values_list("seconds", flat=True)
        # Empty if those entries have been voided or deleted since they were counted.
        if middle := times[(total.finishes - 1) // 2 : total.finishes // 2 + 1]:
            total.median_seconds = round(mean(middle))
    return total


def revise_races(days: Iterable[date], **kwargs: Any) -> None:
    """Has the stored totals of these days counted again when they are next asked for."""
    for day in set(days):
        if day > first_day_needed() and not race_is_open(day, timezone.now() + _CLOSING):
            DayTotal.add(day, race_revisions=1)


def revise_races_of(instance: Player, **kwargs: Any) -> None:
    """Before a player is deleted, with their entries."""
    revise_races(instance.entries.filter(day__gt=first_day_needed()).values_list("day", flat=True))


def revise_shared_races(guest: Player, account: Player) -> None:
    """Before a merge. An entry that only changes hands changes no total."""
    for game in daily_games():
        results = game.results.objects.filter(series=DAILY).values_list("puzzle", flat=True)
        shared = results.filter(player=account, puzzle__in=results.filter(player=guest))
        revise_races(map(day_of, shared))


def _store(totals: list[RaceTotal]) -> None:
    figures = ["starts", "finishes", "median_seconds", "revision"]
    with optional_write():
        RaceTotal.objects.bulk_create(
            totals, update_conflicts=True, unique_fields=["game", "day"], update_fields=figures
        )
