"""Counting each day's activity as it happens, and reading the totals of recent days."""

from collections import Counter
from datetime import date
from statistics import median
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q
from django.utils import timezone

from core import clock
from core.accounts.models import Player, User
from core.daily.days import race_is_open
from core.daily.models import Entry
from core.stats.models import DayTotal, PlayDay

DAYS_SHOWN = 90
CLOSED_RACES_SECONDS = 600  # how long a void or a deleted account may take to show in a closed race's totals


def count_player(player: Player, day: date, **kwargs: Any) -> None:
    """The sender holds the player's lock."""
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
    recent = PlayDay.objects.filter(day__gte=clock.today() - DAYS_SHOWN * clock.DAY).values_list("day", flat=True)
    guest_days, account_days = set(recent.filter(player=guest)), set(recent.filter(player=account))
    all_days = guest_days | account_days
    for day in all_days:
        counted_twice = day in guest_days and day in account_days
        running = {day - clock.DAY, day}
        returns = int(running <= all_days) - int(running <= guest_days) - int(running <= account_days)
        if counted_twice or returns:
            DayTotal.add(day, players=-int(counted_twice), returns=returns)
    guest.play_days.filter(day__in=guest_days - account_days).update(player=account)


def recent_days(count: int = DAYS_SHOWN) -> list[date]:
    """Oldest first, up to today."""
    today = clock.today()
    return [today - back * clock.DAY for back in reversed(range(count))]


def day_totals(days: list[date]) -> list[DayTotal]:
    stored = DayTotal.objects.in_bulk(days, field_name="day")
    return [stored.get(day) or DayTotal(day=day) for day in days]


class RaceTotal(NamedTuple):
    day: date
    starts: int
    finishes: int
    median_seconds: int | None


def race_totals(game: str, days: list[date]) -> list[RaceTotal]:
    """For days in order. Only the races that are still open are counted every time."""
    closed = [day for day in days if not race_is_open(day, timezone.now())]
    key = f"race-totals:{game}:{closed[0]}:{closed[-1]}"
    totals = cache.get_or_set(key, lambda: [count_race(game, day) for day in closed], CLOSED_RACES_SECONDS)
    return [*(totals or []), *(count_race(game, day) for day in days[len(closed) :])]


def count_race(game: str, day: date) -> RaceTotal:
    """Reads the index `race_times` alone, and gets a row for each different time."""
    by_time = Entry.objects.filter(game=game, day=day).values_list("seconds")
    rows = by_time.annotate(starts=Count("*"), finishes=Count("finished", filter=Q(voided=False)))
    times = Counter({seconds: finishes for seconds, _, finishes in rows if finishes})
    middle = round(median(times.elements())) if times else None
    return RaceTotal(day, sum(starts for _, starts, _ in rows), times.total(), middle)
