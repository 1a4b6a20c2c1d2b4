"""The kinds of logic tower as one player has solved them."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from django.db.models import QuerySet

from core.accounts.visitor import Visitor
from towers.logic.models import LogicResult
from towers.rules.generators import KINDS, Kind
from towers.rules.wiring import WIRINGS

RECENT = 3


@dataclass(frozen=True)
class KindProgress:
    kind: Kind
    solved: list[LogicResult]  # the latest first

    @property
    def recent_seconds(self) -> list[int]:
        return [result.history[-1].seconds for result in self.solved[:RECENT] if result.finishes]

    @property
    def next_name(self) -> str:
        """The name of the first tower of this kind that is not yet solved."""
        solved = {result.puzzle for result in self.solved}
        return next(name for seed in count(1) if (name := f"{self.kind.name}-{seed}") not in solved)


@dataclass(frozen=True)
class WiringProgress:
    wiring: str
    grades: list[KindProgress]

    @property
    def reach(self) -> list[bool]:
        """For each window of a 5×5 in reading order, whether one press flips it."""
        wiring = WIRINGS[self.wiring]
        flipped = wiring.reach(wiring.example_switch(5), 5, 5)
        return [(row, column) in flipped for row in range(5) for column in range(5)]


def solved_results(visitor: Visitor) -> QuerySet[LogicResult]:
    """The visitor's solved logic towers, without the dailies."""
    return LogicResult.objects.filter(player=visitor.player, series__in=KINDS, stars__gt=0)


def kind_progress(visitor: Visitor) -> dict[str, KindProgress]:
    """Each kind under its name, beginning with the one that was solved last."""
    latest_first = solved_results(visitor).only("puzzle", "series", "finishes").order_by("-finished")
    solved = defaultdict(list)
    for result in latest_first if visitor.known else ():
        solved[result.series].append(result)
    return {name: KindProgress(KINDS[name], solved[name]) for name in [*solved, *KINDS]}


def by_wiring(kinds: dict[str, KindProgress]) -> list[WiringProgress]:
    grades = defaultdict(list)
    for name, kind in KINDS.items():
        grades[kind.wiring].append(kinds[name])
    return [WiringProgress(wiring, progress) for wiring, progress in grades.items()]
