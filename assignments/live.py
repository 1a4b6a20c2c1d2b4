"""A lesson as it happens: noting that a pupil has begun a puzzle, and reading how each of them stands."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from assignments.models import Assignment, Start
from assignments.progress import Outcome, Progress, progress_by_member, pupils_of
from core.accounts.models import User
from core.guards.exceptions import OUTAGE_ERRORS, report_outage
from core.play.game import GAMES
from leagues.models import League, Membership

STUCK_MINUTES = 5
LESSON_MINUTES = 90  # what a pupil did longer ago, as at home, is not part of this lesson
BREAK = timedelta(minutes=30)  # a run that begins so long after the first is a new start
STARTS_KEPT = timedelta(days=14)
MAX_HOUSES, MAX_WINDOWS = 16, 40


def record_start(user: User, puzzle: str, assignments: Sequence[int], **kwargs: Any) -> None:
    """The move counts whether or not this can be written."""
    try:
        if _standing_starts(user, puzzle).filter(assignment__in=assignments).count() < len(assignments):
            _save_starts(user, puzzle, assignments)
    except OUTAGE_ERRORS as error:
        report_outage(error)


def _standing_starts(user: User, puzzle: str) -> QuerySet[Start]:
    """Whoever comes back to a puzzle after a break, or after finishing another, begins it anew."""
    starts = Start.objects.filter(member__user=user, puzzle=puzzle, when__gt=timezone.now() - BREAK)
    for results in dict.fromkeys(game.results for game in GAMES.values()):
        starts = starts.exclude(Exists(results.objects.filter(player=user.player, finished__gt=OuterRef("when"))))
    return starts


@transaction.atomic
def _save_starts(user: User, puzzle: str, assignments: Sequence[int]) -> None:
    # An assignment or a member is deleted under the league's lock, and may be gone already.
    leagues = Assignment.objects.filter(pk__in=assignments).values("league")
    list(League.objects.filter(pk__in=leagues).select_for_update().order_by("pk").values_list("pk"))
    pairs = user.memberships.taught().filter(league__assignments__in=assignments)
    starts = [
        Start(assignment_id=assignment, member_id=member, puzzle=puzzle)
        for member, assignment in pairs.values_list("pk", "league__assignments")
    ]
    Start.objects.bulk_create(
        starts, update_conflicts=True, unique_fields=["assignment", "member", "puzzle"], update_fields=["when"]
    )


def lesson_began() -> datetime:
    return timezone.now() - timedelta(minutes=LESSON_MINUTES)


class Status(TextChoices):
    """Those who most need the teacher come first."""

    STUCK = "stuck", pgettext_lazy("pupil", "Stuck")
    NOT_STARTED = "not-started", pgettext_lazy("pupil", "Not started")
    WORKING = "working", pgettext_lazy("pupil", "Working")
    DONE = "done", pgettext_lazy("pupil", "Done")


class Task(NamedTuple):
    """One pupil's puzzle."""

    assignment: Assignment
    outcome: Outcome
    moments: list[datetime]  # their start and their latest hint or finish, since it was set


@dataclass(frozen=True)
class LiveRow:
    member: Membership
    tasks: list[Task]
    status: Status = Status.NOT_STARTED
    latest: Task | None = None  # what they last worked on
    since: datetime | None = None  # what their status is timed from
    skipped: int = 0  # others that they have begun since their last finish

    @property
    def finished(self) -> int:
        return sum(task.outcome.stars > 0 for task in self.tasks)

    @property
    def helped(self) -> int:
        return sum(task.outcome.helped for task in self.tasks)

    @property
    def minutes(self) -> int:
        return (timezone.now() - self.since) // timedelta(minutes=1) if self.since else 0


def read_lesson(league: League, assignments: Sequence[Assignment]) -> list[LiveRow]:
    """In order of need: by status, the longest stuck first, and otherwise by name."""
    starts: dict[int, dict[tuple[int, str], datetime]] = defaultdict(dict)
    rows = Start.objects.filter(assignment__in=assignments).values_list("member", "assignment", "puzzle", "when")
    for member, assignment, puzzle, when in rows:
        starts[member][assignment, puzzle] = when
    progresses = progress_by_member(pupils_of(league), assignments)
    pupils = [_read_pupil(member, _tasks(own, starts[member.pk])) for member, own in progresses.items()]
    order = list(Status)
    return sorted(pupils, key=lambda each: (order.index(each.status), each.status == Status.STUCK and each.since))


def _tasks(progresses: Sequence[Progress], starts: Mapping[tuple[int, str], datetime]) -> list[Task]:
    """A puzzle that two assignments hold counts once."""
    tasks: dict[tuple[str, str], Task] = {}
    for progress in progresses:
        assignment = progress.assignment
        for outcome in progress.outcomes:
            task = tasks.setdefault((assignment.game, outcome.name), Task(assignment, outcome, []))
            moments = (starts.get((assignment.pk, outcome.name)), outcome.touched)
            task.moments.extend(each for each in moments if each and each >= assignment.made)
    return list(tasks.values())


def _read_pupil(member: Membership, tasks: list[Task]) -> LiveRow:
    latest = max((task for task in tasks if task.moments), key=lambda task: max(task.moments), default=None)
    pupil = LiveRow(member, tasks, latest=latest, since=max(latest.moments) if latest else None)
    if pupil.finished == len(tasks):
        last_finish = max((task.outcome.first_finished for task in tasks if task.outcome.first_finished), default=None)
        is_new = last_finish and any(last_finish >= task.assignment.made for task in tasks)
        return replace(pupil, status=Status.DONE, since=last_finish if is_new else None)
    began = lesson_began()
    if pupil.since is None or pupil.since <= began:
        return pupil
    # The clock runs from the first puzzle begun since their last finish, so that skipping about hides nobody.
    # Between puzzles, it runs from that finish.
    cutoff = max([began, *(moment for task in tasks if task.outcome.stars for moment in task.moments)])
    begun = [min(recent) for task in tasks if (recent := [each for each in task.moments if each > cutoff])]
    pupil = replace(pupil, since=min(begun, default=cutoff), skipped=len(begun[1:]))
    newest = max(tasks, key=lambda task: task.assignment.pk).assignment
    if not begun and all(task.outcome.stars for task in tasks if task.assignment.deadline == newest.deadline):
        return replace(pupil, status=Status.DONE)  # with what was set last, though older homework is left
    return replace(pupil, status=Status.STUCK if pupil.minutes >= STUCK_MINUTES else Status.WORKING)


def signed_out_pupils(league: League) -> set[int]:
    """The ids of its card accounts that have no session."""
    pupils = league.card_accounts().exclude(sessions__expire_date__gt=timezone.now())
    return set(pupils.values_list("pk", flat=True))


def hardest_puzzle(pupils: Sequence[LiveRow]) -> list[Task]:
    """The one on which the most pupils are stuck, as each of them has it."""
    stuck_on = defaultdict(list)
    for pupil in pupils:
        task = pupil.latest
        if pupil.status == Status.STUCK and task and not task.outcome.stars:
            stuck_on[task.assignment, task.outcome.puzzle].append(task)
    return max(stuck_on.values(), key=len, default=[])


class House(NamedTuple):
    title: str
    more: int  # how many further puzzles share it
    finishes: int
    possible: int
    windows: list[bool]  # whether each is lit


def street(pupils: Sequence[LiveRow]) -> list[House]:
    """A house for each puzzle, lit by its count of finishes alone, so that no window is any one pupil's."""
    columns = list(zip(*(pupil.tasks for pupil in pupils), strict=False))
    size = ceil(len(columns) / MAX_HOUSES) or 1
    houses = []
    for first in range(0, len(columns), size):
        shared = columns[first : first + size]
        outcomes = [task.outcome for column in shared for task in column]
        finishes, windows = sum(each.stars > 0 for each in outcomes), min(len(outcomes), MAX_WINDOWS)
        lit = max(finishes * windows // len(outcomes), min(finishes, 1))
        # Seeded, so that each light stays where it is as more come on.
        lights = [turn < lit for turn in Random(first).sample(range(windows), windows)]
        houses.append(House(outcomes[0].puzzle.title, len(shared) - 1, finishes, len(outcomes), lights))
    return houses
