"""Who stands on a table's podium."""

from collections.abc import Sequence
from typing import NamedTuple

from core.leaderboards.ranking import RankedRow

PLACES = 3


class Place(NamedTuple):
    rank: int
    row: RankedRow | None = None  # None while nobody has taken it
    left_out: int = 0  # how many more of the rows share this rank, for whom there is no room


def podium_places(rows: Sequence[RankedRow]) -> list[Place]:
    """From a table's rows, best first. Those who tie stand equally high."""
    winners = [row for row in rows if row.rank <= PLACES]
    places = [Place(row.rank, row) for row in winners[:PLACES]]
    if len(winners) > PLACES:
        places[-1] = places[-1]._replace(left_out=len(winners) - PLACES)
    return places + [Place(rank) for rank in range(len(places) + 1, PLACES + 1)]
