"""Whatever the viewer can show: a saved album, or a game that is made into one from its address."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache, partial, reduce
from itertools import accumulate, pairwise
from threading import Lock
from typing import Any

from django import template
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from albums.language import OVALS, Album, Frame, Notes, color_command, uncoloured, without_notes, write
from albums.models import MAX_TEXT, SavedAlbum
from albums.parser import parse
from albums.rendering import AlbumRenderer, once_per_shape, passes_edge
from core import clock, gf2
from core.accounts.visitor import SiteRequest, Visitor
from core.guards.exceptions import RefusedError
from core.picture import Shape, Stage
from core.play.game import GAMES, Deal, Game
from core.play.puzzle_request import PuzzleRequest
from core.play.run import MAX_UNDOS, Puzzle
from core.play.views import render_cover
from core.translation import translate_stored

_GONE = gettext_noop("There is no such album. It may have been deleted, or left unopened for 90 days.")
_parsing = Lock()  # bounds memory, and has an album read once when a page asks for all its snapshots together


@dataclass(frozen=True, kw_only=True)
class PlayedGame:
    """The game that an album is made from."""

    url: str
    puzzle: str  # the address of its start
    order: tuple[int, ...]  # its latest presses, as far as the address tells them
    unordered: int  # how many presses are shown before those, in reading order
    is_draft: bool  # the public cannot open its puzzle
    is_covered: bool  # its puzzle is today's daily, which others see only after their own Start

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


register = template.Library()
register.simple_tag(DisplayedAlbum.url, name="album_url")  # `{% url %}` for the routes that both kinds have


def find_saved_album(request: SiteRequest, id: str) -> DisplayedAlbum:
    # Without its text, which can be 2 MB: what a template is given lingers until the garbage collector comes round.
    saved = SavedAlbum.objects.defer("text").filter(pk=id).first()
    if saved is None:
        raise Http404(_(_GONE))
    if saved.hidden and not (request.visitor.is_staff or saved.owner_id == request.visitor.player_id):
        raise Http404(_("A curator has hidden this album."))
    if "thumbnail" not in request.GET:
        saved.mark_opened()
    ovals = request.GET["ovals"] if request.GET.get("ovals") in OVALS else saved.ovals
    with _parsing:
        album = _parsed(id, ovals, get_language(), came_with_site=saved.owner_id is None)
    return DisplayedAlbum(
        renderer=AlbumRenderer(album, saved.shown_title, saved.width, saved.height),
        source=lambda: without_notes(_text_of(id)),
        reverse=lambda route, **kwargs: reverse(f"albums:{route}", kwargs={"id": id, **kwargs}),
        saved=saved,
        ovals=ovals,
    )


def _text_of(id: str) -> str:
    text = SavedAlbum.objects.filter(pk=id).values_list("text", flat=True).first()
    if text is None:
        raise Http404(_(_GONE))
    return text


@lru_cache(maxsize=3)
def _parsed(id: str, ovals: str, language: str, came_with_site: bool) -> Album:
    """An album's text never changes, and the longest takes a tenth of a second to parse. Its notices are words."""
    album = parse(_text_of(id)).with_ovals(ovals)
    if not came_with_site:
        return album
    # Its commands stay as they are, for the programs that read them.
    frames = (replace(frame, description=translate_stored(frame.description)) for frame in album.frames)
    return replace(album, frames=tuple(frames))


class CoveredError(RefusedError):
    """An album would show a covered puzzle. A page gets the cover; a file or a POST, the cover and a 403."""

    def __init__(self, asked: PuzzleRequest) -> None:
        is_page = asked.request.method != "POST" and "." not in asked.request.path
        super().__init__(200 if is_page else 403, _("Covered"), _("Press Start to see this puzzle."))
        self.asked = asked

    def response(self, request: HttpRequest | None = None) -> HttpResponse:
        return self.apply_to(render_cover(self.asked))


def find_game_album(request: SiteRequest, game: Game[Any], name: str, position: int) -> DisplayedAlbum:
    asked = PuzzleRequest(request, game, name, position)
    deal, run = asked.deal, asked.run()
    if run is None:
        raise CoveredError(asked)
    order = _order_in(request.GET.get("order", ""), deal.puzzle) or run.pressed_cells
    # Whatever else it takes to reach the position comes before the latest presses, in reading order.
    earlier = tuple(gf2.bits(reduce(_press, order, position)))
    renderer, source = game_album(game, deal, earlier + order)
    played = PlayedGame(
        url=game.reverse("position", deal, position=position),
        puzzle=deal.path,
        order=order,
        unordered=len(earlier),
        is_draft=request.visitor.user is not None and public_deal(request, deal.path) is None,
        is_covered=deal.day == clock.today(),
    )
    return DisplayedAlbum(
        renderer=renderer,
        source=source,
        reverse=partial(game.reverse, deal=deal, position=position),
        game=played,
        allows_script=game.is_instant(request),  # without instant moves, a game's addresses run no script
    )


def _order_in(text: str, puzzle: Puzzle) -> tuple[int, ...]:
    """Like a broken token, an order that cannot be played is no error. The page says which order it shows."""
    cells = {str(cell): cell for cell in gf2.bits(puzzle.pressable)}
    words = text.split(".")
    return tuple(cells[word] for word in words[-MAX_UNDOS:]) if all(word in cells for word in words) else ()


def public_deal(request: SiteRequest, address: str) -> Deal[Puzzle] | None:
    """Each game knows whom it shows a puzzle to, so it is asked for the one at this address on behalf of a guest."""
    prefix, _slash, name = address.rpartition("/")
    as_guest = copy(request)
    as_guest.visitor = Visitor(request.visitor.player_id, has_cookie=False)
    try:
        return next((game.deal(name, as_guest) for game in GAMES.values() if game.prefix == prefix), None)
    except Http404:
        return None


def game_album(game: Game[Any], deal: Deal[Puzzle], cells: tuple[int, ...]) -> tuple[AlbumRenderer, Callable[[], str]]:
    """The start, then a snapshot for each of these presses. Few pages need its commands, so a function writes them."""
    return _game_album(game, deal, cells, get_language())


@lru_cache(maxsize=3)  # because the page of all snapshots asks for each as a picture of its own
def _game_album(
    game: Game[Any], deal: Deal[Puzzle], cells: tuple[int, ...], language: str
) -> tuple[AlbumRenderer, Callable[[], str]]:
    stage = _with_shape_ids(game.stage(deal))
    positions = list(accumulate(cells, _press, initial=0))
    captions = [game.caption(deal, position) for position in positions]
    lit = [deal.puzzle.lit(position) for position in positions]
    start = tuple(stage.shapes(lit[0]))
    changes = [tuple(_recoloured(stage, before, after)) for before, after in pairwise(lit)]
    frames = tuple(map(Frame, captions, [start, *changes]))
    # Hills and skylines run on past the edge.
    cropped = frozenset(uncoloured(shape) for shape in start if passes_edge(shape, stage.width, stage.height))
    album = Album(frames, cropped=cropped)

    def source() -> str:
        """As `write` would have it, but with comments, and quick over a hundred thousand changes of colour."""
        opening = _comment(_("The start of %(title)s") % {"title": deal.title})
        parts = [f"{opening}\n{write(replace(album, frames=frames[:1]))}"]
        recolour = once_per_shape(color_command)
        for cell, frame in zip(cells, frames[1:], strict=True):
            press = _comment(_("Press %(cell)s") % {"cell": game.cell_name(deal, cell)})
            parts.append("\n".join([press, *map(recolour, frame.changed), f"snapshot {frame.description}", ""]))
        return "\n".join(parts)

    return AlbumRenderer(album, str(deal.title), stage.width, stage.height), source


def _press(position: int, cell: int) -> int:
    return position ^ (1 << cell)


def _recoloured(stage: Stage, lit_before: int, lit_after: int) -> Iterator[Shape]:
    for cell in gf2.bits(lit_before ^ lit_after):
        light, is_on = stage.lights[cell], (lit_after >> cell) & 1
        for dark, lit in zip(light.dark, light.lit, strict=True):
            if dark.color != lit.color:
                yield lit if is_on else dark


def _comment(words: str) -> str:
    return f"# {' '.join(words.split())}"


def _with_shape_ids(stage: Stage) -> Stage:
    def named(stem: str, shapes: tuple[Shape, ...]) -> tuple[Shape, ...]:
        return tuple(replace(shape, id=f"{stem}{index}") for index, shape in enumerate(shapes, 1))

    lights = (
        replace(light, dark=named(f"c{cell}-", light.dark), lit=named(f"c{cell}-", light.lit))
        for cell, light in enumerate(stage.lights)
    )
    return replace(
        stage, layers={name: named(name, shapes) for name, shapes in stage.layers.items()}, lights=tuple(lights)
    )
