from django.urls import include, path

from albums.urls import game_album_urls
from core.daily.views import archive, daily_routes
from core.play.urls import routes
from towers.logic import views
from towers.logic.game import LOGIC

app_name = "logic"
urlpatterns = [
    path("logic/archive", archive, {"game": LOGIC}, name="archive"),
    path("logic/", include([*daily_routes(LOGIC), *routes(LOGIC), game_album_urls(LOGIC)])),
    path("logic", views.index, name="index"),
]
