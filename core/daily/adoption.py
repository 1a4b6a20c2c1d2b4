"""A guest's daily entries, merged into an account's on signing in.

Help that either had before a finish counts against it. If the account then has the better finish, that stands as it is.
Otherwise the clock runs from the earlier Start.
"""

from copy import copy
from datetime import date
from typing import Any

from core.accounts.models import Player
from core.daily.days import day_of
from core.daily.game import DAILY, DailyGame, daily_games
from core.daily.merge_notices import Side, explain_merge
from core.daily.models import Entry
from core.play.models import Result
from core.signals import entries_revised


def adopt_entries(guest: Player, account: Player) -> list[str]:
    """Returns notices for the player. It runs before results are merged, while each side's help is its own."""
    revised: set[date] = set()
    notices = []
    for game in daily_games():
        guest_entries, guest_help = _entries(game, guest), _helped_results(game, guest)
        days = guest_entries.keys() | guest_help.keys()
        if not days:
            continue
        own_entries, own_help = _entries(game, account), _helped_results(game, account)
        for day in days & (guest_entries.keys() | own_entries.keys()):
            theirs, own = guest_entries.get(day), own_entries.get(day)
            theirs_now, own_now = _with_help(theirs, own_help.get(day)), _with_help(own, guest_help.get(day))
            merged = _merge(theirs_now, own_now)
            if theirs and own:
                Entry.objects.filter(pk=theirs.pk).delete()
            merged.player = account
            merged.save()
            revised.add(day)
            if notice := explain_merge(game.noun, Side(theirs, theirs_now), Side(own, own_now), merged):
                notices.append((day, notice))
    entries_revised.send(Entry, player=account, days=revised)
    return [notice for _, notice in sorted(notices, reverse=True)]


def _entries(game: DailyGame[Any], player: Player) -> dict[date, Entry]:
    return {entry.day: entry for entry in player.entries.filter(game=game.slug)}


def _helped_results(game: DailyGame[Any], player: Player) -> dict[date, Result]:
    results = game.results.objects.filter(player=player, series=DAILY, helped=True)
    return {day_of(result.puzzle): result for result in results}


def _with_help(entry: Entry | None, other_help: Result | None) -> Entry | None:
    """Returns a copy of the entry, as it stands once the other side's help is counted."""
    if entry is None:
        return None
    counted = copy(entry)
    if other_help:
        counted.choose_from(
            each.with_help() if other_help.helped_before(each.made) else each for each in entry.finishes
        )
    return counted


def _merge(theirs: Entry | None, own: Entry | None) -> Entry:
    """Returns the merged entry, which uses the account's row if the account has one."""
    if own is None:
        assert theirs
        return theirs
    if theirs is None or _stands(own, against=theirs):
        return own
    merged = copy(own)
    merged.started, merged.voided = min(own.started, theirs.started), theirs.voided
    merged.choose_from(own.finishes + theirs.finishes)
    return merged


def _stands(own: Entry, against: Entry) -> bool:
    """Whether the account's entry is kept as it is, so that a guest's earlier Start cannot spoil its time."""
    if not own.finished:
        return False
    return own.voided or against.voided or not against.finished or own.finishes[0] < against.finishes[0]
