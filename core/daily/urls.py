from typing import Any

from django.urls import URLPattern, path

from core.daily import views
from core.daily.game import DailyGame


def daily_routes(game: DailyGame[Any]) -> list[URLPattern]:
    """Returns the routes for today's puzzle and Start. Include them under the game's prefix, before `routes`."""
    return [
        path("daily", views.today, {"game": game}, name="today"),
        path("<name>/start", views.start, {"game": game}, name="start"),
    ]
