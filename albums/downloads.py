"""The views that send an album as a file, and the limits on what they paint."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from threading import Lock

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from albums.display import DisplayedAlbum
from albums.rendering import AlbumRenderer, TooHeavyError
from core.guards.exceptions import RateLimitError, RefusedError
from core.guards.models import RateLimit
from core.guards.origin import client_network
from core.picture import raster
from core.text import is_visible

COSTLY_DOWNLOADS = RateLimit(
    "costly-downloads", gettext_lazy("There have been too many large downloads from your network this hour."), 120
)
_FREE_SHAPES = 20_000
_painting_lock = Lock()


def commands(request: HttpRequest, album: DisplayedAlbum) -> HttpResponseBase:
    return _with_filename(HttpResponse(album.commands(), content_type="text/plain; charset=utf-8"), album, ".txt")


def html(request: HttpRequest, album: DisplayedAlbum) -> HttpResponseBase:
    pieces: Iterator[str] = album.renderer.html(get_language())
    if sum(len(snapshot.shapes) for snapshot in album.renderer.album) <= _FREE_SHAPES:
        return _with_filename(HttpResponse(pieces), album, ".html")
    COSTLY_DOWNLOADS.consume(client_network(request))
    return _with_filename(StreamingHttpResponse(pieces), album, ".html")


def gif(request: HttpRequest, album: DisplayedAlbum) -> HttpResponseBase:
    picture = _paint_with_limits(request, album, AlbumRenderer.gif)
    return _with_filename(HttpResponse(picture, content_type="image/gif"), album, ".gif")


def svg(request: HttpRequest, album: DisplayedAlbum, number: int) -> HttpResponseBase:
    picture = album.renderer.svg(number)
    return _with_filename(HttpResponse(picture, content_type="image/svg+xml"), album, f"-{number}.svg")


def png(request: HttpRequest, album: DisplayedAlbum, number: int) -> HttpResponseBase:
    picture = _paint_with_limits(request, album, lambda each: each.png(number))
    return _with_filename(HttpResponse(picture, content_type="image/png"), album, f"-{number}.png")


def preview(request: HttpRequest, album: DisplayedAlbum, number: int) -> HttpResponseBase:
    return HttpResponse(_paint_with_limits(request, album, lambda each: each.preview(number)), content_type="image/png")


def _paint_with_limits(request: HttpRequest, album: DisplayedAlbum, paint: Callable[[AlbumRenderer], bytes]) -> bytes:
    """Costly pictures are rate-limited, and are refused when they would keep a thread waiting behind another."""

    def before_painting(work: float) -> None:
        if work > raster.QUICK_WORK:
            if not _painting_lock.acquire(timeout=1.5):
                raise RateLimitError(_("There have been too many large pictures asked for at once."), 5)
            held.callback(_painting_lock.release)
            COSTLY_DOWNLOADS.consume(client_network(request))

    with ExitStack() as held:
        try:
            return paint(replace(album.renderer, before_painting=before_painting))
        except TooHeavyError as error:
            raise RefusedError(422, _("Too heavy to paint"), _("Sorry: %(reason)s.") % {"reason": error}) from None


def _with_filename(response: HttpResponseBase, album: DisplayedAlbum, ending: str) -> HttpResponseBase:
    """A link's `download` attribute would hide a refusal's page. An <img> shows an attachment all the same."""
    response["Content-Disposition"] = content_disposition_header(True, _file_stem(album.title) + ending) or ""
    return response


def _file_stem(title: str) -> str:
    """As `slugify` does it, except that marks stay: Hindi and Thai write their vowels with them."""
    characters = unicodedata.normalize("NFKC", title).lower()
    kept = "".join(each for each in characters if each in " -_" or unicodedata.category(each)[0] in "LMN")
    stem = re.sub("[ -]+", "-", kept).strip("-_")
    return stem if is_visible(stem) else "album"
