"""A league's week, as a grid of its members by weekday."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from core import clock
from core.daily.models import Entry
from core.daily.scoring import DayTotal, total_score
from core.leaderboards.ranking import RankedRow
from leagues.models import MembershipQuerySet
from leagues.rankings import member_names, rank_members

HOUSES = 8


class MemberWeek(NamedTuple):
    row: RankedRow
    days: list[DayTotal]  # from Monday, for as many days as have come


def weekdays(day: date) -> list[date]:
    return [clock.monday(day) + number * clock.DAY for number in range(7)]


def week_grid(memberships: MembershipQuerySet, day: date, own_name: str) -> list[MemberWeek]:
    """Everybody, best first. Those who did not play come last, with no stars."""
    days = [each for each in weekdays(day) if each <= clock.today()]
    entries = Entry.objects.filter(player__in=memberships.values("user__player"), day__range=(days[0], days[-1]))
    totals = entries.ranked().values_list("player__user__username", "day")
    played: dict[str, dict[date, DayTotal]] = defaultdict(dict)
    for name, each, *total in totals.annotate(Sum("stars"), Sum("seconds"), helps=Count("pk", filter=Q(helped=True))):
        played[name][each] = DayTotal(*total)
    rows = rank_members({name: total_score(played[name].values()) for name in member_names(memberships)}, own_name)
    return [MemberWeek(row, [played[row.name].get(each, DayTotal()) for each in days]) for row in rows]


def street_of(grid: list[MemberWeek]) -> list[MemberWeek]:
    """Who has a house in the week's picture: the first few rows, and the viewer's wherever it is."""
    return grid[:HOUSES] + [member for member in grid[HOUSES:] if member.row.you]
