"""What players do on the towers of a campaign or a pack."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from statistics import median
from typing import Any

from django.core.cache import cache
from django.db.models import Count, QuerySet
from django.utils import timezone

from towers.models import TowerResult

MANY_RESULTS = 20_000  # fewer than this are counted for each view
KEPT_SECONDS = 3600


@dataclass
class TowerStatistics:
    players: int = 0
    helped: int = 0
    presses: Counter[int] = field(default_factory=Counter)  # of each finisher's best finish

    @property
    def finishers(self) -> int:
        return self.presses.total()

    @property
    def median(self) -> float | None:
        return median(self.presses.elements()) if self.presses else None


def tower_statistics(results: QuerySet[Any], puzzles: Collection[str]) -> dict[str, TowerStatistics]:
    statistics = {puzzle: TowerStatistics() for puzzle in puzzles}
    groups = results.filter(puzzle__in=puzzles).values_list("puzzle", "stars", "presses", "helped")
    for puzzle, stars, presses, helped, players in groups.annotate(players=Count("*")):
        statistics[puzzle].players += players
        if helped:
            statistics[puzzle].helped += players
        if stars:
            statistics[puzzle].presses[presses] += players
    return statistics


def campaign_statistics(pk: int, slugs: list[str], recount: bool) -> tuple[dict[str, TowerStatistics], datetime | None]:
    """Comes with the time of the count, if it is an earlier one that was kept because it took long."""
    key = f"campaign-statistics:{pk}"
    kept, counted = cache.get(key, ({}, None))
    if not recount and kept.keys() >= set(slugs):
        return kept, counted
    statistics = tower_statistics(TowerResult.objects.all(), slugs)
    is_long = sum(tower.players for tower in statistics.values()) >= MANY_RESULTS
    cache.set(key, (statistics, timezone.now()), KEPT_SECONDS if is_long else 0)
    return statistics, None
