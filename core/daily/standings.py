"""Keeping standings and tallies true to the entries and results, in the transaction that changes those."""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import F, Sum

from core.accounts.models import Player
from core.daily import scores
from core.daily.models import Entry, Standing, Tally
from core.play.game import GAMES
from core.play.models import CAMPAIGN

Place = tuple[str, int, bool]  # board, score, listed


def restate(players: Iterable[Player], **kwargs: Any) -> None:
    """The caller holds these players' locks."""
    gone: list[Place] = []
    come: list[Place] = []
    for player in players:
        wanted = {(board, score, player.listed) for board, score in earned(player.id).items()}
        rows = Standing.objects.filter(player=player).values_list("board", "score", "listed", "pk")
        stored = {(board, score, listed): pk for board, score, listed, pk in rows}
        stale, fresh = stored.keys() - wanted, sorted(wanted - stored.keys())
        if stale:
            Standing.objects.filter(pk__in=[stored[place] for place in stale]).delete()
        Standing.objects.bulk_create(Standing(player=player, board=b, score=s, listed=on) for b, s, on in fresh)
        gone += stale
        come += fresh
    _count(gone, come)


def withdraw(instance: Player, **kwargs: Any) -> None:
    """Before a player is deleted, whoever asks for that."""
    Player.lock_existing(pk=instance.pk)
    _count(list(Standing.objects.filter(player=instance).values_list("board", "score", "listed")), [])


def earned(player: UUID) -> dict[str, int]:
    """The player's score on every board that they are on."""
    entries = Entry.objects.filter(player=player).ranked()
    rows = entries.values_list("game", "day", "helped", "presses", "seconds", "stars")
    return scores.of_player(rows, campaign_stars(player))


def campaign_stars(player: UUID) -> int:
    results = (game.results.objects.filter(player=player, series=CAMPAIGN) for game in GAMES.values() if game.campaigns)
    return sum(rows.aggregate(stars=Sum("stars"))["stars"] or 0 for rows in results)


def _count(gone: list[Place], come: list[Place]) -> None:
    totals: Counter[tuple[str, int]] = Counter()
    listings: Counter[tuple[str, int]] = Counter()
    for places, step in ((gone, -1), (come, 1)):
        for board, score, listed in places:
            totals[board, scores.floor_of(score)] += step
            listings[board, scores.floor_of(score)] += step * listed
    # In one order everywhere, so that two transactions never wait for each other.
    for band in sorted(totals):
        if totals[band] or listings[band]:
            tally = Tally.objects.filter(board=band[0], floor=band[1])
            change = {"total": F("total") + totals[band], "listed": F("listed") + listings[band]}
            if not tally.update(**change):
                Tally.objects.bulk_create([Tally(board=band[0], floor=band[1])], ignore_conflicts=True)
                tally.update(**change)
