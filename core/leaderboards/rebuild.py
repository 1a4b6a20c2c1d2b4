"""Working out every standing and tally afresh, beside live play."""

from django.db import transaction
from django.db.models import Count, Q, Value

from core.accounts.models import Player
from core.batches import batch_transaction
from core.leaderboards.models import Standing, Tally
from core.leaderboards.scores import band_floor
from core.leaderboards.standings import update_standings
from core.leaderboards.tallies import TallyChanges

PLAYERS_A_BATCH = 50


def rebuild_standings() -> int:
    """Returns how many players' standings were wrong."""
    wrong = 0
    players = remaining = Player.objects.order_by("pk").values_list("pk", flat=True)
    while batch := list(remaining[:PLAYERS_A_BATCH]):
        with batch_transaction():
            wrong += update_standings(Player.lock_existing(pk__in=batch))
        remaining = players.filter(pk__gt=batch[-1])
    return wrong


def rebuild_tallies() -> int:
    """Returns how many were wrong."""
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
