from django.urls import include, path

from albums.urls import game_album_urls
from core.daily.views import archive, daily_routes
from core.play.urls import routes
from towers import views
from towers.game import TOWERS
from towers.solver.views import solver
from towers.workshop import workshop

app_name = "towers"
urlpatterns = [
    path("tower/random", views.random, name="random"),
    path("tower/", include([*daily_routes(TOWERS), *routes(TOWERS), game_album_urls(TOWERS)])),
    path("towers", views.index, name="index"),
    path("towers/archive", archive, {"game": TOWERS}, name="archive"),
    path("campaign/<slug>", views.campaign, name="campaign"),
    path("solver", solver, name="solver"),
    path("workshop", workshop, name="workshop"),
]
