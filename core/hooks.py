"""How shared code calls the apps above it.

An app declares what it adds as `hooks` in its `hooks.py`. They are called in the order of `settings.APP_HOOKS`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils.module_loading import import_string

from core.cleanup import CleanupRule

if TYPE_CHECKING:
    from core.accounts.models import Player, User
    from core.leaderboards.scores import Score


class DashboardFigure(NamedTuple):
    label: str
    value: str
    link: str = ""
    worrying: bool = False


class NextStep(NamedTuple):
    url: str
    button: str
    words: str  # how things stand, as a link to `overview_url`
    overview_url: str
    all_done: bool = False


@dataclass(frozen=True, kw_only=True)
class Hooks:
    # Each is loaded once in the life of a site. The site stores its name to know that.
    initial_data: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    # Before `serve` forks its workers.
    warm_up: Callable[[], object] = lambda: None
    # On signing in, with both players locked. Move the guest's rows over: what is left is deleted.
    # It may return notices for the player, about what the merge changed.
    adopt_guest: Callable[["Player", "Player"], Sequence[str] | None] = lambda guest, account: None
    # This locked player finished a puzzle, took help or started a daily on this day.
    result_saved: Callable[["Player", date], object] = lambda player, day: None
    # A finish that is no repeat was saved on this day.
    finish_saved: Callable[[date], object] = lambda day: None
    # A finish or a curator changed the races of these days. Unlike `entries_revised`, a sign-in does not call it.
    races_changed: Callable[[Collection[date]], object] = lambda days: None
    # The results, entries or visibility of these locked players changed, in the transaction that is still open.
    players_changed: Callable[[Sequence["Player"]], object] = lambda players: None
    # This locked player's entries of these days changed. A void or a sign-in may reach a day that is long over.
    entries_revised: Callable[["Player", Collection[date]], object] = lambda player, days: None
    # The league with this id has passed to a member whom nobody chose, because its owner's account is going.
    league_inherited: Callable[[int], object] = lambda league: None
    # Where an account should go on to from a puzzle, given the game's slug and the puzzle's name.
    next_step: Callable[["User", str, str], NextStep | None] = lambda user, game, puzzle: None
    # The player's score on each leaderboard that this app feeds.
    leaderboard_scores: Callable[[UUID], Mapping[str, "Score"]] = lambda player: {}
    # Keys for /me.json.
    export_data: Callable[[UUID], Mapping[str, object]] = lambda player: {}
    # For `prune`.
    cleanup_rules: Callable[[], Sequence[CleanupRule]] = lambda: ()
    # For the admin's front page.
    dashboard_figures: Callable[[], Sequence[DashboardFigure]] = lambda: ()


def app_hooks() -> list[Hooks]:
    return [import_string(path) for path in settings.APP_HOOKS]


def notify_result_saved(player: "Player", day: date) -> None:
    for hooks in app_hooks():
        hooks.result_saved(player, day)


def notify_finish_saved(day: date) -> None:
    for hooks in app_hooks():
        hooks.finish_saved(day)


def notify_races_changed(days: Collection[date]) -> None:
    for hooks in app_hooks():
        hooks.races_changed(days)


def notify_players_changed(players: Sequence["Player"]) -> None:
    for hooks in app_hooks():
        hooks.players_changed(players)


def notify_entries_revised(player: "Player", days: Collection[date]) -> None:
    for hooks in app_hooks():
        hooks.entries_revised(player, days)


def find_next_step(user: "User", game: str, puzzle: str) -> NextStep | None:
    return next(filter(None, (hooks.next_step(user, game, puzzle) for hooks in app_hooks())), None)
