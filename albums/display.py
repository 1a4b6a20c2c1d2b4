"""Whatever the viewer can show: a saved album, or a game made into one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Any

from django.http import Http404
from django.urls import reverse

from albums.language import OVALS, Album, Notes, without_notes
from albums.models import MAX_TEXT, SavedAlbum
from albums.parser import parse
from albums.rendering import AlbumRenderer
from core.accounts.visitor import SiteRequest

_GONE = "There is no such album. It may have been deleted, or left unopened for 90 days."
_parsing = Lock()  # bounds memory, and has an album read once when a page asks for all its snapshots together


@dataclass(frozen=True, kw_only=True)
class PlayedGame:
    """The game that an album is made from."""

    url: str
    puzzle: str  # the address of its start
    order: tuple[int, ...]  # its latest presses, as far as the address tells them
    unordered: int  # how many presses are shown before those, in reading order
    is_draft: bool = False  # the public cannot open its puzzle
    is_covered: bool = False  # its puzzle is today's daily, which others see only after their own Start

    @property
    def is_public(self) -> bool:
        return not (self.is_draft or self.is_covered)


@dataclass(frozen=True, kw_only=True)
class DisplayedAlbum:
    renderer: AlbumRenderer
    source: Callable[[], str]
    reverse: Callable[..., str]  # from the name of one of an album's routes, and a snapshot's `number` if it takes one
    saved: SavedAlbum | None = None
    game: PlayedGame | None = None
    ovals: str = "centre"
    allows_script: bool = True

    @property
    def title(self) -> str:
        return self.renderer.title

    @property
    def length(self) -> int:
        return len(self.renderer.album)

    @property
    def ovals_switched(self) -> bool:
        return self.saved is not None and self.ovals != self.saved.ovals

    @property
    def in_gallery(self) -> bool:
        return self.saved is not None and self.saved.featured and not self.saved.hidden

    @property
    def is_too_long(self) -> bool:
        """For the form to take. Only a game can be, and Keep saves it all the same."""
        return len(self.source().encode()) > MAX_TEXT

    def commands(self) -> str:
        """Its source, with the notes that make a reader see the same album."""
        notes = Notes((self.renderer.width, self.renderer.height), corners=self.ovals == "corner")
        return notes.added_to(self.source())

    def url(self, route: str, play: bool = False, **kwargs: Any) -> str:
        """Every link carries the order of a game's presses, and a reading of ovals that is not the saved one."""
        query = []
        if self.game and self.game.order:
            query.append("order=" + ".".join(map(str, self.game.order)))
        if self.ovals_switched:
            query.append(f"ovals={self.ovals}")
        if play:
            query.append("play")
        path = self.reverse(route, **kwargs)
        return f"{path}?{'&'.join(query)}" if query else path


def find_saved_album(request: SiteRequest, id: str) -> DisplayedAlbum:
    # Without its text, which can be 2 MB: what a template is given lingers until the garbage collector comes round.
    saved = SavedAlbum.objects.defer("text").filter(pk=id).first()
    if saved is None:
        raise Http404(_GONE)
    if saved.hidden and not (request.visitor.is_staff or saved.owner_id == request.visitor.player_id):
        raise Http404("A curator has hidden this album.")
    if "thumbnail" not in request.GET:
        saved.mark_opened()
    ovals = request.GET["ovals"] if request.GET.get("ovals") in OVALS else saved.ovals
    with _parsing:
        album = _parsed(id, ovals)
    return DisplayedAlbum(
        renderer=AlbumRenderer(album, saved.title, saved.width, saved.height),
        source=lambda: without_notes(_text_of(id)),
        reverse=lambda route, **kwargs: reverse(f"albums:{route}", kwargs={"id": id, **kwargs}),
        saved=saved,
        ovals=ovals,
    )


def _text_of(id: str) -> str:
    text = SavedAlbum.objects.filter(pk=id).values_list("text", flat=True).first()
    if text is None:
        raise Http404(_GONE)
    return text


@lru_cache(maxsize=3)
def _parsed(id: str, ovals: str) -> Album:
    """An album's text never changes, and the longest takes a tenth of a second to parse."""
    return parse(_text_of(id)).with_ovals(ovals)
