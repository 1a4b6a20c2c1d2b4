"""An exhibit as a file."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from threading import Lock

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from albums.exhibit import Exhibit
from albums.formats import Print, TooHeavyError
from albums.language.album import CORNER_NOTE
from core.guards.exceptions import RateLimitError, RefusedError
from core.guards.ratelimits import RateLimit, client_network

COSTLY_DOWNLOADS = RateLimit("costly-downloads", "large downloads from your network this hour", 120)
_FREE_WORK = 100_000_000
_FREE_SHAPES = 20_000
_painting = Lock()


def commands(request: HttpRequest, exhibit: Exhibit) -> HttpResponseBase:
    text = exhibit.source()
    if exhibit.ovals == "corner":
        text += f"\n{CORNER_NOTE}\n"
    return _named(HttpResponse(text, content_type="text/plain; charset=utf-8"), exhibit, ".txt")


def html(request: HttpRequest, exhibit: Exhibit) -> HttpResponseBase:
    pieces: Iterator[str] = exhibit.print.html()
    if sum(len(snapshot.shapes) for snapshot in exhibit.album.snapshots) <= _FREE_SHAPES:
        return _named(HttpResponse(pieces), exhibit, ".html")
    COSTLY_DOWNLOADS.consume(client_network(request))
    return _named(StreamingHttpResponse(pieces), exhibit, ".html")


def gif(request: HttpRequest, exhibit: Exhibit) -> HttpResponseBase:
    return _named(HttpResponse(_painted(request, exhibit, Print.gif), content_type="image/gif"), exhibit, ".gif", False)


def svg(request: HttpRequest, exhibit: Exhibit, number: str) -> HttpResponseBase:
    shown = exhibit.number(number)
    return _named(HttpResponse(exhibit.print.svg(shown), content_type="image/svg+xml"), exhibit, f"-{shown}.svg", False)


def png(request: HttpRequest, exhibit: Exhibit, number: str) -> HttpResponseBase:
    shown = exhibit.number(number)
    picture = _painted(request, exhibit, lambda each: each.png(shown))
    return _named(HttpResponse(picture, content_type="image/png"), exhibit, f"-{shown}.png", False)


def preview(request: HttpRequest, exhibit: Exhibit, number: str) -> HttpResponseBase:
    shown = exhibit.number(number)
    return HttpResponse(_painted(request, exhibit, lambda each: each.preview(shown)), content_type="image/png")


def _painted(request: HttpRequest, exhibit: Exhibit, paint: Callable[[Print], bytes]) -> bytes:
    """Costly pictures are rationed, and a worker paints one at a time, which bounds its memory."""

    def toll(work: float) -> None:
        if work > _FREE_WORK:
            if not _painting.acquire(timeout=1.5):
                raise RateLimitError("large pictures asked for at once", 5)
            held.callback(_painting.release)
            COSTLY_DOWNLOADS.consume(client_network(request))

    with ExitStack() as held:
        try:
            return paint(replace(exhibit.print, toll=toll))
        except TooHeavyError as error:
            raise RefusedError(422, "Too heavy to paint", f"Sorry: {error}.") from None


def _named(response: HttpResponseBase, exhibit: Exhibit, ending: str, attached: bool = True) -> HttpResponseBase:
    response["Content-Disposition"] = (
        content_disposition_header(attached, (slugify(exhibit.title) or "album") + ending) or ""
    )
    return response
