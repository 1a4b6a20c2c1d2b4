"""Reading a leaderboard, in a fixed number of queries that never count the whole of it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet

from core.leaderboards import scores
from core.leaderboards.models import Standing, Tally

TOP = 100
NEIGHBOURS = 2
Scored = tuple[int, str, int]  # a score, whose it is, and how many entries behind it had help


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


def rank_scores(scored: Iterable[Scored], own_name: str = "") -> Iterator[RankedRow]:
    """They come in order. Ties share a rank."""
    rank, last = 0, None
    for place, (score, name, helped) in enumerate(scored, 1):
        if score != last:
            rank, last = place, score
        yield RankedRow(rank, name, score, you=name == own_name, helped=helped)


@dataclass
class Leaderboard:
    key: str
    player: UUID | None = None
    name: str = ""
    length: int = TOP
    neighbours: int = NEIGHBOURS  # shown on each side of a player who is further down

    @cached_property
    def top(self) -> list[RankedRow]:
        return list(rank_scores(_named(self._listed.order_by("score", "id"))[: self.length], self.name))

    @cached_property
    def total(self) -> int:
        return sum(total for _, _, total in self._tallies)

    @cached_property
    def own(self) -> Standing | None:
        return Standing.objects.filter(leaderboard=self.key, player=self.player).first() if self.player else None

    @cached_property
    def you(self) -> RankedRow | None:
        """Somebody who is not listed gets the rank that they would have."""
        if self.own is None:
            return None
        score, name = self.own.score, self.name or "You"
        return RankedRow(self._rank_nearby(score), name, score, True, self.own.listed, self.own.helped)

    @cached_property
    def around(self) -> list[RankedRow]:
        """The player's row with its neighbours."""
        if self.you is None:
            return []
        above, below = self._nearby
        rows = [RankedRow(self._rank_nearby(each), name, each, helped=helped) for each, name, helped in above + below]
        return [*rows[: len(above)], self.you, *rows[len(above) :]]

    @cached_property
    def sections(self) -> tuple[list[RankedRow], list[RankedRow]]:
        """The top with the player put into it, or else the top and the player's own stretch further down."""
        top, around, you = self.top, self.around, self.you
        if you is None or any(row.you for row in top):
            return top, []
        if len(top) < self.length or you.score < top[-1].score:
            return sorted([you, *top], key=lambda row: row.score), []
        return top, [row for row in around if row not in top]

    def times(self) -> list[int]:
        """How many finished in each of the bands of time."""
        counts = dict.fromkeys(scores.BANDS, 0)
        for floor, _, total in self._tallies:
            counts[scores.seconds_in(floor)] += total
        return list(counts.values())

    @cached_property
    def _tallies(self) -> list[tuple[int, int, int]]:
        return list(Tally.objects.filter(leaderboard=self.key).values_list("floor", "listed", "total"))

    @property
    def _listed(self) -> QuerySet[Standing]:
        return Standing.objects.filter(leaderboard=self.key, listed=True)

    @cached_property
    def _nearby(self) -> tuple[list[Scored], list[Scored]]:
        """The player's neighbours, above and below."""
        assert self.own
        if not self.neighbours:
            return [], []
        score, others = self.own.score, self._listed.exclude(pk=self.own.pk)
        above = _named(others.filter(score__lt=score).order_by("-score", "-id"))[: self.neighbours]
        below = _named(others.filter(score__gte=score).order_by("score", "id"))[: self.neighbours]
        return list(above)[::-1], list(below)

    @cached_property
    def _rank_nearby(self) -> Callable[[int], int]:
        """For the player and their neighbours: whole bands come from the tallies, and the rest from the index."""
        assert self.own
        above, below = self._nearby
        floor = scores.band_floor(above[0][0] if above else self.own.score)
        worst = below[-1][0] if below else self.own.score
        ahead = sum(listed for band, listed, _ in self._tallies if band < floor)
        stretch = self._listed.filter(score__gte=floor, score__lt=worst)
        ties = list(stretch.values_list("score").annotate(tied=Count("*")))
        return lambda score: 1 + ahead + sum(tied for each, tied in ties if each < score)


def _named(standings: QuerySet[Standing]) -> QuerySet[Standing, Any]:
    return standings.values_list("score", "player__user__username", "helped")
