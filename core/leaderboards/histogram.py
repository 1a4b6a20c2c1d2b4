"""The bars of a day's times."""

from typing import NamedTuple

from core.leaderboards import scores
from core.leaderboards.ranking import Leaderboard
from core.text import duration

HEIGHT, PITCH = 90, 26
FEWEST_FINISHERS = 20  # fewer make only a bar or two


class Bar(NamedTuple):
    x: int
    y: int
    height: int
    start: str
    span: str
    finishers: int
    you: bool


def bars(leaderboard: Leaderboard) -> list[Bar]:
    if leaderboard.total < FEWEST_FINISHERS:
        return []
    counts = leaderboard.times()
    own = scores.seconds_in(scores.band_floor(leaderboard.own.score)) if leaderboard.own else None
    ends = [f"to {duration(end - 1)}" for end in scores.BANDS[1:]] + ["or more"]
    heights = [-(-HEIGHT * count // max(*counts, 1)) for count in counts]
    return [
        Bar(index * PITCH, HEIGHT - height, height, _brief(start), f"{duration(start)} {end}", count, start == own)
        for index, (start, end, count, height) in enumerate(zip(scores.BANDS, ends, counts, heights, strict=True))
    ]


def _brief(seconds: int) -> str:
    return f"{seconds // 60}m" if seconds >= 60 and not seconds % 60 else f"{seconds}s"
