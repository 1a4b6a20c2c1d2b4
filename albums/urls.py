from django.urls import include, path

from albums import views
from albums.exhibit import open_saved
from albums.viewer import exhibit_routes

_under = [
    *exhibit_routes("(?P<id>[^/.]+)", open_saved),
    path("<id>/delete", views.delete),
    path("<id>/ovals", views.keep_ovals),
    path("<id>/report", views.report),
]
urlpatterns = [path("album/", include(_under)), path("albums", views.gallery), path("albums/new", views.new)]
