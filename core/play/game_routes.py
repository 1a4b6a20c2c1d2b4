"""Reversing the routes that all games share. A game may include them under any namespace, or none."""

from collections.abc import Iterator
from typing import Any

from django.urls import URLResolver, get_resolver, reverse

# These come from `daily_routes` and `film_routes`. A game that leaves those out still plays, with "#" for their links.
_OPTIONAL = ("today", "start", "album")
_ANY_NAME = "puzzle"


class GameRoutes:
    def __init__(self, game: object) -> None:
        self.game = game
        self.view_names = dict(self._find(get_resolver(), namespaces=""))
        self.any_puzzle = self.reverse("puzzle", name=_ANY_NAME)

    def reverse(self, route: str, **kwargs: Any) -> str:
        if route in _OPTIONAL and route not in self.view_names:
            return "#"
        # Passing the game tells its routes from those of another game in the same namespace.
        return reverse(self.view_names[route], kwargs={"game": self.game, **kwargs})

    def ending(self, route: str, **kwargs: Any) -> str:
        """What the route adds to the address of a puzzle, as "/1f/hint"."""
        return self.reverse(route, name=_ANY_NAME, **kwargs).removeprefix(self.any_puzzle)

    def _find(self, resolver: URLResolver, namespaces: str) -> Iterator[tuple[str, str]]:
        for entry in resolver.url_patterns:
            if isinstance(entry, URLResolver):
                yield from self._find(entry, f"{namespaces}{entry.namespace}:" if entry.namespace else namespaces)
            elif entry.name and entry.default_args.get("game") is self.game:
                yield entry.name, namespaces + entry.name
