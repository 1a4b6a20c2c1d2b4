"""Where a player ranks: among everybody on a leaderboard, and against their own usual time.

`scores` gives the order, and `standings` stores it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from core.charts import LineChart, Point, time_line
from core.daily import scores
from core.daily.models import Entry, Standing, Tally
from core.daily.scores import ScoredEntry
from core.text import sort_key

RECENT = 14  # how many earlier entries the usual time is taken from


@dataclass(slots=True)
class RankedRow:
    rank: int
    name: str
    score: int
    you: bool = False
    listed: bool = True
    helped: int = 0  # how many of the entries behind the score had help

    @property
    def seconds(self) -> int:
        return scores.seconds_in(self.score)

    @property
    def presses(self) -> int:
        return scores.presses_in(self.score)

    @property
    def amount(self) -> int:
        return scores.count_in(self.score)


def rank_scores(scored: Iterable[tuple[int, str, int]], own_name: str = "") -> Iterator[RankedRow]:
    """Ranks rows of (score, name, helped), which come best first. Ties share a rank."""
    rank, last = 0, None
    for place, (score, name, helped) in enumerate(scored, 1):
        if score != last:
            rank, last = place, score
        yield RankedRow(rank, name, score, you=name == own_name, helped=helped)


def ties_by_name(scored: Iterable[tuple[int, str, int]]) -> list[tuple[int, str, int]]:
    return sorted(scored, key=lambda row: (row[0], sort_key(row[1])))


@dataclass
class Leaderboard:
    """One leaderboard as one player sees it, read in a fixed number of queries.

    Totals and ranks come from the tallies. Counting the index instead takes about 5 ms for every 100,000 standings,
    on either database, so the pages would slow down as the site grew.
    """

    key: str
    player: UUID | None = None
    name: str = ""
    length: int = 100
    neighbours: int = 2  # shown on each side of a player who is further down

    @cached_property
    def top(self) -> list[RankedRow]:
        """A tie that runs past the end keeps those who came first."""
        return list(rank_scores(ties_by_name(_named(self._listed.order_by("score", "id")[: self.length])), self.name))

    @cached_property
    def around(self) -> list[RankedRow]:
        """The player's row with its neighbours. Somebody who is not listed gets the rank that they would have."""
        own = Standing.objects.filter(leaderboard=self.key, player=self.player).first() if self.player else None
        if own is None:
            return []
        others = self._listed.exclude(pk=own.pk)
        above = _named(others.filter(score__lt=own.score).order_by("-score", "-id")[: self.neighbours])[::-1]
        below = _named(others.filter(score__gte=own.score).order_by("score", "id")[: self.neighbours])
        nearby = [*above, (own.score, self.name or _("You"), own.helped), *below]
        ranks = self._ranks([row[0] for row in nearby])
        rows = [RankedRow(ranks[score], name, score, helped=helped) for score, name, helped in nearby]
        rows[len(above)].you, rows[len(above)].listed = True, own.listed
        return rows

    @property
    def you(self) -> RankedRow | None:
        return next((row for row in self.around if row.you), None)

    @property
    def sections(self) -> tuple[list[RankedRow], list[RankedRow]]:
        """The top with the player put into it, or else the top and the player's own stretch further down."""
        top, you = self.top, self.you
        if you is None or any(row.you for row in top):
            return top, []
        if len(top) < self.length or you.score < top[-1].score:
            return sorted([you, *top], key=lambda row: (row.score, sort_key(row.name))), []
        return top, [row for row in self.around if row not in top]

    @property
    def total(self) -> int:
        return sum(total for _floor, _listed, total in self._tallies)

    def times(self) -> dict[int, int]:
        """How many finished in each band of time, by the second at which the band begins."""
        counts = dict.fromkeys(scores.BANDS, 0)
        for floor, _listed, total in self._tallies:
            counts[scores.seconds_in(floor)] += total
        return counts

    def _ranks(self, nearby: Sequence[int]) -> dict[int, int]:
        """The ranks of scores that lie close together. Whole bands come from the tallies, the rest from the index."""
        floor = scores.band_floor(min(nearby))
        ahead = sum(listed for band, listed, _total in self._tallies if band < floor)
        stretch = self._listed.filter(score__gte=floor, score__lt=max(nearby))
        ties = list(stretch.values_list("score").annotate(tied=Count("*")))
        return {score: 1 + ahead + sum(tied for each, tied in ties if each < score) for score in nearby}

    @cached_property
    def _tallies(self) -> list[tuple[int, int, int]]:
        return list(Tally.objects.filter(leaderboard=self.key).values_list("floor", "listed", "total"))

    @property
    def _listed(self) -> QuerySet[Standing]:
        return Standing.objects.filter(leaderboard=self.key, listed=True)


def _named(standings: QuerySet[Standing]) -> list[tuple[int, str, int]]:
    return list(standings.values_list("score", "player__user__username", "helped"))


@dataclass(frozen=True)
class UsualTime:
    """An entry beside the player's earlier ones, which says more than a rank does where few have played."""

    earlier: list[ScoredEntry]  # in order of day, all without help
    entry: ScoredEntry

    @property
    def seconds(self) -> int:
        return round(median(each.seconds for each in self.earlier))

    @property
    def difference(self) -> int:
        return abs(self.entry.seconds - self.seconds)

    @property
    def chart(self) -> LineChart:
        return time_line([Point(each.day, each.seconds, each.helped) for each in [*self.earlier, self.entry]])


def usual_time(player: UUID, game: str, day: date) -> UsualTime | None:
    """Returns None unless the player has an entry on that day, and an earlier one without help."""
    entries = Entry.objects.filter(Q(day=day) | Q(helped=False), player=player, game=game, day__lte=day)
    latest = entries.order_by("-day").scored(most=RECENT + 1)[::-1]
    return UsualTime(latest[:-1], latest[-1]) if len(latest) > 1 and latest[-1].day == day else None
