"""A player's figures from day to day, as a small line chart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median_low
from typing import NamedTuple

WIDTH, HEIGHT = 260, 64
_TALLEST = 4  # the axis stops at this many times the median, or a clock left running would flatten the chart


class Reading(NamedTuple):
    day: date
    value: int
    helped: bool


@dataclass(frozen=True)
class Chart:
    top: str  # what its top edge stands for
    first: date
    last: date
    spoken: str
    # SVG paths. A dot is a line of no length.
    line: str
    dots: str
    helped_dots: str


def line_chart(readings: Sequence[Reading], label: Callable[[int], str], least_top: int) -> Chart:
    """Charts readings in order of day. `label` words a value, and the axis goes up to `least_top` or more."""
    values = [reading.value for reading in readings]
    top = max(least_top, min(max(values), _TALLEST * max(median_low(values), least_top)))
    step = WIDTH // max(len(values) - 1, 1)
    points = [f"{place * step} {HEIGHT - HEIGHT * min(value, top) // top}" for place, value in enumerate(values)]

    def dots(helped: bool) -> str:
        return "".join(f"M{point}h0" for point, each in zip(points, readings, strict=True) if each.helped == helped)

    return Chart(
        top=f"over {label(top)}" if max(values) > top else label(top),
        first=readings[0].day,
        last=readings[-1].day,
        spoken=", ".join(f"{label(each.value)} with help" if each.helped else label(each.value) for each in readings),
        line="M" + "L".join(points),
        dots=dots(helped=False),
        helped_dots=dots(helped=True),
    )
