"""Where a player goes next from a puzzle that is part of an assignment."""

from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.utils.module_loading import import_string

from core.accounts.visitor import SiteRequest
from core.guards.outage import read_or_default, read_quickly
from core.play.game import Game, Turn


class NextStep(NamedTuple):
    url: str
    button: str
    words: str  # how things stand, as a link to `overview_url`
    overview_url: str
    all_done: bool = False


def next_step_of(request: SiteRequest, game: Game[Any], turn: Turn[Any]) -> NextStep | None:
    """Looks the step up when a puzzle is opened or finished, and caches it so that moves cost no query."""
    user, deal, cache = turn.visitor.user, turn.deal, caches["next_steps"]
    if user is None or deal.day or not deal.recorded:
        return None
    find_next_step = import_string(settings.NEXT_STEP_FINDER)
    key = f"{user.pk}:{turn.visitor.stamp}:{deal.path}"
    if turn.won:
        return read_or_default(None, lambda: find_next_step(user, game.slug, deal.name))
    if "r" not in request.GET or key not in cache:
        cache.set(key, read_quickly(None, lambda: find_next_step(user, game.slug, deal.name)))
    step: NextStep | None = cache.get(key)
    return step
