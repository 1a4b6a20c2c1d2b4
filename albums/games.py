"""Any game as an album: the start, then a snapshot for each press. It is computed from the address."""

from copy import copy
from dataclasses import replace
from functools import cache, lru_cache, partial, reduce
from itertools import accumulate, chain, pairwise, starmap
from typing import Any

from django.http import Http404, HttpResponse

from albums.display import DisplayedAlbum, PlayedGame
from albums.language import Album, Frame, changes, uncoloured
from albums.rendering import AlbumRenderer, passes_edge
from core import clock, gf2
from core.accounts.visitor import SiteRequest, Visitor
from core.guards.exceptions import RefusedError
from core.picture import Shape, Stage
from core.play.game import GAMES, Deal, Game
from core.play.puzzle_request import PuzzleRequest
from core.play.run import MAX_UNDOS, Puzzle
from core.play.views import render_cover


class CoveredError(RefusedError):
    """An album would show a covered puzzle. A page gets the cover; a file or a POST, the cover and a 403."""

    def __init__(self, asked: PuzzleRequest) -> None:
        is_page = asked.request.method != "POST" and "." not in asked.request.path
        super().__init__(200 if is_page else 403, "Covered", "Press Start to see this puzzle.")
        self.asked = asked

    def response(self) -> HttpResponse:
        return self.apply_to(render_cover(self.asked))


def find_game_album(request: SiteRequest, game: Game[Any], name: str, position: int) -> DisplayedAlbum:
    asked = PuzzleRequest(request, game, name, position)
    deal, run = asked.deal, asked.run()
    if run is None:
        raise CoveredError(asked)
    order = _order_in(request.GET.get("order", ""), deal.puzzle) or run.pressed_cells
    album = game_album(game, deal, position, order)
    assert album.game
    is_draft = request.visitor.user is not None and public_deal(request, deal.path) is None
    played = replace(album.game, is_draft=is_draft, is_covered=deal.day == clock.today())
    # A player who has not turned on instant moves gets no script under that game's addresses.
    return replace(album, game=played, allows_script=game.is_instant(request))


def _order_in(text: str, puzzle: Puzzle) -> tuple[int, ...]:
    """Like a broken token, an order that cannot be played is no error. The page says which order it shows."""
    cells = {str(cell): cell for cell in gf2.bits(puzzle.pressable)}
    words = text.split(".")
    return tuple(cells[word] for word in words[-MAX_UNDOS:]) if all(word in cells for word in words) else ()


def public_deal(request: SiteRequest, address: str) -> Deal[Puzzle] | None:
    """Each game knows whom it shows a puzzle to, so it is asked for the one at this address on behalf of a guest."""
    prefix, _, name = address.rpartition("/")
    as_guest = copy(request)
    as_guest.visitor = Visitor(request.visitor.player_id, has_cookie=False)
    try:
        return next((game.deal(name, as_guest) for game in GAMES.values() if game.prefix == prefix), None)
    except Http404:
        return None


@lru_cache(maxsize=3)  # because the page of all snapshots asks for each as a picture of its own
def game_album(game: Game[Any], deal: Deal[Puzzle], position: int, order: tuple[int, ...] = ()) -> DisplayedAlbum:
    """`order` has the latest presses. Whatever else it takes to reach `position` comes first, in reading order."""
    stage = _with_shape_ids(game.stage(deal))
    earlier = list(gf2.bits(reduce(_press, order, position)))
    cells = [*earlier, *order]
    positions = list(accumulate(cells, _press, initial=0))
    captions = [game.caption(deal, each) for each in positions]
    # For each press, the lights that it switches, and whether they come on.
    switches = [
        [(cell, bool((after >> cell) & 1)) for cell in gf2.bits(before ^ after)]
        for before, after in pairwise(map(deal.puzzle.lit, positions))
    ]

    def look(cell: int, on: bool) -> tuple[Shape, ...]:
        return stage.lights[cell].lit if on else stage.lights[cell].dark

    start = tuple(stage.shapes(deal.puzzle.lit(0)))
    shapes = [start, *(tuple(shape for switch in press for shape in look(*switch)) for press in switches)]
    album = Album(tuple(map(Frame, captions, shapes)), cropped=_cropped_scenery(stage))

    def source() -> str:
        @cache
        def recolouring(cell: int, on: bool) -> list[str]:
            return list(changes(look(cell, not on), look(cell, on), album.is_cropped))

        comments = [f"The start of {deal.title}", *(f"Press {game.cell_name(deal, cell)}" for cell in cells)]
        commands = [
            changes((), start, album.is_cropped),
            *(chain.from_iterable(starmap(recolouring, press)) for press in switches),
        ]
        return "\n".join(
            "\n".join([f"# {' '.join(comment.split())}", *lines, f"snapshot {caption}", ""])
            for comment, lines, caption in zip(comments, commands, captions, strict=True)
        )

    return DisplayedAlbum(
        renderer=AlbumRenderer(album, deal.title, stage.width, stage.height),
        source=source,
        reverse=partial(game.reverse, deal=deal, position=position),
        game=PlayedGame(
            url=game.reverse("position", deal, position=position), puzzle=deal.path, order=order, unordered=len(earlier)
        ),
    )


def _press(position: int, cell: int) -> int:
    return position ^ (1 << cell)


def _cropped_scenery(stage: Stage) -> frozenset[Shape]:
    """Hills and skylines run on past the edge."""
    shapes = stage.shapes(0) + [shape for light in stage.lights for shape in light.lit]
    return frozenset(uncoloured(shape) for shape in shapes if passes_edge(shape, stage.width, stage.height))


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
