from django.urls import include, path

from albums.urls import game_album_urls
from core.daily.urls import daily_routes
from core.play.urls import routes
from tests.releases.tiny_game.game import CANDLES, WICKS

urlpatterns = [
    # One game has a namespace of its own choosing, and the other has none.
    path("candles/", include([*routes(CANDLES), game_album_urls(CANDLES)])),
    path("wicks/", include(([*daily_routes(WICKS), *routes(WICKS), game_album_urls(WICKS)], "mine"))),
    path("", include("config.urls")),
]
