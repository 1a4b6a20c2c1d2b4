"""The leaderboards that a player's daily entries put them on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from core.daily.streaks import still_alive
from core.leaderboards import keys
from core.leaderboards.scores import Score, count_score, race_score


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


class DayTotal(NamedTuple):
    """One player's entries of one day, added up."""

    stars: int = 0
    seconds: int = 0
    helped: int = 0


def total_score(entries: Iterable[ScoredEntry | DayTotal]) -> Score:
    """Returns the score for a week or a month: the stars of its entries, then their total time."""
    stars = seconds = helped = 0
    for entry in entries:
        stars += entry.stars
        seconds += entry.seconds
        helped += entry.helped
    return Score(count_score(stars, seconds), helped)


def score_entries(entries: Sequence[ScoredEntry]) -> dict[str, Score]:
    """Returns one player's score on each leaderboard, by the leaderboard's key."""
    periods: dict[str, list[ScoredEntry]] = defaultdict(list)
    for entry in entries:
        periods[keys.week(entry.day)].append(entry)
        periods[keys.month(entry.day)].append(entry)
    races = {keys.race(entry.game, entry.day): entry.score for entry in entries}
    return races | {key: total_score(each) for key, each in periods.items()} | _streak_scores(entries)


def _streak_scores(entries: Sequence[ScoredEntry]) -> dict[str, Score]:
    played = {entry.day for entry in entries}
    latest_first = sorted(played, reverse=True)
    helped = Counter(entry.day for entry in entries if entry.helped)
    return {
        keys.streaks(day): Score(count_score(length), sum(helped[each] for each in latest_first[:length]))
        for day, length in still_alive(played)
    }
