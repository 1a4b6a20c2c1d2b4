"""The site's days, which are UTC dates."""

import re
from datetime import UTC, date, datetime, time, timedelta

from django.http import Http404
from django.utils import timezone

from core.text import counted, shorten

FIRST_DAY = date(2026, 1, 1)
DAY = timedelta(days=1)
GRACE = timedelta(hours=1)


def today() -> date:
    return timezone.now().date()


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def race_is_open(day: date, now: datetime) -> bool:
    return now < midnight(day + DAY) + GRACE


def monday(day: date) -> date:
    return day - day.weekday() * DAY


def spoken(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def until_tomorrow() -> str:
    hours, minutes = divmod(int((midnight(today() + DAY) - timezone.now()).total_seconds() + 59) // 60, 60)
    return " ".join([counted(hours, "hour")] * bool(hours) + [counted(minutes, "minute")] * bool(minutes))


def day_in(text: str, ahead: int = 0) -> date:
    """The date in an address, which may be up to `ahead` days from now."""
    try:
        day = date.fromisoformat(text if re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII) else "")
    except ValueError:
        raise Http404(f"“{shorten(text)}” is no date. Write it as {today()}.") from None
    if day < FIRST_DAY:
        raise Http404(f"The daily puzzles began on {spoken(FIRST_DAY)}.")
    if day > today() + ahead * DAY:
        raise Http404(f"{spoken(day)} is still in the future. Its puzzles come out at midnight UTC.")
    return day
