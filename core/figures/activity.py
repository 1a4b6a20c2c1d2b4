"""Players, finishes, sign-ups and returns. Each is counted in the transaction that makes it true."""

from collections import Counter, defaultdict
from collections.abc import Set
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max, Sum

from core import clock
from core.accounts.models import Player, User
from core.figures.models import DayTotal, PlayDay
from core.figures.period import first_day_needed, shown_days

Counts = defaultdict[date, Counter[str]]  # for each day, amounts by their names in DayTotal


class Activity(NamedTuple):
    day: date
    players: int
    finishes: int
    signups: int
    returns: int
    players_day_before: int


def count_player(player: Player, day: date, **kwargs: Any) -> None:
    """The caller holds the player's lock."""
    day_before = day - clock.DAY
    played = set(player.play_days.filter(day__in=[day_before, day]).values_list("day", flat=True))
    if day not in played:
        PlayDay.objects.create(player=player, day=day)
        DayTotal.add(day, players=1, returns=int(day_before in played))


def count_finish(day: date, **kwargs: Any) -> None:
    DayTotal.add(day, finishes=1)


def count_signup(instance: User, created: bool, **kwargs: Any) -> None:
    if created:
        DayTotal.add(instance.date_joined.date(), signups=1)


def merge_play_days(guest: Player, account: Player) -> None:
    """They have turned out to be one person, so the totals are put right for the days that are shown."""
    guest_days, account_days = _recent_days(guest), _recent_days(account)
    changes: Counts = defaultdict(Counter)
    add_play_days(changes, guest_days, sign=-1)
    add_play_days(changes, account_days, sign=-1)
    add_play_days(changes, guest_days | account_days)
    for day, amounts in changes.items():
        if any(amounts.values()):
            DayTotal.add(day, **amounts)
    guest.play_days.filter(day__in=guest_days - account_days).update(player=account)


def add_play_days(counts: Counts, days: Set[date], sign: int = 1) -> None:
    """What somebody who played on these days adds to the totals."""
    for day in days:
        counts[day]["players"] += sign
        if day - clock.DAY in days:
            counts[day]["returns"] += sign


def recent_activity() -> list[Activity]:
    """For each day that is shown, oldest first."""
    by_day = DayTotal.objects.filter(day__gte=first_day_needed()).values_list("day")
    rows = by_day.annotate(Sum("players"), Sum("finishes"), Sum("signups"), Sum("returns"))
    sums: defaultdict[date, tuple[int, int, int, int]] = defaultdict(lambda: (0, 0, 0, 0))
    sums.update({row[0]: row[1:] for row in rows})
    return [Activity(day, *sums[day], players_day_before=sums[day - clock.DAY][0]) for day in shown_days()]


def last_rebuilt_day() -> date | None:
    """None once no such day is shown."""
    rebuilt = DayTotal.objects.filter(day__gt=first_day_needed(), rebuilt=True)
    last: date | None = rebuilt.aggregate(last=Max("day"))["last"]
    return last


def _recent_days(player: Player) -> set[date]:
    return set(player.play_days.filter(day__gte=first_day_needed()).values_list("day", flat=True))
