"""What players do on a campaign's towers."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Count

from towers.deal import TowerDeal
from towers.models import TowerResult


@dataclass
class TowerStatistics:
    deal: TowerDeal
    players: int = 0
    helped: int = 0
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


def tower_statistics(deals: list[TowerDeal]) -> list[TowerStatistics]:
    statistics = {deal.name: TowerStatistics(deal) for deal in deals}
    results = TowerResult.objects.filter(puzzle__in=statistics).values_list("puzzle", "stars", "presses", "helped")
    for puzzle, stars, presses, helped, players in results.annotate(players=Count("*")):
        statistics[puzzle].players += players
        if helped:
            statistics[puzzle].helped += players
        if stars:
            statistics[puzzle].presses[presses] += players
    return list(statistics.values())
