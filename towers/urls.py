from django.urls import include, path

from albums.films import film_routes
from core.daily.urls import daily_routes
from core.daily.views import archive
from core.guards.decorators import allow_own_scripts
from core.play.urls import routes
from towers import views
from towers.game import TOWERS
from towers.grid import views as grid
from towers.grid.game import GRID
from towers.workshop import views as workshop

urlpatterns = [
    path(
        "tower/", include([path("random", views.random), *daily_routes(TOWERS), *routes(TOWERS), film_routes(TOWERS)])
    ),
    path("grid/", include([path("new", grid.new), *routes(GRID, allow_own_scripts), film_routes(GRID)])),
    path("towers", views.campaigns),
    path("towers/archive", archive, {"game": TOWERS}),
    path("grid", grid.index),
    path("workshop", workshop.workshop),
]
