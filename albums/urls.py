from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404
from django.http.response import HttpResponseBase
from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from albums import downloads, views
from albums.display import DisplayedAlbum, find_game_album, find_saved_album
from core.accounts.visitor import SiteRequest
from core.guards.origin import View
from core.play.game import Game
from core.play.views import POSITION

AlbumFinder = Callable[..., DisplayedAlbum]
# What every album has, whether it is saved or made from a game.
_ALBUM_ROUTES: list[tuple[str, View, str]] = [
    ("", views.snapshot, "album"),
    ("/<int:number>", views.snapshot, "album_snapshot"),
    ("/all", views.all_snapshots, "album_all"),
    ("/source", views.source, "album_source"),
    ("/edit", views.edit_copy, "album_edit"),
    (".txt", downloads.commands, "album_txt"),
    (".html", downloads.html, "album_html"),
    (".gif", downloads.gif, "album_gif"),
    ("/<int:number>.svg", downloads.svg, "album_svg"),
    ("/<int:number>.png", downloads.png, "album_png"),
    ("/<int:number>/preview.png", downloads.preview, "album_preview"),
]


class AlbumIdConverter(StringConverter):
    regex = "[^/.]+"  # a download's ending begins at the dot


def game_album_urls(game: Game[Any]) -> URLResolver:
    """To include under the game's prefix."""
    stem = f"{POSITION}/album"
    keep = path(f"{stem}/keep", views.keep_game, {"game": game}, name="album_keep")
    return path("", include([*_album_urls(stem, find_game_album, game=game), keep]))


def _album_urls(stem: str, find: AlbumFinder, **kwargs: Any) -> list[URLPattern]:
    """`find` gets the request, `kwargs`, and whatever `stem` captures."""
    return [path(stem + ending, _with_album(view, find), kwargs, name=name) for ending, view, name in _ALBUM_ROUTES]


def _with_album(view: View, find: AlbumFinder) -> View:
    """Gives the view the album in place of the parts of the address that name it."""

    @require_safe
    @wraps(view)
    def wrapper(request: SiteRequest, number: int | None = None, **address: Any) -> HttpResponseBase:
        album = find(request, **address)
        if number is not None and not 1 <= number <= album.length:
            reason = ngettext(
                "This album has %(count)s snapshot, numbered from 1.",
                "This album has %(count)s snapshots, numbered from 1.",
                album.length,
            )
            raise Http404(reason % {"count": album.length})
        response = view(request, album, number) if number else view(request, album)
        if not album.in_gallery:
            response["X-Robots-Tag"] = "noindex"
        return response

    return wrapper


register_converter(AlbumIdConverter, "album_id")

app_name = "albums"
urlpatterns = [
    path("albums", views.gallery, name="gallery"),
    path("albums/new", views.NewAlbumView.as_view(), name="new"),
    *_album_urls("album/<album_id:id>", find_saved_album),
    path("album/<id>/delete", views.delete, name="delete"),
    path("album/<id>/ovals", views.keep_ovals, name="keep_ovals"),
    path("album/<id>/report", views.ReportView.as_view(), name="report"),
]
