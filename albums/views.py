from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from albums import shelf
from albums.forms import EXAMPLE, AlbumForm, ReportForm
from albums.language import OVALS
from albums.models import SavedAlbum
from albums.viewer import pictured
from core.accounts.visitor import SiteRequest
from core.guards.decorators import require_same_origin
from core.guards.forms import form_page, posted
from core.guards.ratelimits import RateLimit, client_network

REPORTS = RateLimit("reports", "reports from your network this hour", 10)
MAX_OPEN_REPORTS = 50  # on one album: more would tell a curator nothing new


@require_safe
def gallery(request: SiteRequest) -> HttpResponse:
    page = Paginator(SavedAlbum.objects.gallery().defer("text"), 24).get_page(request.GET.get("page"))
    return render(request, "albums/gallery.html", {"page": page})


@require_same_origin
def new(request: SiteRequest) -> HttpResponse:
    def save(form: AlbumForm) -> HttpResponse | None:
        assert form.print
        if "preview" in request.POST:
            preview.update(_previewed(form, request.POST["preview"]))
            return None
        visitor = request.visitor
        visitor.check_may_write()
        album = form.unsaved(form.print)
        shelf.save(album, visitor.player, client_network(request))
        return redirect(album)

    preview: dict[str, Any] = {}
    form = AlbumForm(posted(request), request.FILES or None, initial=EXAMPLE)
    return form_page(request, "albums/form.html", form, save, preview=preview)


@require_same_origin
def delete(request: SiteRequest, id: str) -> HttpResponse:
    album = _own(request, id)
    if request.method != "POST":
        return render(request, "albums/delete.html", {"album": album})
    album.delete()
    return redirect("/me#albums")


@require_same_origin
@require_POST
def keep_ovals(request: SiteRequest, id: str) -> HttpResponse:
    album = _own(request, id)
    if request.POST.get("ovals") in OVALS:
        SavedAlbum.objects.filter(pk=id).update(ovals=request.POST["ovals"])
    return redirect(album)


@require_same_origin
def report(request: SiteRequest, id: str) -> HttpResponse:
    def file(form: ReportForm) -> HttpResponse:
        assert album
        request.visitor.check_may_write()
        REPORTS.consume(client_network(request))
        if album.reports.count() < MAX_OPEN_REPORTS:
            album.reports.create(reason=form.cleaned_data["reason"])
        return redirect(f"{request.path}?sent")

    album = SavedAlbum.objects.visible().defer("text").filter(pk=id).first()
    if album is None:
        raise Http404("That album is gone already.")
    return form_page(
        request, "albums/report.html", ReportForm(posted(request)), file, album=album, sent="sent" in request.GET
    )


def _previewed(form: AlbumForm, asked: str) -> dict[str, Any]:
    """The last snapshot, unless the preview's own buttons ask for another."""
    assert form.print
    length = len(form.print.album.snapshots)
    number = {f"show {number}": number for number in range(1, length + 1)}.get(asked, length)
    return pictured(form.print, number) | {
        "length": length,
        "previous": number - 1,
        "next": (number + 1) % (length + 1),
    }


def _own(request: SiteRequest, id: str) -> SavedAlbum:
    visitor = request.visitor
    if request.method == "POST":
        visitor.check_may_write()
    album = SavedAlbum.objects.defer("text").filter(pk=id, owner=visitor.player).first()
    if album is None:
        raise Http404("There is no such album among those that you saved.")
    return album
