"""What each leaderboard ranks by.

A score is one integer, so that an index can hold the order. Lower is better. Its high bits hold what is ranked first,
and its low 32 bits the seconds that break a tie.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from core.clock import DAY, monday

# Where each band of times begins. Tallies are stored by these: after changing one, run `rebuild_standings`.
BANDS = (0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1800)
_SECONDS_MASK = (1 << 32) - 1
_COUNT_LIMIT = 1 << 24


def race_score(helped: bool, presses: int, seconds: int) -> int:
    """The order of a day's race: unhelped first, then fewer presses, then fewer seconds."""
    penalty = _COUNT_LIMIT if helped else 0
    return ((penalty + min(presses, _COUNT_LIMIT - 1)) << 32) | seconds


def count_score(count: int, seconds: int = 0) -> int:
    """The order of every other leaderboard: more stars or days first, then fewer seconds."""
    return ((_COUNT_LIMIT - count) << 32) | seconds


def seconds_in(score: int) -> int:
    return score & _SECONDS_MASK


def presses_in(score: int) -> int:
    return (score >> 32) % _COUNT_LIMIT


def count_in(score: int) -> int:
    return _COUNT_LIMIT - (score >> 32)


def band_floor(score: int) -> int:
    """The best score in the same band."""
    return (score & ~_SECONDS_MASK) | BANDS[bisect_right(BANDS, seconds_in(score)) - 1]


# Each leaderboard's standings are stored under its key.
STARS_KEY = "stars"


def race_key(game: str, day: date) -> str:
    return f"{game} {day}"


def week_key(day: date) -> str:
    return f"week {monday(day)}"


def month_key(day: date) -> str:
    return f"month {day.year}-{day.month:02}"


def streak_key(day: date) -> str:
    """This table is shown until the day's races close, which is an hour into the next day."""
    return f"streak {day}"


class Score(NamedTuple):
    value: int
    helped: int = 0  # how many of the entries behind it had help


class ScoredEntry(NamedTuple):
    """The columns of a ranked entry that tables are made from. These are far cheaper to read than models."""

    game: str
    day: date
    helped: bool
    presses: int
    seconds: int
    stars: int

    @property
    def score(self) -> Score:
        return Score(race_score(self.helped, self.presses, self.seconds), int(self.helped))


class PlayerDay(NamedTuple):
    """One player's entries of one day, added up."""

    stars: int = 0
    seconds: int = 0
    helped: int = 0


def total_score(entries: Iterable[ScoredEntry | PlayerDay]) -> Score:
    """Returns the score for a week or a month: the stars of its entries, then their total time."""
    stars = seconds = helped = 0
    for entry in entries:
        stars += entry.stars
        seconds += entry.seconds
        helped += entry.helped
    return Score(count_score(stars, seconds), helped)


def score_player(entries: Sequence[ScoredEntry], campaign_stars: int, early: bool = False) -> dict[str, Score]:
    """Returns one player's score on each leaderboard that they are on, by its key.

    `early` says that they finished a race of their latest day while those of the day before were still open.
    """
    races = {race_key(entry.game, entry.day): entry.score for entry in entries}
    periods: dict[str, list[ScoredEntry]] = defaultdict(list)
    for entry in entries:
        periods[week_key(entry.day)].append(entry)
        periods[month_key(entry.day)].append(entry)
    stars = {STARS_KEY: Score(count_score(campaign_stars))} if campaign_stars else {}
    return races | {key: total_score(each) for key, each in periods.items()} | _streak_scores(entries, early) | stars


def _streak_scores(entries: Sequence[ScoredEntry], early: bool) -> dict[str, Score]:
    played = {entry.day for entry in entries}
    latest_first = sorted(played, reverse=True)
    helped = Counter(entry.day for entry in entries if entry.helped)
    return {
        streak_key(day): Score(count_score(length), sum(helped[each] for each in latest_first[:length]))
        for day, length in _still_alive(played, early)
    }


def streak_on(played: Collection[date], day: date, open_day: date | None = None) -> int:
    """Counts the days played in the longest stretch up to `day` whose missed days are at least a week apart.

    That day itself never counts as missed, nor does `open_day`, whose race can still be finished.
    """
    length, later_miss = int(day in played), None
    while True:
        day -= DAY
        if day in played:
            length += 1
        elif day == open_day:
            continue
        elif later_miss and later_miss - day < 7 * DAY:
            return length
        else:
            later_miss = day


def best_streak(played: Collection[date]) -> int:
    return max((streak_on(played, day) for day in played if day + DAY not in played), default=0)


def _still_alive(played: Collection[date], early: bool) -> Iterator[tuple[date, int]]:
    """Yields (day, streak) for the last day played, and for each later day until the streak would break."""
    day = max(played, default=None)
    if day and early:  # the table of the day before was still the one shown
        yield day - DAY, streak_on(played, day, open_day=day - DAY)
    while day and (length := streak_on(played, day)):
        yield day, length
        day += DAY
