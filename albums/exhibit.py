"""Whatever the viewer can show: a saved album, or a game made into one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.http import Http404

from albums import shelf
from albums.formats import Print
from albums.language import OVALS, Album, parse
from albums.models import SavedAlbum
from core.accounts.visitor import SiteRequest
from core.text import counted


@dataclass(frozen=True)
class Exhibit:
    path: str
    title: str
    width: int
    height: int
    album: Album
    source: Callable[[], str]
    saved: SavedAlbum | None = None
    ovals: str = "centre"
    game_path: str = ""

    @cached_property
    def print(self) -> Print:
        return Print(self.album, self.title, self.width, self.height)

    @property
    def length(self) -> int:
        return len(self.album.snapshots)

    @property
    def query(self) -> str:
        """What every link has to carry."""
        return f"?ovals={self.ovals}" if self.saved and self.ovals != self.saved.ovals else ""

    @property
    def listed(self) -> bool:
        return bool(self.saved and self.saved.featured)

    def number(self, text: str | None) -> int:
        number = int(text) if text and len(text) < 10 else 0 if text else 1
        if not 1 <= number <= self.length:
            raise Http404(f"This album has {counted(self.length, 'snapshot')}, numbered from 1.")
        return number


def open_saved(request: SiteRequest, id: str) -> Exhibit:
    saved = SavedAlbum.objects.filter(pk=id).first()
    if saved is None:
        raise Http404("There is no such album. It may have been deleted, or left unopened for 90 days.")
    if saved.hidden and not request.visitor.is_staff:
        raise Http404("A curator has hidden this album.")
    # Showing an album in a list is not opening it.
    if "thumbnail" not in request.GET:
        shelf.note_opened(saved)
    ovals = request.GET["ovals"] if request.GET.get("ovals") in OVALS else saved.ovals
    album = read(saved.text, ovals)
    return Exhibit(
        saved.get_absolute_url(), saved.title, saved.width, saved.height, album, lambda: saved.text, saved, ovals
    )


@lru_cache(maxsize=6)
def read(text: str, ovals: str) -> Album:
    return read(text, "centre").with_corner_ovals() if ovals == "corner" else parse(text)
