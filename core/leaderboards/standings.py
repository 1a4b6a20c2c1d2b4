"""Keeping standings true to the entries and results, in the transaction that changes those."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from core.accounts.models import Player
from core.daily.models import Entry
from core.daily.scoring import score_entries
from core.leaderboards.campaign_stars import campaign_scores
from core.leaderboards.models import Standing
from core.leaderboards.scores import Score
from core.leaderboards.tallies import TallyChanges


def update_standings(players: Iterable[Player], **kwargs: Any) -> int:
    """The caller holds these players' locks. Returns how many of them had a standing changed."""
    changes, changed_players = TallyChanges(), 0
    for player in players:
        wanted = {(leaderboard, *score, player.listed) for leaderboard, score in scores_of(player.id).items()}
        rows = Standing.objects.filter(player=player).values_list("leaderboard", "score", "helped", "listed", "pk")
        stored = {row[:-1]: row[-1] for row in rows}
        stale, fresh = stored.keys() - wanted, sorted(wanted - stored.keys())
        if not stale and not fresh:
            continue
        changed_players += 1
        if stale:
            Standing.objects.filter(pk__in=[stored[each] for each in stale]).delete()
        Standing.objects.bulk_create(
            Standing(player=player, leaderboard=leaderboard, score=score, helped=helped, listed=listed)
            for leaderboard, score, helped, listed in fresh
        )
        for leaderboard, score, _, listed in stale:
            changes.add(leaderboard, score, listed, count=-1)
        for leaderboard, score, _, listed in fresh:
            changes.add(leaderboard, score, listed, count=1)
    changes.save()
    return changed_players


def uncount_player(instance: Player, **kwargs: Any) -> None:
    """Before a player is deleted, whoever asks for that. Their standings go with them."""
    Player.lock_existing(pk=instance.pk)
    changes = TallyChanges()
    for each in Standing.objects.filter(player=instance).values_list("leaderboard", "score", "listed"):
        changes.add(*each, count=-1)
    changes.save()


def scores_of(player: UUID) -> dict[str, Score]:
    """The player's score on every leaderboard that they are on."""
    return score_entries(Entry.objects.filter(player=player).scored()) | campaign_scores(player)
