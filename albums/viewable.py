"""Whatever the viewer can show: a saved album, or a game made into one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.http import Http404
from django.urls import reverse
from django.utils.http import urlencode

from albums.formats.renderer import AlbumRenderer
from albums.language import OVALS, Album, parse
from albums.models import SavedAlbum
from albums.storage import mark_opened
from core.accounts.visitor import SiteRequest
from core.text import counted


@dataclass(frozen=True, kw_only=True)
class ViewableAlbum:
    renderer: AlbumRenderer
    source: Callable[[], str]
    reverse: Callable[..., str]  # from the name of one of `album_routes`, and a snapshot's `number` if it takes one
    saved: SavedAlbum | None = None
    ovals: str = "centre"
    game_url: str = ""

    @property
    def title(self) -> str:
        return self.renderer.title

    @property
    def length(self) -> int:
        return len(self.renderer.album.snapshots)

    @property
    def ovals_switched(self) -> bool:
        return self.saved is not None and self.ovals != self.saved.ovals

    @property
    def in_gallery(self) -> bool:
        return self.saved is not None and self.saved.featured

    def url(self, route: str, **kwargs: Any) -> str:
        """Every link carries a reading of ovals that is not the saved one."""
        path = self.reverse(route, **kwargs)
        return f"{path}?{urlencode({'ovals': self.ovals})}" if self.ovals_switched else path

    def slideshow_url(self, number: int) -> str:
        return self.url("album_snapshot", number=number) + ("&play" if self.ovals_switched else "?play")

    def check_number(self, number: int) -> None:
        if not 1 <= number <= self.length:
            raise Http404(f"This album has {counted(self.length, 'snapshot')}, numbered from 1.")


def find_saved_album(request: SiteRequest, id: str) -> ViewableAlbum:
    saved = SavedAlbum.objects.filter(pk=id).first()
    if saved is None:
        raise Http404("There is no such album. It may have been deleted, or left unopened for 90 days.")
    if saved.hidden and not request.visitor.is_staff:
        raise Http404("A curator has hidden this album.")
    if "thumbnail" not in request.GET:
        mark_opened(saved)
    ovals = request.GET["ovals"] if request.GET.get("ovals") in OVALS else saved.ovals
    return ViewableAlbum(
        renderer=AlbumRenderer(_parsed(saved.text, ovals), saved.title, saved.width, saved.height),
        source=lambda: saved.text,
        reverse=lambda route, **kwargs: reverse(f"albums:{route}", kwargs={"id": id, **kwargs}),
        saved=saved,
        ovals=ovals,
    )


@lru_cache(maxsize=6)
def _parsed(text: str, ovals: str) -> Album:
    return _parsed(text, "centre").with_corner_ovals() if ovals == "corner" else parse(text)
