"""Looking at albums."""

import re
from itertools import islice
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from albums.formats.renderer import AlbumRenderer
from albums.models import SavedAlbum
from albums.viewable import ViewableAlbum
from core.accounts.visitor import SiteRequest
from core.picture import Oval
from core.text import counted

SLIDE_SECONDS = 2


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    page = Paginator(SavedAlbum.objects.gallery().defer("text"), 24).get_page(request.GET.get("page"))
    return render(request, "albums/gallery.html", {"page": page})


def snapshot(request: SiteRequest, album: ViewableAlbum, number: int = 1) -> HttpResponse:
    saved, is_last = album.saved, number == album.length
    playing = "play" in request.GET and not is_last
    context = snapshot_context(album.renderer, number) | {
        "album": album,
        "playing": playing,
        "slideshow_url": album.slideshow_url(1 if is_last else number),
        "owns": saved and saved.owner_id == request.visitor.player,
        "has_ovals": saved and any(isinstance(shape, Oval) for shape in album.renderer.snapshot(number).shapes),
    }
    response = render(request, "albums/viewer.html", context)
    if playing:
        response["Refresh"] = f"{SLIDE_SECONDS}; url={album.slideshow_url(number + 1)}"
    return response


def snapshot_context(renderer: AlbumRenderer, number: int) -> dict[str, Any]:
    notices, length = list(renderer.album.notices), len(renderer.album)
    if strays := renderer.count_strays(number):
        shapes = counted(strays, "shape falls", "shapes fall")
        notices.append(f"{shapes} partly or wholly outside the {renderer.width}×{renderer.height} canvas.")
    return {
        "number": number,
        "length": length,
        "previous": number - 1,
        "next": number + 1 if number < length else 0,
        "size": f"{renderer.width}×{renderer.height}",
        "description": renderer.snapshot(number).description,
        "picture": SafeString(renderer.svg(number)),
        "notices": notices,
    }


def all_snapshots(request: HttpRequest, album: ViewableAlbum) -> HttpResponse:
    numbered = list(enumerate(album.renderer.album.frames, 1))
    page = Paginator(numbered, 24).get_page(request.GET.get("page"))
    return render(request, "albums/all.html", {"album": album, "page": page})


def source(request: HttpRequest, album: ViewableAlbum) -> HttpResponse:
    text = album.source().removesuffix("\n")
    page = Paginator(range(text.count("\n") + 1), 500).get_page(request.GET.get("page"))
    # A long game has a hundred thousand lines, so only this page's are cut out.
    found = islice(re.finditer("^.*", text, re.MULTILINE), page.start_index() - 1, page.end_index())
    return render(request, "albums/source.html", {"album": album, "page": page, "lines": [line[0] for line in found]})
