"""A player's fewest presses for each size and difficulty."""

from datetime import datetime
from uuid import UUID

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from core.accounts.visitor import Visitor
from core.guards.outage import read_or_default
from towers.grid.models import GridResult
from towers.grid.puzzle import DIFFICULTIES, SIZES, cleared


def best_presses(player: UUID) -> dict[str, int]:
    """By size and difficulty, as in "5-hard"."""
    won = GridResult.objects.filter(player=player, best__isnull=False)
    return dict(won.values_list("series").annotate(Min("best")))


def spare_bests(expired: QuerySet[GridResult], cutoff: datetime) -> QuerySet[GridResult]:
    """A guest who still plays keeps their bests. Of several results that hold the same best, the earliest is kept."""
    ahead = Q(best__lt=OuterRef("best")) | Q(best=OuterRef("best"), pk__lt=OuterRef("pk"))
    better = GridResult.objects.filter(ahead, player=OuterRef("player"), series=OuterRef("series"))
    return expired.filter(Q(best=None) | Exists(better) | ~Q(player__seen__gt=cutoff))


def best_table(visitor: Visitor) -> list[dict[str, object]]:
    known: dict[str, int] = read_or_default({}, lambda: best_presses(visitor.player)) if visitor.known else {}
    return [
        {
            "size": size,
            "one_in": 1 << cleared(size).system.nullity,
            "bests": [(difficulty, known.get(f"{size}-{difficulty}")) for difficulty in DIFFICULTIES],
        }
        for size in SIZES
    ]
