"""The pages and addresses that every exhibit has."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern, re_path
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from albums import downloads
from albums.exhibit import Exhibit
from albums.formats import Print
from albums.forms import MAX_TEXT, AlbumForm
from core.accounts.visitor import SiteRequest
from core.guards.origin import site_root
from core.picture import Oval
from core.text import counted

SLIDE_SECONDS = 2
_NUMBER = "/(?P<number>[0-9]+)"


def snapshot(request: SiteRequest, exhibit: Exhibit, number: str | None = None) -> HttpResponse:
    shown = exhibit.number(number)
    playing = "play" in request.GET and shown < exhibit.length
    saved = exhibit.saved
    context = pictured(exhibit.print, shown, scenery=saved is None) | {
        "previous": shown - 1,
        "next": shown + 1 if shown < exhibit.length else 0,
        "playing": playing,
        "play": f"{exhibit.query}&play" if exhibit.query else "?play",
        "root": site_root(request),
        "owns": saved and saved.owner_id == request.visitor.player,
        "has_ovals": saved and any(isinstance(shape, Oval) for shape in exhibit.print.snapshot(shown).shapes),
    }
    response = _page(request, "viewer", exhibit, **context)
    if playing:
        response["Refresh"] = f"{SLIDE_SECONDS}; url={exhibit.path}/{shown + 1}{context['play']}"
    return response


def pictured(shown: Print, number: int, scenery: bool = False) -> dict[str, Any]:
    """A game's `scenery` runs off the canvas on purpose."""
    notices = list(shown.album.notices)
    if not scenery and (outside := shown.outside(number)):
        verb = "falls" if outside == 1 else "fall"
        notices.append(
            f"{counted(outside, 'shape')} {verb} partly or wholly outside the {shown.width}×{shown.height} canvas."
        )
    description = shown.snapshot(number).description
    return {"number": number, "description": description, "picture": SafeString(shown.svg(number)), "notices": notices}


def everything(request: SiteRequest, exhibit: Exhibit) -> HttpResponse:
    pages = Paginator(list(enumerate(exhibit.album.snapshots, 1)), 24)
    return _page(request, "all", exhibit, page=pages.get_page(request.GET.get("page")))


def source(request: SiteRequest, exhibit: Exhibit) -> HttpResponse:
    pages = Paginator(exhibit.source().removesuffix("\n").split("\n"), 500)
    return _page(request, "source", exhibit, page=pages.get_page(request.GET.get("page")))


def edit(request: SiteRequest, exhibit: Exhibit) -> HttpResponse:
    kept = {name: getattr(exhibit, name) for name in ("title", "width", "height", "ovals")}
    text = exhibit.source()
    form = AlbumForm(initial={"commands": text, **kept}, label_suffix="")
    return _page(request, "form", exhibit, form=form, too_long=len(text.encode()) > MAX_TEXT)


_VIEWS: dict[str, Callable[..., HttpResponseBase]] = {
    "": snapshot,
    _NUMBER: snapshot,
    "/all": everything,
    "/source": source,
    "/edit": edit,
    r"\.txt": downloads.commands,
    r"\.html": downloads.html,
    r"\.gif": downloads.gif,
    _NUMBER + r"\.svg": downloads.svg,
    _NUMBER + r"\.png": downloads.png,
    _NUMBER + r"/preview\.png": downloads.preview,
}


def exhibit_routes(stem: str, find: Callable[..., Exhibit]) -> list[URLPattern]:
    """`find` gets the request and the named groups of `stem`."""

    def showing(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        @require_safe
        def show(request: SiteRequest, number: str | None = None, **groups: str) -> HttpResponseBase:
            exhibit = find(request, **groups)
            response = view(request, exhibit, number) if number else view(request, exhibit)
            if not exhibit.listed:
                response["X-Robots-Tag"] = "noindex"
            return response

        return show

    return [re_path(rf"^{stem}{ending}\Z", showing(view)) for ending, view in _VIEWS.items()]


def _page(request: SiteRequest, template: str, exhibit: Exhibit, **context: Any) -> HttpResponse:
    return render(request, f"albums/{template}.html", {"exhibit": exhibit, **context})
