"""The addresses of a game's albums."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.urls import URLResolver, include, path
from django.views.decorators.http import require_POST

from albums.game_albums import game_album
from albums.routes import album_routes
from albums.viewable import ViewableAlbum, public_deal
from albums.views.editing import keep_game
from core import clock, gf2
from core.accounts.visitor import SiteRequest
from core.guards.decorators import require_same_origin
from core.guards.exceptions import RefusedError
from core.play.game import Game, Puzzle
from core.play.instant import is_instant
from core.play.puzzle_request import PuzzleRequest
from core.play.steps import MAX_UNDOS
from core.play.urls import POSITION
from core.play.views.page import render_cover


class CoveredError(RefusedError):
    """An album would show a covered puzzle. A page gets the cover; a file or a POST, the cover and a 403."""

    def __init__(self, request: SiteRequest, puzzle_request: PuzzleRequest) -> None:
        is_page = request.method != "POST" and "." not in request.path
        super().__init__(200 if is_page else 403, "Covered", "Press Start to see this puzzle.")
        self.request, self.puzzle_request = request, puzzle_request

    def response(self) -> HttpResponse:
        return self.apply_to(render_cover(self.request, self.puzzle_request))


def film_routes(game: Game[Any]) -> URLResolver:
    """To include under the game's prefix."""
    stem = f"{POSITION}/album"
    keep_route = path(f"{stem}/keep", _keep, {"game": game}, name="album_keep")
    return path("", include([*album_routes(stem, _find_game_album, game=game), keep_route]))


@require_same_origin
@require_POST
def _keep(request: SiteRequest, game: Game[Any], name: str, position: str) -> HttpResponse:
    return keep_game(request, _find_game_album(request, game, name, position))


def _find_game_album(request: SiteRequest, game: Game[Any], name: str, position: str) -> ViewableAlbum:
    puzzle_request = PuzzleRequest.parse(request, game, name, position)
    deal, run = puzzle_request.deal, puzzle_request.run()
    if run is None:
        raise CoveredError(request, puzzle_request)
    order = _order_in(request.GET.get("order", ""), deal.puzzle) or run.pressed_cells
    album = game_album(game, deal, puzzle_request.at, order)
    assert album.game
    is_draft = request.visitor.user is not None and public_deal(request, deal.path) is None
    played = replace(album.game, is_draft=is_draft, is_covered=deal.day == clock.today())
    # A player who has not turned on instant moves gets no script under that game's addresses.
    return replace(album, game=played, allows_script=is_instant(request, game))


def _order_in(text: str, puzzle: Puzzle) -> tuple[int, ...]:
    """Like a broken token, an order that cannot be played is no error. The page says which order it shows."""
    cells = {str(cell): cell for cell in gf2.bits(puzzle.pressable)}
    words = text.split(".")
    return tuple(cells[word] for word in words[-MAX_UNDOS:]) if all(word in cells for word in words) else ()
