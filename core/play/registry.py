"""How a game joins the site: its results are adopted, exported and pruned with the others."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from core.accounts.models import Player
from core.accounts.signals import adopting, exporting, player_changed
from core.play.game import GAMES, Game
from core.play.records import adopt_results, export_results
from core.upkeep import RULES, Rule, delete_rows

GUEST_DAYS = 400
Spare = Callable[[QuerySet[Any], datetime], QuerySet[Any]]


def register(game: Game[Any], spare: Spare = lambda rows, cutoff: rows, unless: str = "") -> None:
    """`spare` narrows the expired results, and `unless` says how."""

    def expired(now: datetime) -> QuerySet[Any]:
        cutoff = guest_cutoff(now)
        return spare(game.results.objects.filter(touched__lte=cutoff, player__user=None), cutoff)

    GAMES[game.slug] = game
    adopting.connect(adopt_results)
    exporting.connect(export_results)
    when = f"{GUEST_DAYS} days after the latest finish, hint or start{unless}"
    RULES.append(Rule(f"guests’ {game.title} results", when, expired, remove_owned))


def guest_cutoff(now: datetime) -> datetime:
    return now - timedelta(days=GUEST_DAYS)


def remove_owned(rows: QuerySet[Any]) -> int:
    """Delete rows that standings are built from, under their owners' locks."""
    owners = Player.lock_existing(pk__in=rows.values("player"))
    removed = delete_rows(rows)
    player_changed.send(Player, players=owners)
    return removed
