"""The addresses that every album has, whether it is saved or made from a game."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http.response import HttpResponseBase
from django.urls import URLPattern, path
from django.views.decorators.http import require_safe

from albums.viewable import ViewableAlbum
from albums.views import downloads, editing, viewer
from core.accounts.visitor import SiteRequest

AlbumView = Callable[..., HttpResponseBase]
AlbumFinder = Callable[..., ViewableAlbum]


def album_routes(stem: str, find_album: AlbumFinder, **kwargs: Any) -> list[URLPattern]:
    """`find_album` gets the request, `kwargs`, and whatever `stem` captures."""

    def route(ending: str, view: AlbumView, name: str) -> URLPattern:
        return path(stem + ending, _with_album(view, find_album), kwargs, name=name)

    return [
        route("", viewer.snapshot, "album"),
        route("/<int:number>", viewer.snapshot, "album_snapshot"),
        route("/all", viewer.all_snapshots, "album_all"),
        route("/source", viewer.source, "album_source"),
        route("/edit", editing.edit_copy, "album_edit"),
        route(".txt", downloads.commands, "album_txt"),
        route(".html", downloads.html, "album_html"),
        route(".gif", downloads.gif, "album_gif"),
        route("/<int:number>.svg", downloads.svg, "album_svg"),
        route("/<int:number>.png", downloads.png, "album_png"),
        route("/<int:number>/preview.png", downloads.preview, "album_preview"),
    ]


def _with_album(view: AlbumView, find_album: AlbumFinder) -> AlbumView:
    @require_safe
    @wraps(view)
    def wrapper(request: SiteRequest, number: int | None = None, **kwargs: Any) -> HttpResponseBase:
        album = find_album(request, **kwargs)
        if number is None:
            response = view(request, album)
        else:
            album.check_number(number)
            response = view(request, album, number)
        if not album.in_gallery:
            response["X-Robots-Tag"] = "noindex"
        return response

    return wrapper
