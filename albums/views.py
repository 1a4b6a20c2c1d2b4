"""The gallery, the viewer, the editor and reports. A view that takes an `album` serves saved albums and games alike."""

import re
from itertools import islice
from typing import Any

from django.core.paginator import Paginator
from django.core.signing import Signer
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from albums.display import DisplayedAlbum, find_game_album, public_deal
from albums.forms import EXAMPLE, AlbumForm, ReportForm
from albums.language import DEFAULT_SIDE, OVALS
from albums.models import VERY_LONG, BaseReport, SavedAlbum, save_album
from albums.parser import parse
from albums.rendering import AlbumRenderer
from core import clock
from core.accounts.pupils import check_may_publish
from core.accounts.visitor import SiteRequest
from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.guards.origin import View, allow_own_scripts, client_network, require_same_origin
from core.guards.views import RefusalFormMixin
from core.picture import Oval
from core.submissions.models import create_once
from core.translation import thousands

SLIDE_SECONDS = 2
REPORTS = RateLimit("reports", gettext_lazy("There have been too many reports from your network this hour."), 10)
MAX_OPEN_REPORTS = 50  # on one subject: more would tell a curator nothing new
_NOT_PUBLIC = gettext_noop(
    "A saved album would show this puzzle to anybody with its link, and the puzzle is not open to all."
)
_NOT_YOURS = gettext_noop("There is no such album among those that you saved.")
_EXAMPLE_RENDERER = AlbumRenderer(parse(EXAMPLE), "Example", DEFAULT_SIDE, DEFAULT_SIDE)


@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    page = Paginator(SavedAlbum.objects.gallery().defer("text"), 24).get_page(request.GET.get("page"))
    return render(request, "albums/gallery.html", {"page": page})


def snapshot(request: SiteRequest, album: DisplayedAlbum, number: int = 1) -> HttpResponse:
    saved, is_last = album.saved, number == album.length
    playing = "play" in request.GET and not is_last
    context = _snapshot_context(album.renderer, number) | {
        "album": album,
        "playing": playing,
        "slideshow_url": album.url("album_snapshot", play=True, number=1 if is_last else number),
        "owns": saved and saved.owner_id == request.visitor.player_id,
        "has_ovals": saved and any(isinstance(shape, Oval) for shape in album.renderer.album.snapshot(number).shapes),
    }
    response = render(request, "albums/viewer.html", context)
    if playing:
        response["Refresh"] = f"{SLIDE_SECONDS}; url={album.url('album_snapshot', play=True, number=number + 1)}"
    return response


def _snapshot_context(renderer: AlbumRenderer, number: int) -> dict[str, Any]:
    album, size = renderer.album, f"{renderer.width}×{renderer.height}"
    notices = list(album.notices)
    if strays := renderer.count_strays(number):
        notice = ngettext(
            "%(count)s shape falls partly or wholly outside the %(size)s canvas.",
            "%(count)s shapes fall partly or wholly outside the %(size)s canvas.",
            strays,
        )
        notices.append(notice % {"count": thousands(strays), "size": size})
    return {
        "number": number,
        "length": len(album),
        "previous": number - 1,
        "next": number + 1 if number < len(album) else 0,
        "size": size,
        "description": album.frames[number - 1].description,
        "picture": SafeString(renderer.svg(number)),
        "notices": notices,
    }


def all_snapshots(request: HttpRequest, album: DisplayedAlbum) -> HttpResponse:
    numbered = list(enumerate(album.renderer.album.frames, 1))
    page = Paginator(numbered, 24).get_page(request.GET.get("page"))
    return render(request, "albums/all.html", {"album": album, "page": page})


def source(request: HttpRequest, album: DisplayedAlbum) -> HttpResponse:
    text = album.source().removesuffix("\n")
    page = Paginator(range(text.count("\n") + 1), 500).get_page(request.GET.get("page"))
    # A long game has a hundred thousand lines, so only this page's are cut out.
    found = islice(re.finditer("^.*", text, re.MULTILINE), page.start_index() - 1, page.end_index())
    return render(request, "albums/source.html", {"album": album, "page": page, "lines": [line[0] for line in found]})


@method_decorator([allow_own_scripts, require_same_origin], name="dispatch")
class NewAlbumView(RefusalFormMixin, FormView[AlbumForm]):
    """The script sends `live` with `preview`, and gets the preview without the page round it."""

    request: SiteRequest
    form_class = AlbumForm
    initial = {"commands": EXAMPLE}

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        check_may_publish(self.request)
        return super().get(request, *args, **kwargs)

    def get_template_names(self) -> list[str]:
        return ["albums/preview.html" if "live" in self.request.POST else "albums/form.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(allows_script=True, live="live" in self.request.POST, **kwargs)
        form = context["form"]
        if renderer := form.album_renderer if form.is_bound else _EXAMPLE_RENDERER:
            # The last snapshot, unless the button that was pressed asks for another.
            buttons = {f"show {number}": number for number in range(1, len(renderer.album))}
            number = buttons.get(self.request.POST.get("preview", ""), len(renderer.album))
            context["preview"] = _snapshot_context(renderer, number)
        return context

    def form_valid(self, form: AlbumForm) -> HttpResponse:
        if "preview" in self.request.POST:
            return self.render_to_response(self.get_context_data(form=form, previewed=True))
        self.request.visitor.check_has_cookie()
        album = form.unsaved_album()
        if original := form.cleaned_data["copy_of"]:
            album.puzzle = self._puzzle_of(original)
        return _save_once(self.request, album)

    def _puzzle_of(self, original: str) -> str:
        """Refuses to copy what the public may not see, which a curator may have hidden since the form was opened."""
        if original.startswith("/"):
            deal = public_deal(self.request, original)
            if deal is None or deal.day == clock.today():
                raise RefusedError(403, _("Not saved"), _(_NOT_PUBLIC))
            return deal.path
        saved = SavedAlbum.objects.defer("text").filter(pk=original).first()
        if saved and saved.hidden:
            raise RefusedError(
                403, _("Not saved"), _("A curator has hidden the original, so a copy of it cannot be saved.")
            )
        return saved.puzzle if saved else ""


def edit_copy(request: HttpRequest, album: DisplayedAlbum) -> HttpResponseBase:
    if len(album.source()) > VERY_LONG:
        reason = _("This game is far longer than the form takes. Download its command file, and edit that.")
        raise RefusedError(422, _("Too long to edit here"), reason)
    original = album.saved.id if album.saved else album.game and album.game.puzzle
    context = {
        "album": album,
        "allows_script": album.allows_script,
        "form": AlbumForm(initial={"commands": album.commands(), "title": album.title, "copy_of": original}),
        "preview": _snapshot_context(album.renderer, album.length),
    }
    view: View = render
    if album.allows_script:
        view = allow_own_scripts(view)
    return view(request, "albums/form.html", context)


@require_same_origin
@require_POST
def keep_game(request: SiteRequest, **address: Any) -> HttpResponse:
    """A game that the player has kept already is not saved again."""
    album = find_game_album(request, **address)
    assert album.game
    request.visitor.check_has_cookie()
    if not album.game.is_public:
        raise RefusedError(403, _("Not kept"), _(_NOT_PUBLIC))
    new = SavedAlbum.from_renderer(album.renderer, album.source())
    new.puzzle = album.game.puzzle
    same = SavedAlbum.objects.filter(
        owner=request.visitor.player_id, width=new.width, height=new.height, ovals=new.ovals
    )
    if earlier := same.filter(text=new.text, puzzle__in=("", new.puzzle)).first():
        same.filter(pk=earlier.pk, puzzle="").update(puzzle=new.puzzle)
        return redirect(earlier)
    return _save_once(request, new)


def _save_once(request: SiteRequest, album: SavedAlbum) -> HttpResponse:
    check_may_publish(request)
    network = client_network(request)
    return redirect(create_once(request, SavedAlbum, lambda: save_album(album, request.visitor, network)))


@require_same_origin
def delete(request: SiteRequest, id: str) -> HttpResponse:
    albums = SavedAlbum.objects.defer("text").filter(pk=id)
    own = albums.filter(owner=request.visitor.player_id)
    if request.method == "POST":
        request.visitor.check_has_cookie()
        own.delete()
        if not albums.exists():  # whether this tap deleted it or an earlier one did
            return redirect(reverse("pages:me", fragment="albums"))
    elif album := own.first():
        return render(request, "albums/delete.html", {"album": album})
    raise Http404(_(_NOT_YOURS))


@require_same_origin
@require_POST
def keep_ovals(request: SiteRequest, id: str) -> HttpResponse:
    request.visitor.check_has_cookie()
    own = SavedAlbum.objects.filter(pk=id, owner=request.visitor.player_id)
    if not own.exists():
        raise Http404(_(_NOT_YOURS))
    if request.POST.get("ovals") in OVALS:
        own.update(ovals=request.POST["ovals"])
    return redirect("albums:album", id)


@method_decorator(require_same_origin, name="dispatch")
class ReportView(RefusalFormMixin, FormView[ReportForm]):
    """Reports one of `subjects` to the curators. It serves any model whose `reports` are of a `BaseReport` model."""

    request: SiteRequest
    template_name = "albums/report.html"
    form_class = ReportForm
    subjects: QuerySet[Any] = SavedAlbum.objects.visible().defer("text")
    back = gettext_lazy("Back to the album")
    gone = gettext_lazy("That album is gone already.")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.subject = self._subject_among(self.subjects)
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        sent = self.request.GET.get("sent") == self._receipt()
        return super().get_context_data(subject=self.subject, sent=sent, **kwargs)

    def form_valid(self, form: ReportForm) -> HttpResponse:
        self.request.visitor.check_has_cookie()
        create_once(self.request, self.subject.reports.model, lambda: self._add_report(form.cleaned_data["reason"]))
        return redirect(f"{self.request.path}?sent={self._receipt()}")

    def _add_report(self, reason: str) -> BaseReport:
        REPORTS.consume(client_network(self.request))
        reports = self._subject_among(self.subjects.select_for_update()).reports
        report: BaseReport = reports.create(reason=reason) if reports.count() < MAX_OPEN_REPORTS else reports.last()
        return report

    def _subject_among(self, subjects: QuerySet[Any]) -> Any:
        if subject := subjects.filter(pk=self.kwargs["id"]).first():
            return subject
        raise Http404(str(self.gone))

    def _receipt(self) -> str:
        """In the address, because a message would cost a guest a second cookie."""
        return Signer(salt="report").signature(f"{self.subject.pk} {self.request.visitor.player_id}")
