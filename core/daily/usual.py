"""A player's time beside their own usual one, which says more than a rank does where few have played."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median
from uuid import UUID

from django.db.models import Q

from core.daily.charts import Chart, Reading, line_chart
from core.daily.models import Entry
from core.daily.scoring import ScoredEntry
from core.text import duration

RECENT = 14  # how many earlier entries the usual time is taken from


@dataclass(frozen=True)
class UsualTime:
    earlier: list[ScoredEntry]  # in order of day, all without help
    entry: ScoredEntry

    @cached_property
    def seconds(self) -> int:
        return median_time(self.earlier)

    @property
    def difference(self) -> int:
        return abs(self.entry.seconds - self.seconds)

    @property
    def chart(self) -> Chart:
        return time_chart([*self.earlier, self.entry])


def usual_time(player: UUID, game: str, day: date) -> UsualTime | None:
    """Returns None unless the player has an entry on that day, and an earlier one without help."""
    entries = Entry.objects.filter(Q(day=day) | Q(helped=False), player=player, game=game, day__lte=day)
    latest = entries.order_by("-day").scored(most=RECENT + 1)[::-1]
    return UsualTime(latest[:-1], latest[-1]) if len(latest) > 1 and latest[-1].day == day else None


def median_time(entries: Sequence[ScoredEntry]) -> int:
    return round(median(each.seconds for each in entries))


def time_chart(entries: Sequence[ScoredEntry]) -> Chart:
    return line_chart([Reading(each.day, each.seconds, each.helped) for each in entries], duration, least_top=10)
