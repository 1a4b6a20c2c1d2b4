"""What daily entries are worth: for their day, their week and month, and as a streak."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from core.daily.streaks import still_alive
from core.leaderboards import keys
from core.leaderboards.scores import count_score, race_score


def score_entries(entries: Iterable[tuple[str, date, bool, int, int, int]]) -> dict[str, int]:
    """A score for each leaderboard, from one player's entries as (game, day, helped, presses, seconds, stars)."""
    scores = {}
    total_stars: Counter[str] = Counter()
    total_seconds: Counter[str] = Counter()
    played = set()
    for game, day, helped, presses, seconds, stars in entries:
        played.add(day)
        scores[keys.race(game, day)] = race_score(helped, presses, seconds)
        for period in (keys.week(day), keys.month(day)):
            total_stars[period] += stars
            total_seconds[period] += seconds
    for period, stars in total_stars.items():
        scores[period] = count_score(stars, total_seconds[period])
    for day, length in still_alive(played):
        scores[keys.streaks(day)] = count_score(length)
    return scores
