from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, npgettext

from core.daily.scores import PlayerDay
from core.text import isolate, join_with_and
from leagues.rankings import own_leagues

register = template.Library()
register.simple_tag(own_leagues)  # for a daily's finish, whose view knows nothing of leagues
_MOST_NAMES = 8
# Which tab each route is under. Any other is under its app's: the assignments or the pupils.
_RACE_TABS = {"detail": "week", "week": "week", "today": "day", "race": "day", "winners": "winners", "stars": "stars"}
_TABS = _RACE_TABS | {"live": "live", "manage": "manage", "time_zone": "manage"}


@register.inclusion_tag("leagues/tabs.html", takes_context=True)
def league_tabs(context: template.RequestContext) -> dict[str, Any]:
    route = context["request"].resolver_match
    tab = _TABS.get(route.url_name, "assignments" if route.namespace == "assignments" else "pupils")
    given = {name: context[name] for name in ("league", "teaches", "user")}
    return given | {"tab": tab, "is_race_table": route.url_name in _RACE_TABS}


@register.filter
def all_names(names: Sequence[str]) -> str:
    return ", ".join(map(isolate, names))


@register.filter
def some_names(names: Sequence[str]) -> str:
    names = [isolate(name) for name in names]
    if len(names) <= _MOST_NAMES:
        return join_with_and(names)
    count = len(names) - _MOST_NAMES + 1
    more = npgettext("names", "%(count)s more", "%(count)s more", count) % {"count": count}
    return join_with_and([*names[: _MOST_NAMES - 1], more])


@register.filter
def day_cells(days: Sequence[PlayerDay]) -> SafeString:
    """A full league's grid has 1,400 cells, but only a few kinds, so each kind is rendered once."""
    language = get_language()
    cells = [_day_cell(day.stars, day.helped > 0, language) for day in days]
    return SafeString("".join(cells + [_day_cell(None, False, language)] * (7 - len(cells))))


@lru_cache(maxsize=256)
def _day_cell(stars: int | None, helped: bool, language: str) -> str:
    """The active `language` is only for the cache's key."""
    return " ".join(render_to_string("leagues/day_cell.html", {"stars": stars, "helped": helped}).split())
