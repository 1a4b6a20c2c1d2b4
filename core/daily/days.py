"""Which days have a daily puzzle, how long each day's race is open, and calendars of those days."""

import re
from calendar import Calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from core.clock import DAY, long_date, midnight, time_until, today
from core.text import shorten

FIRST_DAY = date(2026, 1, 1)
GRACE = timedelta(hours=1)


def closing_time(day: date) -> datetime:
    return midnight(day + DAY) + GRACE


def race_is_open(day: date, now: datetime) -> bool:
    return now < closing_time(day)


def day_in_grace() -> date | None:
    """Returns yesterday, for the hour in which its races are still open."""
    yesterday = today() - DAY
    return yesterday if race_is_open(yesterday, timezone.now()) else None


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
        reason = _("“%(text)s” is no date. Write it as %(example)s.")
        raise Http404(reason % {"text": shorten(text), "example": today()}) from None
    if day < FIRST_DAY:
        raise Http404(_("The daily puzzles began on %(day)s.") % {"day": long_date(FIRST_DAY)})
    if day > today() + ahead * DAY:
        if day == today() + DAY:
            reason = _("%(day)s is still in the future. Its puzzles come out in %(wait)s.")
        else:
            reason = _("%(day)s is still in the future. Its puzzles come out at midnight UTC.")
        raise Http404(reason % {"day": long_date(day), "wait": time_until(midnight(day))})
    return day


@dataclass(frozen=True)
class Day:
    number: int
    has_puzzle: bool
    is_today: bool
    is_open: bool  # the player began its race, and can still finish it
    stars: int
    url: str

    @property
    def stars_label(self) -> str:
        """More than three would not fit its square."""
        return "★" * self.stars if self.stars <= 3 else f"★{self.stars}"

    @property
    def spoken_stars(self) -> str:
        return _("stars: %(stars)s") % {"stars": self.stars}


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Day | None]]  # None for the days of the months on either side

    @property
    def days(self) -> list[Day]:
        return [day for week in self.weeks for day in week if day]

    @property
    def puzzles(self) -> int:
        return sum(day.has_puzzle for day in self.days)

    @property
    def lit(self) -> int:
        return sum(day.stars > 0 for day in self.days)


def months(
    first: date,
    last: date,
    stars: Mapping[date, int],
    url_of: Callable[[date], str] = lambda day: "",
    open_day: date | None = None,
) -> list[Month]:
    """For the archives and profiles, latest first."""
    latest = today()

    def describe(day: date) -> Day:
        has_puzzle = FIRST_DAY <= day <= latest
        url = url_of(day) if has_puzzle else ""
        return Day(day.day, has_puzzle, day == latest, day == open_day, stars.get(day, 0), url)

    found, start = [], last.replace(day=1)
    while start >= first.replace(day=1):
        weeks = Calendar().monthdatescalendar(start.year, start.month)
        found.append(
            Month(start, [[describe(day) if day.month == start.month else None for day in week] for week in weeks])
        )
        start = (start - DAY).replace(day=1)
    return found
