from django.urls import URLPattern, URLResolver, include, path

from albums.films import film_routes
from core.daily.urls import daily_routes
from core.daily.views import archive
from core.play.urls import routes
from lanterns import views
from lanterns.game import LANTERNS

_under: list[URLPattern | URLResolver] = [
    path("archive", archive, {"game": LANTERNS}),
    *daily_routes(LANTERNS),
    *routes(LANTERNS),
    film_routes(LANTERNS),
]
urlpatterns = [path("lanterns/", include(_under)), path("lanterns", views.index)]
