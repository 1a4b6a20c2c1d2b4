from typing import Any

from django.urls import URLPattern, path, re_path

from core.daily import views
from core.daily.game import DailyGame


def daily_routes(game: DailyGame[Any]) -> list[URLPattern]:
    """They go under the game's prefix, ahead of its puzzles."""
    return [
        path("daily", views.todays, {"game": game}),
        re_path(r"^(?P<name>[^/]+)/start\Z", views.start, {"game": game}),
    ]
