"""The geometry of the site's charts. A template draws each kind as SVG, at the size that is given here."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import pairwise
from math import ceil
from statistics import median
from typing import NamedTuple

from core.text import duration
from core.translation import gettext as _

LINE_WIDTH, LINE_HEIGHT = 260, 64
DAY_WIDTH, BAR_HEIGHT = 3, 80
BAND_WIDTH, HISTOGRAM_HEIGHT = 26, 90


def _tallest_shown(values: Sequence[int], least: int = 0) -> int:
    """An axis stops at four times the median, or one clock that was left running would flatten all the rest."""
    return max(least, min(max(values), round(4 * max(median(values), least))))


class Point(NamedTuple):
    day: date
    value: int
    helped: bool


class LineChart(NamedTuple):
    """One player's figures from day to day, for daily/chart.html."""

    top: str  # what its top edge stands for
    first: date
    last: date
    spoken: str
    # SVG paths. A dot is a line of no length.
    line: str
    dots: str
    helped_dots: str


def line_chart(points: Sequence[Point], label: Callable[[int], str], least_top: int) -> LineChart:
    """Charts points in order of day. `label` words a value, and the axis goes up to `least_top` or more."""
    values = [point.value for point in points]
    top = _tallest_shown(values, least_top)
    step = LINE_WIDTH // max(len(values) - 1, 1)
    places = [f"{n * step} {LINE_HEIGHT - LINE_HEIGHT * min(value, top) // top}" for n, value in enumerate(values)]

    def dots(helped: bool) -> str:
        return "".join(f"M{place}h0" for place, point in zip(places, points, strict=True) if point.helped == helped)

    def spoken(point: Point) -> str:
        return _("%(value)s with help") % {"value": label(point.value)} if point.helped else label(point.value)

    return LineChart(
        top=_("over %(value)s") % {"value": label(top)} if max(values) > top else label(top),
        first=points[0].day,
        last=points[-1].day,
        spoken=", ".join(map(spoken, points)),
        line="M" + "L".join(places),
        dots=dots(helped=False),
        helped_dots=dots(helped=True),
    )


def time_line(points: Sequence[Point]) -> LineChart:
    return line_chart(points, duration, least_top=10)


class BarChart(NamedTuple):
    """A bar for each day, for admin/chart.html."""

    bars: list[str]  # an SVG path for each series, the hindmost first
    levels: dict[int, str]  # labels, by their distance from the top
    months: dict[int, str]  # labels, by their distance from the left
    shaded_width: int = 0


def count_bars(days: Sequence[date], *series: Sequence[int], shaded_to: date | None = None) -> BarChart:
    top = _round_up(max(map(max, series)))
    shaded_days = sum(day <= shaded_to for day in days) if shaded_to else 0
    bars = [_bars(values, top) for values in series]
    return BarChart(bars, _levels(top, _short_count), _months(days), shaded_days * DAY_WIDTH)


def time_bars(days: Sequence[date], seconds: Sequence[int]) -> BarChart:
    """A day with no time has 0."""
    tallest = _tallest_shown([each for each in seconds if each] or [0])
    top = 60 if tallest <= 60 else 60 * _round_up(ceil(tallest / 60))
    levels = _levels(top, duration)
    if max(seconds) > top:
        levels[0] += "+"
    return BarChart([_bars(seconds, top)], levels, _months(days))


def _round_up(highest: int) -> int:
    """A round number that is no lower, and whose half is round too."""
    scale = 1
    while highest > 10 * scale:
        scale *= 10
    return next(step * scale for step in (2, 4, 6, 8, 10) if step * scale >= highest)


def _short_count(count: int) -> str:
    if count >= 1_000_000:
        return f"{count / 1_000_000:g}M"
    return f"{count // 1000}k" if count >= 10_000 else f"{count:,}"


def _bars(values: Sequence[int], top: int) -> str:
    """Any value above 0 is tall enough to see."""
    heights = {n: max(1, BAR_HEIGHT * min(value, top) / top) for n, value in enumerate(values) if value > 0}
    return "".join(f"M{(n + 0.5) * DAY_WIDTH} {BAR_HEIGHT}v-{height:.1f}" for n, height in heights.items())


def _levels(top: int, label: Callable[[int], str]) -> dict[int, str]:
    return {0: label(top), BAR_HEIGHT // 2: label(top // 2), BAR_HEIGHT: label(0)}


def _months(days: Sequence[date]) -> dict[int, str]:
    return {n * DAY_WIDTH: f"1 {day:%b}" for n, day in enumerate(days) if day.day == 1}


class HistogramBar(NamedTuple):
    """One band of a race's times, for leaderboards/histogram.html."""

    x: int
    y: int
    height: int
    start: str
    span: str
    finishers: int
    you: bool


def histogram(finishers: Mapping[int, int], own_seconds: int | None) -> list[HistogramBar]:
    """`finishers` has each band's count, in order, by the second at which the band begins."""
    starts, most = list(finishers), max(*finishers.values(), 1)
    own = None if own_seconds is None else max(start for start in starts if start <= own_seconds)
    spans = [_("%(least)s to %(most)s") % {"least": duration(a), "most": duration(b - 1)} for a, b in pairwise(starts)]
    spans.append(_("%(time)s or more") % {"time": duration(starts[-1])})
    bars = []
    for n, (start, span) in enumerate(zip(starts, spans, strict=True)):
        count = finishers[start]
        height = ceil(HISTOGRAM_HEIGHT * count / most)
        minutes, seconds = divmod(start, 60)
        brief = _("%(minutes)sm") % {"minutes": minutes} if minutes and not seconds else f"{start}s"
        bars.append(HistogramBar(n * BAND_WIDTH, HISTOGRAM_HEIGHT - height, height, brief, span, count, start == own))
    return bars
