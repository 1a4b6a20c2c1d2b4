from django.urls import include, path

from albums.urls import game_album_urls
from core.play.urls import routes
from towers.grid import views
from towers.grid.game import GRID

app_name = "grid"
urlpatterns = [
    path("grid/new", views.new, name="new"),
    path("grid/", include([*routes(GRID), game_album_urls(GRID)])),
    path("grid", views.index, name="index"),
]
