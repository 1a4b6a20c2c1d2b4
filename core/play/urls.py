from typing import Any

from django.urls import URLPattern, path, register_converter

from core.play import views
from core.play.game import Game


class PositionConverter:
    """A position in an address: hexadecimal, with cell 0 in the lowest bit."""

    regex = "[0-9a-fA-F]+"

    def to_python(self, value: str) -> int:
        return int(value, 16)

    def to_url(self, value: int) -> str:
        return f"{value:x}"


register_converter(PositionConverter, "hex")
POSITION = "<name>/<hex:position>"


def routes(game: Game[Any]) -> list[URLPattern]:
    """Returns a game's routes, to include under its prefix and in its namespace."""
    kwargs = {"game": game}
    patterns = [
        path(POSITION, views.play, kwargs, name="position"),
        path("<name>", views.play, kwargs, name="puzzle"),
        path(f"{POSITION}/hint", views.hint, kwargs, name="hint"),
        path(f"{POSITION}/restart", views.restart, kwargs, name="restart"),
        path(f"{POSITION}/compare", views.compare, kwargs, name="compare"),
        path("<name>/preview.png", views.preview, kwargs, name="preview"),
    ]
    if game.offers_solution:
        patterns.append(path(f"{POSITION}/solution", views.solution, kwargs, name="solution"))
    return patterns
