"""The site's days, which are UTC dates."""

from datetime import UTC, date, datetime, time, timedelta
from math import ceil
from time import time_ns

from django.utils import dateformat, timezone
from django.utils.translation import gettext, gettext_lazy

DAY = timedelta(days=1)
WAIT_WORDINGS = {
    "hours": gettext_lazy("{hours} h"),
    "minutes": gettext_lazy("{minutes} min"),
    "both": gettext_lazy("{hours} h {minutes} min"),
}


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
    return dateformat.format(day, gettext("j F Y"))


def time_until(moment: datetime) -> str:
    """Rounds up to a minute, as local_time.js does."""
    hours, minutes = divmod(ceil((moment - timezone.now()).total_seconds() / 60), 60)
    wording = "minutes"
    if hours:
        wording = "both" if minutes else "hours"
    return WAIT_WORDINGS[wording].format(hours=hours, minutes=minutes)


def next_midnight() -> datetime:
    return midnight(today() + DAY)


def until_tomorrow() -> str:
    return time_until(next_midnight())
