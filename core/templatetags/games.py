from typing import Any

from django import template
from django.urls import NoReverseMatch

from core.play.game import Deal, Game

register = template.Library()
# These come from `daily_routes` and `film_routes`. A game that leaves those out loses the links, and not its pages.
_OPTIONAL_ROUTES = ("today", "start", "album")


@register.simple_tag
def game_url(game: Game[Any], route: str, deal: Deal[Any] | None = None, **kwargs: Any) -> str:
    """`{% url %}` for the routes that every game has, in a template that serves them all."""
    try:
        return game.reverse(route, deal, **kwargs)
    except NoReverseMatch:
        if route in _OPTIONAL_ROUTES:
            return ""
        raise
