"""What players do on the towers of a campaign or a pack."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from towers.models import Campaign, CampaignFigures, TowerResult

MANY_RESULTS = 20_000  # fewer than this are counted for each view
KEPT = timedelta(days=1)
Groups = list[Any]  # of one tower's results: stars, presses, whether helped, and how many players have just those


@dataclass
class TowerStatistics:
    players: int = 0
    helped: int = 0
    presses: Counter[int] = field(default_factory=Counter)  # of each finisher's best finish

    @classmethod
    def of(cls, groups: Groups) -> "TowerStatistics":
        statistics = cls()
        for stars, presses, helped, players in groups:
            statistics.players += players
            if helped:
                statistics.helped += players
            if stars:
                statistics.presses[presses] += players
        return statistics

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


def count_results(results: QuerySet[Any], puzzles: Collection[str]) -> dict[str, Groups]:
    counts: dict[str, Groups] = {puzzle: [] for puzzle in puzzles}
    groups = results.filter(puzzle__in=puzzles).values_list("puzzle", "stars", "presses", "helped")
    for puzzle, *group in groups.annotate(players=Count("*")):
        counts[puzzle].append(group)
    return counts


def tower_statistics(results: QuerySet[Any], puzzles: Collection[str]) -> dict[str, TowerStatistics]:
    return {puzzle: TowerStatistics.of(groups) for puzzle, groups in count_results(results, puzzles).items()}


def stored_figures(campaign: Campaign, slugs: Collection[str]) -> CampaignFigures | None:
    """None unless there is a recent count that has all those towers."""
    recent = CampaignFigures.objects.filter(campaign=campaign, counted__gt=timezone.now() - KEPT).first()
    return recent if recent and recent.towers.keys() >= set(slugs) else None


def count_figures(campaign: Campaign, slugs: Collection[str]) -> CampaignFigures:
    """The count is stored if it was a long one."""
    values: dict[str, Any] = {"counted": timezone.now(), "towers": count_results(TowerResult.objects.all(), slugs)}
    if sum(players for groups in values["towers"].values() for *_, players in groups) >= MANY_RESULTS:
        CampaignFigures.objects.update_or_create(campaign=campaign, defaults=values)
    return CampaignFigures(campaign=campaign, **values)
