"""Months as weeks of days, for the archives and profiles."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date

from core import clock
from core.daily.days import FIRST_DAY


@dataclass(frozen=True)
class Day:
    number: int
    has_puzzle: bool
    is_today: bool
    stars: int
    url: str

    @property
    def stars_label(self) -> str:
        """More than three would not fit its square."""
        return "★" * self.stars if self.stars <= 3 else f"★{self.stars}"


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
    first: date, last: date, stars: Mapping[date, int], url_of: Callable[[date], str] = lambda day: ""
) -> list[Month]:
    """Latest first."""
    today = clock.today()

    def describe(day: date) -> Day:
        has_puzzle = FIRST_DAY <= day <= today
        return Day(day.day, has_puzzle, day == today, stars.get(day, 0), url_of(day) if has_puzzle else "")

    found, start = [], last.replace(day=1)
    while start >= first.replace(day=1):
        weeks = Calendar().monthdatescalendar(start.year, start.month)
        found.append(
            Month(start, [[describe(day) if day.month == start.month else None for day in week] for week in weeks])
        )
        start = (start - clock.DAY).replace(day=1)
    return found
