"""The site's days, which are UTC dates."""

from datetime import UTC, date, datetime, time, timedelta
from math import ceil
from time import time_ns

from django.utils import timezone

from core.text import counted

DAY = timedelta(days=1)


def today() -> date:
    return timezone.now().date()


def microseconds() -> int:
    """Returns the Unix time in microseconds, by which runs and hints are timed."""
    return time_ns() // 1000


def from_microseconds(moment: int) -> datetime:
    return datetime.fromtimestamp(moment / 1_000_000, UTC)


def to_microseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1_000_000)


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def monday(day: date) -> date:
    return day - day.weekday() * DAY


def sunday(day: date) -> date:
    return monday(day) + 6 * DAY


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def until_tomorrow() -> str:
    left = midnight(today() + DAY) - timezone.now()
    hours, minutes = divmod(ceil(left.total_seconds() / 60), 60)
    parts = [counted(count, unit) for count, unit in ((hours, "hour"), (minutes, "minute")) if count]
    return " ".join(parts)
