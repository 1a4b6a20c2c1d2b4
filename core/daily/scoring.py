"""The leaderboards that a player's daily entries put them on."""

from collections.abc import Iterable
from datetime import date

from core.daily.streaks import still_alive
from core.leaderboards import keys
from core.leaderboards.scores import count_score, race_score
from core.leaderboards.week_and_month import week_and_month_scores


def score_entries(entries: Iterable[tuple[str, date, bool, int, int, int]]) -> dict[str, int]:
    """A score for each leaderboard, from entries as (game, day, helped, presses, seconds, stars)."""
    scores, totals, played = {}, [], set()
    for game, day, helped, presses, seconds, stars in entries:
        scores[keys.race(game, day)] = race_score(helped, presses, seconds)
        totals.append((day, stars, seconds))
        played.add(day)
    for day, length in still_alive(played):
        scores[keys.streaks(day)] = count_score(length)
    return scores | week_and_month_scores(totals)
