from django.urls import include, path

from albums.urls import game_album_urls
from core.daily.views import archive, daily_routes
from core.play.views import routes
from lanterns import views
from lanterns.game import LANTERNS

app_name = "lanterns"
urlpatterns = [
    path("lanterns/archive", archive, {"game": LANTERNS}, name="archive"),
    path("lanterns/layout", views.choose_layout, name="layout"),
    path("lanterns/", include([*daily_routes(LANTERNS), *routes(LANTERNS), game_album_urls(LANTERNS)])),
    path("lanterns", views.index, name="index"),
]
