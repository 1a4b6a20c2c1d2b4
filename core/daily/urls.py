from typing import Any

from django.urls import URLPattern, path, re_path

from core.daily import leaderboards, views
from core.daily.game import DailyGame

urlpatterns = [
    path("leaderboard", leaderboards.overview),
    *(path(f"leaderboard/{kind}", leaderboards.longer, {"kind": kind}) for kind in leaderboards.LONGER),
    path("leaderboard/<slug>/<when>.json", leaderboards.race_json),
    path("leaderboard/<slug>/<when>", leaderboards.race),
]


def daily_routes(game: DailyGame[Any]) -> list[URLPattern]:
    """They go under the game's prefix, ahead of its puzzles."""
    return [
        path("daily", views.todays, {"game": game}),
        re_path(r"^(?P<name>[^/]+)/start\Z", views.start, {"game": game}),
    ]
