"""What the admin's page of one daily shows."""

from typing import Any

from core.daily.game import DailyGame, daily_games
from core.figures.charts import count_chart, time_chart
from core.figures.period import shown_days
from core.figures.races import race_totals


def daily_context(game: DailyGame[Any]) -> dict[str, Any]:
    days = shown_days()
    races = race_totals(game.slug, days)
    starts, finishes = [race.starts for race in races], [race.finishes for race in races]
    return {
        "title": f"{game.noun}: the last {len(days)} days",
        "game": game,
        "games": daily_games(),
        "races": [race for race in reversed(races) if race.starts],
        "starts": sum(starts),
        "finishes": sum(finishes),
        "count_chart": count_chart(days, starts, finishes),
        "time_chart": time_chart(days, [race.median_seconds or 0 for race in races]),
    }
