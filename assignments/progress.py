"""How members have done. It is all read from their results, so an assignment stores nothing about anybody."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from uuid import UUID

from django.db.models import Q

from assignments.models import Assignment
from assignments.puzzles import SetPuzzle, set_puzzles
from core.accounts.models import User
from core.play.game import GAMES
from core.play.models import Result

_Results = dict[tuple[UUID, str], Result]  # by player and puzzle


@dataclass(frozen=True)
class Outcome:
    """One member on one puzzle."""

    game: str
    name: str
    title: str
    par: int | None
    stars: int = 0
    presses: int | None = None  # of the best finish from the start
    helped: bool = False  # ever
    first_finished: datetime | None = None
    late: bool = False
    from_link: bool = False  # every finish began part of the way through, so it is not done

    @property
    def path(self) -> str:
        return GAMES[self.game].reverse("puzzle", name=self.name)


@dataclass(frozen=True)
class Progress:
    """One member on one assignment."""

    assignment: Assignment
    user: User
    outcomes: list[Outcome]
    label: str = ""

    @property
    def finished(self) -> int:
        return sum(outcome.stars > 0 for outcome in self.outcomes)

    @property
    def on_time(self) -> int:
        return sum(outcome.stars > 0 and not outcome.late for outcome in self.outcomes)

    @property
    def stars(self) -> int:
        return sum(outcome.stars for outcome in self.outcomes)

    @property
    def from_links(self) -> int:
        return sum(outcome.from_link for outcome in self.outcomes)

    @property
    def next(self) -> Outcome | None:
        return next((outcome for outcome in self.outcomes if not outcome.stars), None)


def class_progress(assignment: Assignment, puzzles: list[SetPuzzle]) -> list[Progress]:
    """Of everybody who is in the league now, except its owner."""
    members = list(assignment.league.memberships.active().others().select_related("user__player"))
    if assignment.per_member and members:
        wanted = reduce(or_, (_wanted([assignment], each.user) for each in members))
    else:
        wanted = Q(player__in=[each.user.player.id for each in members], puzzle__in=[each.name for each in puzzles])
    results = _read_results(assignment.game, wanted)
    return [_progress(assignment, puzzles, each.user, results, each.label) for each in members]


def own_progress(user: User, assignments: Sequence[Assignment]) -> list[Progress]:
    """It takes one query for each game, however many the assignments are."""
    results = {
        game: _read_results(game, _wanted([each for each in assignments if each.game == game], user))
        for game in {each.game for each in assignments}
    }
    return [_progress(each, puzzles, user, results[each.game]) for each, puzzles in set_puzzles(assignments).items()]


def count_finishers(assignments: Sequence[Assignment], members: Sequence[tuple[int, UUID]]) -> dict[Assignment, int]:
    """How many of these members, each a user's id and a player's, have finished all of each assignment.

    It takes two queries for each game, however many the assignments and members are.
    """
    players = [player for _, player in members]
    finished = {
        game: _finished_puzzles(game, [each for each in assignments if each.game == game], players)
        for game in {each.game for each in assignments}
    }

    def has_finished(assignment: Assignment, puzzles: list[SetPuzzle], user_id: int, player: UUID) -> bool:
        names = (assignment.name_for(puzzle.name, user_id) for puzzle in puzzles)
        return bool(puzzles) and all((player, name) in finished[assignment.game] for name in names)

    return {
        assignment: sum(has_finished(assignment, puzzles, *member) for member in members)
        for assignment, puzzles in set_puzzles(assignments).items()
    }


def _finished_puzzles(game: str, assignments: Sequence[Assignment], players: Sequence[UUID]) -> set[tuple[UUID, str]]:
    wanted = Q(puzzle__in={name for each in assignments if not each.per_member for name in each.puzzles})
    # Where each member has their own puzzles, the names are too many to list. They differ only in the seed.
    for kind in {each.puzzles[0].rpartition("-")[0] for each in assignments if each.per_member}:
        wanted |= Q(puzzle__startswith=f"{kind}-")
    results = GAMES[game].results.objects.filter(wanted, player__in=players, stars__gt=0)
    surely_whole = Q(stars=3) | Q(best__isnull=False)  # which saves reading most of the finishes
    return {
        *results.filter(surely_whole).values_list("player", "puzzle"),
        *((each.player_id, each.puzzle) for each in results.exclude(surely_whole) if each.best_whole_finish),
    }


def _wanted(assignments: Sequence[Assignment], user: User) -> Q:
    names = {each.name_for(puzzle, user.pk) for each in assignments for puzzle in each.puzzles}
    return Q(player=user.player.id, puzzle__in=names)


def _read_results(game: str, wanted: Q) -> _Results:
    return {(result.player_id, result.puzzle): result for result in GAMES[game].results.objects.filter(wanted)}


def _progress(
    assignment: Assignment, puzzles: list[SetPuzzle], user: User, results: _Results, label: str = ""
) -> Progress:
    outcomes = []
    for puzzle in puzzles:
        name = assignment.name_for(puzzle.name, user.pk)
        outcomes.append(_outcome(assignment, puzzle._replace(name=name), results.get((user.player.id, name))))
    return Progress(assignment, user, outcomes, label)


def _outcome(assignment: Assignment, puzzle: SetPuzzle, result: Result | None) -> Outcome:
    if result is None:
        return Outcome(assignment.game, puzzle.name, puzzle.title, puzzle.par)
    best, first = result.best_whole_finish, result.first_whole_finish
    return Outcome(
        assignment.game,
        puzzle.name,
        puzzle.title,
        par=puzzle.par or result.par,
        stars=best.stars if best else 0,
        presses=best.presses if best else None,
        helped=result.helped,
        first_finished=first,
        late=first is not None and first >= assignment.deadline,
        from_link=result.stars > 0 and best is None,
    )
