"""A bar for each day, laid out for templates/admin/chart.html."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median_low
from typing import NamedTuple

from core.text import duration

DAY_WIDTH, HEIGHT = 3, 80
_TALLEST_TIME = 4  # times the usual one: a lone clock that was left running would flatten all the rest


class Label(NamedTuple):
    at: int
    text: str


@dataclass(frozen=True)
class BarChart:
    bars: list[str]  # an SVG path for each series, the hindmost first
    levels: list[Label]
    months: list[Label]
    shaded_width: int


def count_chart(days: Sequence[date], *series: Sequence[int], shaded_to: date | None = None) -> BarChart:
    top = _round_top(max(map(max, series)))
    shaded_days = sum(day <= shaded_to for day in days) if shaded_to else 0
    return BarChart(
        [_bars(values, top) for values in series], _levels(top, _short), _months(days), shaded_days * DAY_WIDTH
    )


def time_chart(days: Sequence[date], seconds: Sequence[int]) -> BarChart:
    """A day with no time has 0."""
    usual = median_low([each for each in seconds if each] or [0])
    tallest = min(max(seconds), _TALLEST_TIME * usual)
    top = 60 * (1 if tallest <= 60 else _round_top(-(-tallest // 60)))
    levels = _levels(top, duration)
    if max(seconds) > top:
        levels[0] = Label(0, f"{duration(top)}+")
    return BarChart([_bars(seconds, top)], levels, _months(days), shaded_width=0)


def _round_top(highest: int) -> int:
    """A round number that is no lower, and whose half is round too."""
    scale = 1
    while highest > 10 * scale:
        scale *= 10
    return next(step * scale for step in (2, 4, 6, 8, 10) if step * scale >= highest)


def _short(count: int) -> str:
    if count >= 1_000_000:
        return f"{count // 1_000_000}M" if count % 1_000_000 == 0 else f"{count / 1_000_000}M"
    return f"{count // 1000}k" if count >= 10_000 else f"{count:,}"


def _bars(values: Sequence[int], top: int) -> str:
    """Any value above 0 is tall enough to see."""
    heights = [(place, max(1, HEIGHT * min(value, top) / top)) for place, value in enumerate(values) if value > 0]
    return "".join(f"M{(place + 0.5) * DAY_WIDTH} {HEIGHT}v-{height:.1f}" for place, height in heights)


def _levels(top: int, label: Callable[[int], str]) -> list[Label]:
    return [Label(0, label(top)), Label(HEIGHT // 2, label(top // 2)), Label(HEIGHT, label(0))]


def _months(days: Sequence[date]) -> list[Label]:
    return [Label(place * DAY_WIDTH, f"1 {day:%b}") for place, day in enumerate(days) if day.day == 1]
