from django.urls import include, path

from albums.films import film_routes
from core.daily.urls import daily_routes
from core.play.urls import routes
from tests.releases.tiny_game.game import CANDLES, WICKS

urlpatterns = [
    # One game has a namespace of its own choosing, and the other has none.
    path("candles/", include([*routes(CANDLES), film_routes(CANDLES)])),
    path("wicks/", include(([*daily_routes(WICKS), *routes(WICKS), film_routes(WICKS)], "mine"))),
    path("", include("config.urls")),
]
