"""What a week and a month are ranked by: the stars of a player's daily entries, then their total time."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from core.leaderboards import keys
from core.leaderboards.scores import count_score


def week_and_month_scores(entries: Iterable[tuple[date, int, int]]) -> dict[str, int]:
    """From one player's entries as (day, stars, seconds)."""
    total_stars: Counter[str] = Counter()
    total_seconds: Counter[str] = Counter()
    for day, stars, seconds in entries:
        for period in (keys.week(day), keys.month(day)):
            total_stars[period] += stars
            total_seconds[period] += seconds
    return {period: count_score(stars, total_seconds[period]) for period, stars in total_stars.items()}
