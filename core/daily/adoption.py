"""A guest's daily entries, merged into an account's on signing in.

The two were one person all along: the clock runs from the earlier Start, help that either had before a finish counts
against it, and the best finish is the entry.
"""

from copy import copy
from datetime import date
from typing import Any

from core.accounts.models import Player
from core.daily.days import day_of
from core.daily.game import DAILY, DailyGame, daily_games
from core.daily.merge_notices import explain_merge
from core.daily.models import Entry
from core.hooks import notify_entries_revised
from core.play.models import Result


def adopt_entries(guest: Player, account: Player) -> list[str]:
    """It runs before the results are merged, while each side's help is still its own."""
    revised: set[date] = set()
    notices = []
    for game in daily_games():
        guest_entries, guest_help = _entries(game, guest), _help(game, guest)
        days = guest_entries.keys() | guest_help.keys()
        if not days:
            continue
        own_entries, own_help = _entries(game, account), _help(game, account)
        for day in days & (guest_entries.keys() | own_entries.keys()):
            theirs, own = guest_entries.get(day), own_entries.get(day)
            merged = _merge(theirs, own, guest_help.get(day), own_help.get(day))
            if theirs and own:
                Entry.objects.filter(pk=theirs.pk).delete()
            merged.player = account
            merged.save()
            revised.add(day)
            if notice := explain_merge(game.noun, theirs, own, merged):
                notices.append((day, notice))
    notify_entries_revised(account, revised)
    return [notice for _, notice in sorted(notices, reverse=True)]


def _entries(game: DailyGame[Any], player: Player) -> dict[date, Entry]:
    return {entry.day: entry for entry in player.entries.filter(game=game.slug)}


def _help(game: DailyGame[Any], player: Player) -> dict[date, Result]:
    results = game.results.objects.filter(player=player, series=DAILY, helped=True)
    return {day_of(result.puzzle): result for result in results}


def _merge(theirs: Entry | None, own: Entry | None, guest_help: Result | None, own_help: Result | None) -> Entry:
    """In the account's row, if it has one."""
    sides = [(entry, other_help) for entry, other_help in ((own, guest_help), (theirs, own_help)) if entry]
    merged = copy(sides[0][0])
    merged.started = min(entry.started for entry, _ in sides)
    if theirs and theirs.voided and own and own.finished:
        sides = sides[:1]  # a voided finish neither ranks nor takes the account's off the boards
    merged.voided = any(entry.voided for entry, _ in sides)
    merged.choose_from(
        finish.with_help() if other_help and other_help.helped_before(finish.made) else finish
        for entry, other_help in sides
        for finish in entry.finishes
    )
    return merged
