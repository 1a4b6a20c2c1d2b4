"""Changing the counts of standings by band, from many transactions at once."""

from collections import Counter

from django.db.models import F

from core.leaderboards.models import Tally
from core.leaderboards.scores import band_floor


class TallyChanges:
    """Differences by (leaderboard, floor). They are added in the database, so their order does not matter."""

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
