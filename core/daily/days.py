"""Which days have a daily puzzle, and how long each day's race is open."""

import re
from datetime import date, datetime, timedelta

from django.http import Http404

from core.clock import DAY, long_date, midnight, today
from core.text import shorten

FIRST_DAY = date(2026, 1, 1)
GRACE = timedelta(hours=1)


def race_is_open(day: date, now: datetime) -> bool:
    return now < midnight(day + DAY) + GRACE


def earlier_and_later(first: date, last: date, since: date = FIRST_DAY) -> tuple[date | None, date | None]:
    """Returns the day before `first` and the day after `last`. Each is None if it has no table to see."""
    earlier = first - DAY if first > max(since, FIRST_DAY) else None
    later = last + DAY if last < today() else None
    return earlier, later


def day_of(name: str) -> date:
    """Returns the date in the name of a daily puzzle, such as "daily-2026-12-25"."""
    return date.fromisoformat(name.removeprefix("daily-"))


def day_in(text: str, ahead: int = 0) -> date:
    """Parses a date from an address. Raises Http404 unless it has a daily, or will within `ahead` days."""
    try:
        day = date.fromisoformat(text if re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII) else "")
    except ValueError:
        raise Http404(f"“{shorten(text)}” is no date. Write it as {today()}.") from None
    if day < FIRST_DAY:
        raise Http404(f"The daily puzzles began on {long_date(FIRST_DAY)}.")
    if day > today() + ahead * DAY:
        raise Http404(f"{long_date(day)} is still in the future. Its puzzles come out at midnight UTC.")
    return day
