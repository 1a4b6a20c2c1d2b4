"""Merging a guest's progress into the account that they sign in to. It alone in accounts imports the apps above."""

from datetime import date
from typing import Any

from django.utils.translation import ngettext

from core.accounts.models import Player
from core.daily.days import day_of
from core.daily.game import DAILY, DailyGame, daily_games
from core.daily.merging import merge_entries
from core.daily.models import Entry
from core.play.game import GAMES, Game
from core.signals import entries_revised, players_changed
from core.stats.totals import merge_play_days


def merge_guest(guest: Player, account: Player) -> list[str]:
    """Returns notices about what changed, the latest day first. The caller holds both players' locks."""
    if guest.seen:
        account.seen = max(guest.seen, account.seen or guest.seen)
    account.last_guest = guest.id
    account.save(update_fields=["seen", "last_guest"])
    merge_play_days(guest, account)
    days = _days_in_play(guest)
    notices = [notice for game in GAMES.values() for notice in _merge_results(game, guest, account)]
    guest.entries.update(player=account)
    entries_revised.send(Entry, player=account, days=days)
    guest.albums.update(owner=account)
    # Before the guest goes, so that both players' standings change in one step.
    players_changed.send(Player, players=[guest, account])
    guest.delete()
    return [words for _, words in sorted(notices, reverse=True) if words]


def _days_in_play(guest: Player) -> set[date]:
    """Returns the days whose dailies the guest has touched. Help alone can change the account's entry."""
    results = (game.results.objects.filter(player=guest, series=DAILY) for game in daily_games())
    return {day_of(name) for rows in results for name in rows.values_list("puzzle", flat=True)}


def _merge_results(game: Game[Any], guest: Player, account: Player) -> list[tuple[date, str]]:
    """Where both have played a puzzle, the two results become one, and so do their entries if it is a daily.

    Returns notices, each with the day that it is about.
    """
    theirs = game.results.objects.filter(player=guest)
    shared = game.results.objects.filter(player=account, puzzle__in=theirs.values("puzzle"))
    # Locked, because the author of a pack may be deleting a tower and its results.
    others = {result.puzzle: result for result in theirs.select_for_update()}
    notices, lost_bests = [], 0
    for own in list(shared.select_for_update()):
        other = others[own.puzzle]
        best = min(filter(None, (own.best, other.best)), default=None)
        own.count_help(taken_in=other)
        other.count_help(taken_in=own)
        if isinstance(game, DailyGame) and own.series == DAILY:
            notices.append((day_of(own.puzzle), merge_entries(game, guests=other, accounts=own)))
        own.absorb(other)
        own.save()
        other.delete()
        lost_bests += own.best != best
    theirs.update(player=account)
    if lost_bests and game.shows_bests:
        words = ngettext(
            "%(game)s: a best no longer counts on %(count)s board, because you had used help "
            "there before you set it. Help counts whether you were signed in or not.",
            "%(game)s: a best no longer counts on %(count)s boards, because you had used help "
            "there before you set it. Help counts whether you were signed in or not.",
            lost_bests,
        )
        notices.append((date.min, words % {"game": game.title, "count": lost_bests}))
    return notices
