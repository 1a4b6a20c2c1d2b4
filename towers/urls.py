from django.urls import include, path

from albums.films import film_routes
from core.daily.urls import daily_routes
from core.daily.views import archive
from core.play.urls import routes
from towers import views
from towers.game import TOWERS
from towers.workshop import views as workshop

urlpatterns = [
    path(
        "tower/", include([path("random", views.random), *daily_routes(TOWERS), *routes(TOWERS), film_routes(TOWERS)])
    ),
    path("towers", views.campaigns),
    path("towers/archive", archive, {"game": TOWERS}),
    path("workshop", workshop.workshop),
]
