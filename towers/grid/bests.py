"""A player's fewest presses for each size and difficulty."""

from typing import Any
from uuid import UUID

from django.db.models import Min

from core.accounts.visitor import Visitor
from towers.grid.menu import CARDS
from towers.grid.models import GridResult
from towers.grid.puzzle import DIFFICULTIES, SIZES, cleared


def best_presses(player: UUID) -> dict[str, int]:
    """The keys are a size and a difficulty, as in "5-hard"."""
    won = GridResult.objects.filter(player=player, best__isnull=False)
    return dict(won.values_list("series").annotate(Min("best")))


def best_table(visitor: Visitor) -> list[dict[str, Any]]:
    known = best_presses(visitor.player) if visitor.known else {}
    return [
        {
            "size": size,
            "card": CARDS[size],
            "one_in": 1 << cleared(size).system.nullity,
            "bests": [(difficulty, known.get(f"{size}-{difficulty}")) for difficulty in DIFFICULTIES],
        }
        for size in SIZES
    ]
