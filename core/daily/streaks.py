"""A streak is the longest stretch up to a day in which the missed days are at least a week apart."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from core.clock import DAY

_WEEK = timedelta(days=7)


def streak_on(played: Collection[date], day: date) -> int:
    """Counts the days played in the streak that is alive on `day`. That day itself never counts as missed."""
    length, later_miss = int(day in played), None
    while True:
        day -= DAY
        if day in played:
            length += 1
        elif later_miss and later_miss - day < _WEEK:
            return length
        else:
            later_miss = day


def best_streak(played: Collection[date]) -> int:
    return max((streak_on(played, day) for day in played if day + DAY not in played), default=0)


def still_alive(played: Collection[date]) -> Iterator[tuple[date, int]]:
    """Yields (day, streak) for the last day played, and for each later day until the streak would break."""
    day = max(played, default=None)
    while day and (length := streak_on(played, day)):
        yield day, length
        day += DAY
