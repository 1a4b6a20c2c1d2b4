from django.urls import path

from pages.views import home, how_it_works, info, leaderboards, profile

urlpatterns = [
    path("", home.home),
    path("me", profile.me),
    path("me.json", profile.me_json),
    path("player/<name>", profile.player),
    path("leaderboard", leaderboards.overview),
    *(path(f"leaderboard/{kind}", leaderboards.longer, {"kind": kind}) for kind in leaderboards.LONGER),
    path("leaderboard/<slug>/<when>.json", leaderboards.race_json),
    path("leaderboard/<slug>/<when>", leaderboards.race),
    path("how-it-works", how_it_works.how_it_works),
    path("privacy", info.privacy),
    path("robots.txt", info.robots),
    path("favicon.ico", info.favicon),
]
