"""What players do on the towers of a campaign or a pack."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, QuerySet


@dataclass
class TowerStatistics:
    players: int = 0
    helped: int = 0
    at_par: int = 0  # those with three stars
    presses: Counter[int] = field(default_factory=Counter)  # of each finisher's best finish

    @property
    def finishers(self) -> int:
        return self.presses.total()

    @property
    def median(self) -> float | None:
        if not self.presses:
            return None
        return (self._nth((self.finishers - 1) // 2) + self._nth(self.finishers // 2)) / 2

    def _nth(self, index: int) -> int:
        for presses in sorted(self.presses):
            index -= self.presses[presses]
            if index < 0:
                break
        return presses


def tower_statistics(results: QuerySet[Any], puzzles: Collection[str]) -> dict[str, TowerStatistics]:
    statistics = {puzzle: TowerStatistics() for puzzle in puzzles}
    groups = results.filter(puzzle__in=puzzles).values_list("puzzle", "stars", "presses", "helped")
    for puzzle, stars, presses, helped, players in groups.annotate(players=Count("*")):
        statistics[puzzle].players += players
        if helped:
            statistics[puzzle].helped += players
        if stars:
            statistics[puzzle].presses[presses] += players
        if stars == 3:
            statistics[puzzle].at_par += players
    return statistics
