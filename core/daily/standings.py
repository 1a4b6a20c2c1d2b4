"""Keeping the stored standings, and their tallies, true to the entries and results that they are derived from."""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, Q, Sum, Value

from core.accounts.models import Player
from core.clock import DAY
from core.daily.days import closing_time
from core.daily.models import Entry, Standing, Tally
from core.daily.scores import Score, band_floor, score_player
from core.models import batch_transaction
from core.play.game import GAMES
from core.play.models import CAMPAIGN

PLAYERS_A_BATCH = 50


def campaign_stars(player: UUID) -> int:
    """Those of retired towers count too."""
    results = (game.results.objects.filter(player=player, series=CAMPAIGN) for game in GAMES.values() if game.campaigns)
    return sum(rows.aggregate(stars=Sum("stars", default=0))["stars"] for rows in results)


def scores_of(player: UUID) -> dict[str, Score]:
    own = Entry.objects.filter(player=player)
    entries = own.scored()
    latest = max((entry.day for entry in entries), default=None)
    early = latest is not None and own.ranked().filter(day=latest, finished__lt=closing_time(latest - DAY)).exists()
    return score_player(entries, campaign_stars(player), early)


class TallyChanges:
    """Differences by (leaderboard, floor). The database adds them, so many transactions can save theirs at once."""

    def __init__(self) -> None:
        self.total: Counter[tuple[str, int]] = Counter()
        self.listed: Counter[tuple[str, int]] = Counter()

    def add(self, leaderboard: str, score: int, listed: bool, *, count: int) -> None:
        band = (leaderboard, band_floor(score))
        self.total[band] += count
        if listed:
            self.listed[band] += count

    def changed_bands(self) -> list[tuple[str, int]]:
        # In one order everywhere, so that two transactions never wait for each other.
        return sorted(band for band in self.total if self.total[band] or self.listed[band])

    def save(self) -> None:
        for band in self.changed_bands():
            leaderboard, floor = band
            tally = Tally.objects.filter(leaderboard=leaderboard, floor=floor)
            change = {"total": F("total") + self.total[band], "listed": F("listed") + self.listed[band]}
            if not tally.update(**change):
                Tally.objects.bulk_create([Tally(leaderboard=leaderboard, floor=floor)], ignore_conflicts=True)
                tally.update(**change)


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


def rebuild_standings() -> int:
    """Works out every standing afresh, beside live play. Returns how many players' standings were wrong."""
    wrong = 0
    players = remaining = Player.objects.order_by("pk").values_list("pk", flat=True)
    while batch := list(remaining[:PLAYERS_A_BATCH]):
        with batch_transaction():
            wrong += update_standings(Player.lock_existing(pk__in=batch))
        remaining = players.filter(pk__gt=batch[-1])
    return wrong


def rebuild_tallies() -> int:
    """Counts every tally afresh, beside live play. Returns how many were wrong."""
    wrong = set()
    # Looked at again afterwards, in case a second rebuild has added the same corrections.
    while bands := (corrections := _tally_corrections()).changed_bands():
        with transaction.atomic():
            corrections.save()
        wrong.update(bands)
    empty = Tally.objects.filter(total=0).values_list("pk", "floor")
    for pk in [pk for pk, floor in empty if floor != band_floor(floor)]:
        Tally.objects.filter(pk=pk).delete()  # its band has been taken out of BANDS
    return len(wrong)


def _tally_corrections() -> TallyChanges:
    """One query sees both tables at one moment, so the differences hold whatever is played meanwhile."""
    counted = Standing.objects.values_list("leaderboard", "score").annotate(
        all=Count("*"), shown=Count("pk", filter=Q(listed=True)), is_tally=Value(False)
    )
    tallied = Tally.objects.values_list("leaderboard", "floor", "total", "listed", Value(True))
    corrections = TallyChanges()
    for leaderboard, score, total, listed, is_tally in counted.union(tallied, all=True).iterator():
        band, sign = ((leaderboard, score), -1) if is_tally else ((leaderboard, band_floor(score)), 1)
        corrections.total[band] += sign * total
        corrections.listed[band] += sign * listed
    return corrections
