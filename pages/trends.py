"""How a player's time and presses over par have moved in each daily game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from statistics import mean
from typing import NamedTuple

from core.daily.charts import Chart, Reading, line_chart
from core.daily.scoring import ScoredEntry
from core.daily.usual import RECENT, median_time, time_chart
from pages.dailies import DAILY_GAMES, Daily


class Averages(NamedTuple):
    """How a player did over a stretch of entries."""

    seconds: int  # the median
    over_par: float  # the mean


@dataclass(frozen=True)
class Trend:
    game: Daily
    lately: Averages  # the later half of the recent entries
    before: Averages | None
    time: Chart
    over_par: Chart


def daily_trends(entries: Sequence[ScoredEntry]) -> list[Trend]:
    """A trend for each game played. `entries` is all of a player's, in order of day."""
    played = ((game, [each for each in entries if each.game == game.slug]) for game in DAILY_GAMES)
    return [_trend(game, own[-RECENT:]) for game, own in played if own]


def _trend(game: Daily, entries: Sequence[ScoredEntry]) -> Trend:
    extra = [Reading(each.day, _presses_over_par(game, each), each.helped) for each in entries]
    half = len(entries) // 2
    return Trend(
        game=game,
        lately=_averages(entries[half:], extra[half:]),
        before=_averages(entries[:half], extra[:half]) if half else None,
        time=time_chart(entries),
        over_par=line_chart(extra, lambda presses: f"+{presses}" if presses else "par", least_top=4),
    )


def _averages(entries: Sequence[ScoredEntry], extra: Sequence[Reading]) -> Averages:
    return Averages(median_time(entries), mean(reading.value for reading in extra))


def _presses_over_par(game: Daily, entry: ScoredEntry) -> int:
    return 0 if entry.stars == 3 else entry.presses - _par(game, entry.day)


@lru_cache(maxsize=4096)
def _par(game: Daily, day: date) -> int:
    """Dealing a day takes milliseconds, and most players ask about the same few days."""
    return game.daily(day).puzzle.par
