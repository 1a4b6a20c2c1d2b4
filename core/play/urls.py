from collections.abc import Callable
from typing import Any

from django.urls import URLPattern, path, register_converter

from core.guards.decorators import View
from core.play.converters import PositionConverter
from core.play.game import Game
from core.play.views import buttons, page, preview

register_converter(PositionConverter, "hex")
POSITION = "<name>/<hex:position>"


def routes(game: Game[Any], dress: Callable[[View], View] = lambda view: view) -> list[URLPattern]:
    """Returns a game's routes, to include under its prefix. `dress` is a decorator for the view of its page."""
    kwargs = {"game": game}
    patterns = [
        path(POSITION, dress(page.play), kwargs, name="position"),
        path("<name>", dress(page.play), kwargs, name="puzzle"),
        path(f"{POSITION}/hint", buttons.hint, kwargs, name="hint"),
        path(f"{POSITION}/restart", buttons.restart, kwargs, name="restart"),
        path(f"{POSITION}/compare", buttons.compare, kwargs, name="compare"),
        path("<name>/preview.png", preview.preview, kwargs, name="preview"),
    ]
    if game.offers_solution:
        patterns.append(path(f"{POSITION}/solution", buttons.solution, kwargs, name="solution"))
    return patterns
