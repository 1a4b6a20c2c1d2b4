"""Writing, saving and deleting albums."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from albums.formats.renderer import AlbumRenderer
from albums.forms import EXAMPLE, AlbumForm
from albums.language import OVALS, parse
from albums.language.album import DEFAULT_SIDE
from albums.models import VERY_LONG, SavedAlbum
from albums.storage import save_album
from albums.viewable import ViewableAlbum, public_deal
from albums.views.viewer import snapshot_context
from core import clock
from core.accounts.visitor import SiteRequest
from core.guards.decorators import View, allow_own_scripts, require_same_origin
from core.guards.exceptions import RefusedError
from core.guards.ratelimits import client_network
from core.guards.views import RefusalFormMixin
from core.submissions.forms import create_once

_NOT_PUBLIC = "A saved album would show this puzzle to anybody with its link, and the puzzle is not open to all."
_EXAMPLE_RENDERER = AlbumRenderer(parse(EXAMPLE["commands"]), "Example", DEFAULT_SIDE, DEFAULT_SIDE)


@method_decorator([allow_own_scripts, require_same_origin], name="dispatch")
class NewAlbumView(RefusalFormMixin, FormView[AlbumForm]):
    """The script sends `live` with `preview`, and gets the preview without the page round it."""

    request: SiteRequest
    form_class = AlbumForm
    initial = EXAMPLE

    def get_template_names(self) -> list[str]:
        return ["albums/preview.html" if "live" in self.request.POST else "albums/form.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(allows_script=True, live="live" in self.request.POST, **kwargs)
        form = context["form"]
        if renderer := form.album_renderer if form.is_bound else _EXAMPLE_RENDERER:
            context["preview"] = _preview(renderer, self.request.POST.get("preview", ""))
        return context

    def form_valid(self, form: AlbumForm) -> HttpResponse:
        if "preview" in self.request.POST:
            return self.render_to_response(self.get_context_data(form=form, previewed=True))
        self.request.visitor.check_has_cookie()
        album = form.unsaved_album()
        if original := form.cleaned_data["copy_of"]:
            album.puzzle = _puzzle_of_copy(self.request, original)
        visitor, network = self.request.visitor, client_network(self.request)
        return redirect(create_once(self.request, SavedAlbum, lambda: save_album(album, visitor, network)))


def edit_copy(request: HttpRequest, album: ViewableAlbum) -> HttpResponseBase:
    if len(album.source()) > VERY_LONG:
        reason = "This game is far longer than the form takes. Download its command file, and edit that."
        raise RefusedError(422, "Too long to edit here", reason)
    view: View = _render_copy
    if album.allows_script:
        view = allow_own_scripts(view)
    return view(request, album)


def keep_game(request: SiteRequest, album: ViewableAlbum) -> HttpResponse:
    """A game that the player has kept already is not saved again."""
    assert album.game
    visitor = request.visitor
    visitor.check_has_cookie()
    if not album.game.is_public:
        raise RefusedError(403, "Not kept", _NOT_PUBLIC)
    saved = SavedAlbum.from_renderer(album.renderer, album.source())
    saved.puzzle = album.game.puzzle
    same = SavedAlbum.objects.filter(owner=visitor.player, width=saved.width, height=saved.height, ovals=saved.ovals)
    if earlier := same.filter(text=saved.text, puzzle__in=("", saved.puzzle)).first():
        same.filter(pk=earlier.pk, puzzle="").update(puzzle=saved.puzzle)
        return redirect(earlier)
    return redirect(create_once(request, SavedAlbum, lambda: save_album(saved, visitor, client_network(request))))


@require_same_origin
def delete(request: SiteRequest, id: str) -> HttpResponse:
    album = _own_album_or_404(request, id)
    if request.method != "POST":
        return render(request, "albums/delete.html", {"album": album})
    album.delete()
    return redirect(reverse("pages:me", fragment="albums"))


@require_same_origin
@require_POST
def keep_ovals(request: SiteRequest, id: str) -> HttpResponse:
    album = _own_album_or_404(request, id)
    if request.POST.get("ovals") in OVALS:
        SavedAlbum.objects.filter(pk=id).update(ovals=request.POST["ovals"])
    return redirect(album)


def _own_album_or_404(request: SiteRequest, id: str) -> SavedAlbum:
    if request.method == "POST":
        request.visitor.check_has_cookie()
    album = SavedAlbum.objects.defer("text").filter(pk=id, owner=request.visitor.player).first()
    if album is None:
        raise Http404("There is no such album among those that you saved.")
    return album


def _puzzle_of_copy(request: SiteRequest, original: str) -> str:
    """Refuses to copy what the public may not see, which a curator may have hidden since the form was opened."""
    if original.startswith("/"):
        deal = public_deal(request, original)
        if deal is None or deal.day == clock.today():
            raise RefusedError(403, "Not saved", _NOT_PUBLIC)
        return deal.path
    saved = SavedAlbum.objects.defer("text").filter(pk=original).first()
    if saved and saved.hidden:
        raise RefusedError(403, "Not saved", "A curator has hidden the original, so a copy of it cannot be saved.")
    return saved.puzzle if saved else ""


def _render_copy(request: HttpRequest, album: ViewableAlbum) -> HttpResponse:
    original = album.saved.id if album.saved else album.game and album.game.puzzle
    initial = {"commands": album.commands(), "title": album.title, "copy_of": original}
    context = {
        "album": album,
        "allows_script": album.allows_script,
        "form": AlbumForm(initial=initial),
        "preview": _preview(album.renderer),
    }
    return render(request, "albums/form.html", context)


def _preview(renderer: AlbumRenderer, button: str = "") -> dict[str, Any]:
    """The last snapshot, unless the button that was pressed asks for another."""
    length = len(renderer.album)
    buttons = {f"show {number}": number for number in range(1, length + 1)}
    return snapshot_context(renderer, buttons.get(button, length))
