"""A league's members, ranked among themselves: on one day, over a week, or by campaign stars."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.utils.translation import pgettext

from core import clock
from core.accounts.models import User
from core.daily.models import Entry, Standing
from core.daily.ranking import RankedRow, rank_scores, ties_by_name
from core.daily.scores import STARS_KEY, PlayerDay, Score, ScoredEntry, count_score, total_score
from core.text import sort_key
from leagues.models import League, Membership, MembershipQuerySet

LEADERS = 5
HOUSES = 8


@dataclass(frozen=True)
class Ranking:
    members: int
    rows: list[RankedRow]
    started: list[str]  # they pressed Start, and have not finished
    absent: list[str]

    @property
    def you(self) -> RankedRow | None:
        return next((row for row in self.rows if row.you), None)

    @property
    def leaders(self) -> list[RankedRow]:
        return self.rows[:LEADERS]

    @property
    def further_down(self) -> list[RankedRow]:
        """The viewer's row, if it is not among the leaders."""
        return [row for row in self.rows[LEADERS:] if row.you]


def rank_members(scores: Mapping[str, Score], own_name: str) -> list[RankedRow]:
    scored = ((score.value, name, score.helped) for name, score in scores.items())
    return list(rank_scores(ties_by_name(scored), own_name))


def member_names(memberships: MembershipQuerySet) -> list[str]:
    return sorted(memberships.values_list("user__username", flat=True), key=sort_key)


class DayEntries:
    """What some members did in one day's races, read once for all the tables that are made of it."""

    def __init__(self, memberships: MembershipQuerySet, day: date, game: str = "") -> None:
        self.played: dict[str, list[ScoredEntry]] = defaultdict(list)  # by name
        self.voided: dict[str, list[ScoredEntry]] = defaultdict(list)
        entries = Entry.objects.filter(player__in=memberships.values("user__player"), day=day)
        columns = ("player__user__username", "voided", *ScoredEntry._fields)
        for name, voided, *entry in (entries.filter(game=game) if game else entries).values_list(*columns):
            (self.voided if voided else self.played)[name].append(ScoredEntry(*entry))

    def ranking(self, names: Collection[str], own_name: str, game: str = "") -> Ranking:
        """Of one race, or with no `game` by the stars of all the day's entries, as a week is ranked.

        Somebody whose entry is voided has played, and has no place, so they are in none of the lists.
        """
        scores, started, absent = {}, [], []
        for name in names:
            played = [entry for entry in self.played[name] if game in ("", entry.game)]
            if finished := [entry for entry in played if entry.stars]:
                scores[name] = finished[0].score if game else total_score(finished)
            elif any(game in ("", entry.game) for entry in self.voided[name]):
                continue
            elif played:
                started.append(name)
            else:
                absent.append(name)
        rows = rank_members(scores, own_name)
        return Ranking(len(names), rows, _you_first(started, own_name), _you_first(absent, own_name))


def _you_first(names: list[str], own_name: str) -> list[str]:
    if own_name not in names:
        return names
    return [pgettext("in a list of names", "you"), *(name for name in names if name != own_name)]


def own_leagues(user: User | None, day: date, game: str = "") -> list[tuple[League, Ranking]]:
    """In each of this account's leagues that race: one race, or with no `game` the whole day."""
    leagues = user.leagues.filter(closed=False, races=True).by_name() if user else []
    if not (user and leagues):
        return []
    memberships = Membership.objects.filter(league__in=leagues).in_week_of(day)
    members: dict[int, list[str]] = defaultdict(list)
    for league, name in sorted(memberships.values_list("league", "user__username"), key=lambda row: sort_key(row[1])):
        members[league].append(name)
    entries, own_name = DayEntries(memberships, day, game), user.username
    return [
        (league, entries.ranking(names, own_name, game))
        for league in leagues
        if own_name in (names := members[league.pk])
    ]


class MemberWeek(NamedTuple):
    row: RankedRow
    days: list[PlayerDay]  # from Monday, for as many days as have come


def weekdays(day: date) -> list[date]:
    return [clock.monday(day) + number * clock.DAY for number in range(7)]


def week_grid(memberships: MembershipQuerySet, day: date, own_name: str) -> list[MemberWeek]:
    """Every member by weekday, best first. Those who did not play come last, with no stars."""
    days = [each for each in weekdays(day) if each <= clock.today()]
    entries = Entry.objects.filter(player__in=memberships.values("user__player"), day__range=(days[0], days[-1]))
    totals = entries.ranked().values_list("player__user__username", "day")
    played: dict[str, list[PlayerDay]] = defaultdict(lambda: [PlayerDay()] * len(days))
    for name, each, *total in totals.annotate(Sum("stars"), Sum("seconds"), helps=Count("pk", filter=Q(helped=True))):
        played[name][each.weekday()] = PlayerDay(*total)
    rows = rank_members({name: total_score(played[name]) for name in member_names(memberships)}, own_name)
    return [MemberWeek(row, played[row.name]) for row in rows]


def street_of(grid: list[MemberWeek]) -> list[MemberWeek]:
    """Who has a house in the week's picture: the first few rows, and the viewer's wherever it is."""
    return grid[:HOUSES] + [member for member in grid[HOUSES:] if member.row.you]


def rank_campaign(memberships: MembershipQuerySet, own_name: str) -> list[RankedRow]:
    """Every member, with or without stars."""
    standings = Standing.objects.filter(player__in=memberships.values("user__player"), leaderboard=STARS_KEY)
    earned = dict(standings.values_list("player__user__username", "score"))
    scores = {name: Score(earned.get(name, count_score(0))) for name in member_names(memberships)}
    return rank_members(scores, own_name)
