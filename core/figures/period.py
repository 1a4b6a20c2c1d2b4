"""The days that the admin shows."""

from datetime import date

from core import clock

DAYS_SHOWN = 90


def shown_days() -> list[date]:
    """Oldest first, up to today."""
    today = clock.today()
    return [today - back * clock.DAY for back in reversed(range(DAYS_SHOWN))]


def first_day_needed() -> date:
    """The day before the first that is shown, because it says who returned on that one."""
    return clock.today() - DAYS_SHOWN * clock.DAY
