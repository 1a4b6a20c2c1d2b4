"""When a guest's results expire."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from core.accounts.models import Player
from core.cleanup import CleanupRule, delete_rows
from core.hooks import notify_players_changed
from core.play.game import Game

GUEST_DAYS = 400
ResultFilter = Callable[[QuerySet[Any], datetime], QuerySet[Any]]


def guest_results_rule(game: Game[Any], spare: ResultFilter, unless: str) -> CleanupRule:
    def expired(now: datetime) -> QuerySet[Any]:
        cutoff = guest_cutoff(now)
        return spare(game.results.objects.filter(touched__lte=cutoff, player__user=None), cutoff)

    return CleanupRule(
        what=f"guests’ {game.title} results",
        when=f"{GUEST_DAYS} days after the latest finish, hint or start{unless}",
        expired=expired,
        remove=delete_scored_rows,
    )


def guest_cutoff(now: datetime) -> datetime:
    return now - timedelta(days=GUEST_DAYS)


def delete_scored_rows(rows: QuerySet[Any]) -> int:
    """Delete rows that standings are built from, under their owners' locks."""
    owners = Player.lock_existing(pk__in=rows.values("player"))
    removed = delete_rows(rows)
    notify_players_changed(owners)
    return removed
