"""Months as rows of days, for the archives and profiles."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date

from django.utils.safestring import SafeString

from core import clock
from core.daily import days


@dataclass(frozen=True)
class Month:
    title: str
    rows: SafeString


def months(
    first: date, last: date, stars: Mapping[date, int], link: Callable[[date], str] | None = None
) -> list[Month]:
    """Latest first. Joined here, as a year has more cells than a template loop draws quickly."""
    span = range(last.year * 12 + last.month - 1, first.year * 12 + first.month - 2, -1)
    today = clock.today()

    def cell(day: date, month: int) -> str:
        if day.month != month:
            return "<td></td>"
        if not days.FIRST_DAY <= day <= today:
            return f'<td class="off">{day.day}</td>'
        earned = stars.get(day, 0)
        shine = "★" * earned if earned <= 3 else f"★{earned}"
        inside = f'{day.day}<small aria-hidden="true">{shine}</small>'
        if earned:
            inside += f'<span class="unseen">, stars: {earned}</span>'
        inside = f'<a href="{link(day)}">{inside}</a>' if link else f"<span>{inside}</span>"
        return f'<td class="{"played" * bool(earned)}{" today" * (day == today)}">{inside}</td>'

    def month(year: int, number: int) -> Month:
        weeks = Calendar().monthdatescalendar(year, number)
        rows = "".join(f"<tr>{''.join(cell(day, number) for day in week)}</tr>" for week in weeks)
        return Month(f"{date(year, number, 1):%B %Y}", SafeString(rows))

    return [month(index // 12, index % 12 + 1) for index in span]
