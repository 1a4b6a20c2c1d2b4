from django.urls import path, register_converter

from albums.converters import AlbumIdConverter
from albums.routes import album_routes
from albums.viewable import find_saved_album
from albums.views import editing, reporting, viewer

register_converter(AlbumIdConverter, "album_id")

app_name = "albums"
urlpatterns = [
    path("albums", viewer.gallery, name="gallery"),
    path("albums/new", editing.NewAlbumView.as_view(), name="new"),
    *album_routes("album/<album_id:id>", find_saved_album),
    path("album/<id>/delete", editing.delete, name="delete"),
    path("album/<id>/ovals", editing.keep_ovals, name="keep_ovals"),
    path("album/<id>/report", reporting.ReportView.as_view(), name="report"),
]
