"""How members have done. It is read from their results, against each one's own deadline."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import CharField, F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from assignments.models import Assignment, Extension, SetTower
from assignments.titles import NUMBERED
from core.accounts.models import User
from core.play.context import NextStep
from core.play.game import GAMES
from core.play.models import FIRST_FINISHED_FROM_LINK, Result
from core.translation import translate_stored
from leagues.models import League, Membership, MembershipQuerySet
from towers.campaigns.catalog import catalog
from towers.packs.game import PACK_TOWERS
from towers.packs.models import PackTower

OVERDUE_SHOWN = timedelta(days=14)
MAX_NAMES = 4000  # of puzzles in one query, well within what a database takes


class SetPuzzle(NamedTuple):
    game: str
    name: str
    title: str
    par: int | None  # None for a generated one, whose par comes with its result
    number: int  # its place when it was set, which it keeps if another is left out


class Outcome(NamedTuple):
    """One member on one puzzle."""

    puzzle: SetPuzzle
    name: str  # of their own, where each member has another
    par: int | None
    stars: int = 0
    presses: int | None = None  # of the best finish from the start
    helped: bool = False  # ever
    first_finished: datetime | None = None
    late: bool = False
    from_link: bool = False  # every finish began part of the way through, so it is not done
    touched: datetime | None = None  # their latest hint or finish

    @property
    def path(self) -> str:
        return GAMES[self.puzzle.game].reverse("puzzle", name=self.name)


@dataclass(frozen=True)
class Progress:
    """One member on one assignment."""

    assignment: Assignment
    user: User
    outcomes: list[Outcome]
    deadline: datetime  # their own, which an extension makes later

    @property
    def is_extended(self) -> bool:
        return self.deadline > self.assignment.deadline

    @property
    def is_long_overdue(self) -> bool:
        return self.deadline <= timezone.now() - OVERDUE_SHOWN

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


def puzzles_of(assignments: Sequence[Assignment]) -> dict[Assignment, list[SetPuzzle]]:
    """Without dealing any. A tower that a curator has hidden or unpublished is left out, because nobody can play it."""
    names = [name for each in assignments if each.game == PACK_TOWERS.slug for name in each.puzzles]
    visible = PackTower.objects.filter(pk__in=names, pack__hidden=False)
    towers = visible.values_list("id", "name", "par", "pack__built_in")
    in_packs = {name: (title, par, built_in) for name, title, par, built_in in towers}
    held = SetTower.objects.filter(assignment__in=[each for each in assignments if each.game not in NUMBERED])
    tower_name = Coalesce("pack_tower_id", "campaign_tower__slug", output_field=CharField())
    titles = {(pk, name): title for pk, name, title in held.values_list("assignment", tower_name, "title")}

    def playable(assignment: Assignment) -> Iterator[SetPuzzle]:
        game = assignment.game
        find_tower = in_packs.get if game == PACK_TOWERS.slug else _in_campaign
        for number, name in enumerate(assignment.puzzles, 1):
            if game in NUMBERED:
                yield SetPuzzle(game, name, NUMBERED[game] % {"number": number}, None, number)
            elif tower := find_tower(name):
                title, par, is_sites = tower
                title = titles.get((assignment.pk, name), title)
                yield SetPuzzle(game, name, translate_stored(title) if is_sites else title, par, number)

    return {each: list(playable(each)) for each in assignments}


def _in_campaign(slug: str) -> tuple[str, int, bool] | None:
    deal = catalog().deals.get(slug)
    return (str(deal.title), deal.puzzle.par, True) if deal and deal.recorded else None


def pupils_of(league: League) -> list[Membership]:
    """Everybody who is in the league now, except its teachers, by name."""
    return league.memberships.active().taught().select_related("user__player").by_name()


def progress_by_member(
    members: Sequence[Membership], assignments: Sequence[Assignment]
) -> dict[Membership, list[Progress]]:
    return dict(zip(members, _read_progress([each.user for each in members], assignments), strict=True))


def class_progress(assignment: Assignment, members: Sequence[Membership]) -> dict[Membership, Progress]:
    return {member: progress for member, (progress,) in progress_by_member(members, [assignment]).items()}


def own_progress(user: User, assignments: Sequence[Assignment]) -> list[Progress]:
    return _read_progress([user], assignments)[0] if assignments else []


def _read_progress(users: Sequence[User], assignments: Sequence[Assignment]) -> list[list[Progress]]:
    """Of each of these accounts on each assignment. Their results take one query for each game."""
    results = {}
    for game, of_game in _by_game(assignments).items():
        for result in GAMES[game].results.objects.filter(_set_for(users, of_game)).annotate(user=F("player__user")):
            results[game, result.user, result.puzzle] = result
    extensions = Extension.objects.filter(assignment__in=assignments, user__in=users)
    later = {(pk, user): until for pk, user, until in extensions.values_list("assignment", "user", "deadline")}
    puzzles = puzzles_of(assignments)

    def progress(assignment: Assignment, user: User) -> Progress:
        deadline = max(assignment.deadline, later.get((assignment.pk, user.id), assignment.deadline))
        outcomes = []
        for puzzle in puzzles[assignment]:
            name = assignment.name_for(puzzle.name, user.id)
            result = results.get((puzzle.game, user.id, name))
            outcomes.append(_outcome(puzzle, result, deadline) if result else Outcome(puzzle, name, puzzle.par))
        return Progress(assignment, user, outcomes, deadline)

    return [[progress(each, user) for each in assignments] for user in users]


def _by_game(assignments: Sequence[Assignment]) -> dict[str, list[Assignment]]:
    games = {each.game for each in assignments}
    return {game: [each for each in assignments if each.game == game] for game in games}


def _set_for(users: Sequence[User], assignments: Sequence[Assignment]) -> Q:
    theirs = Q(player__in=[user.player.id for user in users])
    if len(users) * sum(len(each.puzzles) for each in assignments if each.per_member) > MAX_NAMES:
        return theirs & _set_for_anybody(assignments)
    wanted = theirs & Q(puzzle__in={name for each in assignments if not each.per_member for name in each.puzzles})
    for user in users:
        if own := {each.name_for(name, user.pk) for each in assignments if each.per_member for name in each.puzzles}:
            wanted |= Q(player=user.player.id, puzzle__in=own)
    return wanted


def _set_for_anybody(assignments: Sequence[Assignment]) -> Q:
    wanted = Q(puzzle__in={name for each in assignments if not each.per_member for name in each.puzzles})
    # Where each member has their own puzzles, the names are too many to list. They differ only in the seed.
    for kind in {each.puzzles[0].rpartition("-")[0] for each in assignments if each.per_member}:
        wanted |= Q(puzzle__startswith=f"{kind}-")
    return wanted


def _outcome(puzzle: SetPuzzle, result: Result, deadline: datetime) -> Outcome:
    best, first = result.best_finish_from_start, result.first_finished_from_start
    return Outcome(
        puzzle,
        result.puzzle,
        par=puzzle.par or result.par,
        stars=best.stars if best else 0,
        presses=best.presses if best else None,
        helped=result.helped,
        first_finished=first,
        late=first is not None and first >= deadline,
        from_link=result.stars > 0 and best is None,
        touched=result.touched,
    )


def count_finishers(assignments: Sequence[Assignment], members: MembershipQuerySet) -> dict[Assignment, int]:
    """How many of these members have finished all of each assignment. It reads hardly any finishes."""
    finished: dict[tuple[str, int], set[str]] = defaultdict(set)  # by game and account
    for game, of_game in _by_game(assignments).items():
        results = GAMES[game].results.objects.filter(player__in=members.values("user__player"), stars__gt=0)
        results = results.filter(_set_for_anybody(of_game))
        for user, puzzle in results.values_list("player__user", "puzzle"):
            finished[game, user].add(puzzle)
        for result in results.filter(FIRST_FINISHED_FROM_LINK).annotate(user=F("player__user")):
            if not result.best_finish_from_start:
                finished[game, result.user].discard(result.puzzle)

    def has_finished(user: int, assignment: Assignment, puzzles: list[SetPuzzle]) -> bool:
        names = (assignment.name_for(puzzle.name, user) for puzzle in puzzles)
        return bool(puzzles) and all(name in finished[assignment.game, user] for name in names)

    users = {user for _game, user in finished}
    return {
        assignment: sum(has_finished(user, assignment, puzzles) for user in users)
        for assignment, puzzles in puzzles_of(assignments).items()
    }


def due_assignments(user: User | None, league: League | None = None) -> list[Progress]:
    """Those that are unfinished and not long overdue, the earliest due first, and then in the order set."""
    if user is None:
        return []
    since = timezone.now() - OVERDUE_SHOWN
    extended = user.extensions.filter(deadline__gt=since).values("assignment")
    assignments = Assignment.objects.set_for(user).filter(Q(deadline__gt=since) | Q(pk__in=extended))
    if league:
        assignments = assignments.filter(league=league)
    return to_do(own_progress(user, list(assignments)))


def to_do(progresses: Iterable[Progress]) -> list[Progress]:
    return sorted((each for each in progresses if each.next), key=lambda each: (each.deadline, each.assignment.pk))


def next_step(user: User, game: str, puzzle: str) -> NextStep | None:
    """The next unfinished puzzle of an assignment that holds this one, or else of another that is due."""
    holding = [
        each
        for each in Assignment.objects.set_for(user).filter(game=game)
        if any(each.name_for(name, user.pk) == puzzle for name in each.puzzles)
    ]
    progresses = own_progress(user, holding)
    current = [each for each in progresses if not each.is_long_overdue]
    if unfinished := to_do(current or progresses):
        if done := _part_of_earlier_lesson(current, unfinished[0]):
            return _step_beyond(done)
        starts = (each for each in current if any(one.name == puzzle and not one.stars for one in each.outcomes))
        return _step_within(unfinished[0], puzzle)._replace(starts=tuple(each.assignment.pk for each in starts))
    return _step_beyond(current[0]) if current else None


def _part_of_earlier_lesson(holding: Iterable[Progress], later: Progress) -> Progress | None:
    """A finished assignment whose lesson goes on, and is due before another that holds the same puzzle."""
    for done in holding:
        if not done.next and timezone.now() < done.deadline < later.deadline:
            following = next_assignment(done)
            if following and following.assignment.deadline == done.assignment.deadline:
                return done
    return None


def _step_within(progress: Progress, puzzle: str) -> NextStep:
    assignment, following = progress.assignment, _after(progress, puzzle)
    url, counts = assignment.get_absolute_url(), {"done": progress.finished, "total": len(progress.outcomes)}
    words = f"{assignment.shown_title}: " + _("%(done)s of %(total)s done") % counts
    return NextStep(following or url, _("Next") if following else _("More"), words, url, note=assignment.shown_note)


def _step_beyond(done: Progress) -> NextStep:
    url, note = done.assignment.get_absolute_url(), done.assignment.shown_note
    titles, following = {"title": done.assignment.shown_title}, next_assignment(done)
    if following is None or following.next is None:
        words = _("%(title)s: you have finished it") % titles
        return NextStep(url, _("All done"), words, url, all_done=True, note=note)
    titles["next"] = following.assignment.shown_title
    words = _("%(title)s: you have finished it. Next is %(next)s") % titles
    return NextStep(following.next.path, _("Next"), words, url, note=note)


def next_assignment(done: Progress) -> Progress | None:
    """A lesson is several assignments with one deadline. The rest of it comes before anything else that is due."""
    due = due_assignments(done.user, done.assignment.league)
    return min(due, key=lambda each: each.assignment.deadline != done.assignment.deadline, default=None)


def _after(progress: Progress, puzzle: str) -> str:
    """Those that were skipped come round again at the end. Empty if no other is left."""
    names = [outcome.name for outcome in progress.outcomes]
    place = names.index(puzzle) if puzzle in names else 0
    in_turn = progress.outcomes[place:] + progress.outcomes[:place]
    return next((each.path for each in in_turn if not each.stars and each.name != puzzle), "")
