from typing import Any

from django.urls import URLPattern, path

from core.daily import views
from core.daily.game import DailyGame


def daily_routes(game: DailyGame[Any]) -> list[URLPattern]:
    """They go under the game's prefix, ahead of its puzzles."""
    return [
        path("daily", views.today, {"game": game}, name="today"),
        path("<name>/start", views.start, {"game": game}, name="start"),
    ]
