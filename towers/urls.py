from django.urls import URLPattern, URLResolver, include, path

from albums.urls import game_album_urls
from core.daily.views import archive, daily_routes
from core.play.views import routes
from towers import views
from towers.game import TOWERS
from towers.grid import GRID
from towers.logic.game import LOGIC
from towers.solver.views import solver
from towers.workshop import workshop

towers: list[URLPattern | URLResolver] = [
    path("tower/random", views.random, name="random"),
    path("tower/", include([*daily_routes(TOWERS), *routes(TOWERS), game_album_urls(TOWERS)])),
    path("towers", views.index, name="index"),
    path("towers/archive", archive, {"game": TOWERS}, name="archive"),
    path("campaign/<slug>", views.campaign, name="campaign"),
    path("solver", solver, name="solver"),
    path("solver/<preset>", solver, name="solver_preset"),
    path("workshop", workshop, name="workshop"),
]
grid: list[URLPattern | URLResolver] = [
    path("grid/new", views.new_grid, name="new"),
    path("grid/", include([*routes(GRID), game_album_urls(GRID)])),
    path("grid", views.grid_index, name="index"),
]
logic: list[URLPattern | URLResolver] = [
    path("logic/archive", archive, {"game": LOGIC}, name="archive"),
    path("logic/", include([*daily_routes(LOGIC), *routes(LOGIC), game_album_urls(LOGIC)])),
    path("logic", views.logic_index, name="index"),
]
urlpatterns = [
    path("", include((towers, "towers"))),
    path("", include((grid, "grid"))),
    path("", include((logic, "logic"))),
]
