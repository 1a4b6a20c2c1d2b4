from typing import Any

from django.urls import URLPattern, re_path

from core.guards.decorators import View
from core.play import buttons, views
from core.play.game import Game

PUZZLE = r"(?P<name>[^/]+)"
POSITION = PUZZLE + r"/(?P<position>[0-9a-fA-F]+)"


def routes(game: Game[Any], dress: Any = lambda view: view) -> list[URLPattern]:
    """A game's addresses, under its prefix. `dress` decorates the view of its page."""
    table: dict[str, View] = {
        POSITION: dress(views.play),
        PUZZLE: dress(views.play),
        POSITION + "/hint": buttons.hint,
        POSITION + "/restart": buttons.restart,
        PUZZLE + r"/preview\.png": views.preview,
    }
    if game.offers_solution:
        table[POSITION + "/solution"] = buttons.solution
    return [re_path(rf"^{pattern}\Z", view, {"game": game}) for pattern, view in table.items()]
