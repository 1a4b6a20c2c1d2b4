"""The addresses of a game's albums."""

from typing import Any

from django.http import HttpResponse
from django.urls import URLResolver, include, path

from albums.game_albums import game_album
from albums.routes import album_routes
from albums.viewable import ViewableAlbum
from core.accounts.visitor import SiteRequest
from core.guards.exceptions import RefusedError
from core.play.game import Game
from core.play.puzzle_request import PuzzleRequest
from core.play.urls import POSITION
from core.play.views.page import render_cover


class CoveredError(RefusedError):
    """An album would show a covered puzzle. A page gets the cover; a file, the cover and a 403."""

    def __init__(self, request: SiteRequest, puzzle_request: PuzzleRequest) -> None:
        super().__init__(403 if "." in request.path else 200, "Covered", "Press Start to see this puzzle.")
        self.request, self.puzzle_request = request, puzzle_request

    def response(self) -> HttpResponse:
        return self.apply_to(render_cover(self.request, self.puzzle_request))


def film_routes(game: Game[Any]) -> URLResolver:
    """To include under the game's prefix."""
    return path("", include(album_routes(f"{POSITION}/album", _find_game_album, game=game)))


def _find_game_album(request: SiteRequest, game: Game[Any], name: str, position: str) -> ViewableAlbum:
    puzzle_request = PuzzleRequest.parse(request, game, name, position)
    if puzzle_request.run() is None:
        raise CoveredError(request, puzzle_request)
    return game_album(game, puzzle_request.deal, puzzle_request.at)
