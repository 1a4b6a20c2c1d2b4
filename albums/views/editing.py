"""Writing and deleting albums."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from albums.forms import EXAMPLE, AlbumForm
from albums.language import OVALS
from albums.models import SavedAlbum
from albums.storage import save_album
from albums.views.viewer import snapshot_context
from core.accounts.visitor import SiteRequest
from core.guards.decorators import require_same_origin
from core.guards.mixins import RefusalFormMixin
from core.guards.networks import client_network


@method_decorator(require_same_origin, name="dispatch")
class NewAlbumView(RefusalFormMixin, FormView[AlbumForm]):
    request: SiteRequest
    template_name = "albums/form.html"
    form_class = AlbumForm
    initial = EXAMPLE

    def form_valid(self, form: AlbumForm) -> HttpResponse:
        if "preview" in self.request.POST:
            return self.render_to_response(self.get_context_data(form=form, preview=self._preview(form)))
        self.request.visitor.check_may_write()
        album = form.unsaved_album()
        save_album(album, self.request.visitor.player, client_network(self.request))
        return redirect(album)

    def _preview(self, form: AlbumForm) -> dict[str, Any]:
        """The last snapshot, unless the preview's own buttons ask for another."""
        assert form.album_renderer
        length = len(form.album_renderer.album.snapshots)
        buttons = {f"show {number}": number for number in range(1, length + 1)}
        return snapshot_context(form.album_renderer, buttons.get(self.request.POST["preview"], length))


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
        request.visitor.check_may_write()
    album = SavedAlbum.objects.defer("text").filter(pk=id, owner=request.visitor.player).first()
    if album is None:
        raise Http404("There is no such album among those that you saved.")
    return album
