"""From a request to a puzzle, a position and a run."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseRedirect

from core.accounts.visitor import SiteRequest, Visitor, stamp_guest_cookie
from core.play.game import Deal, Game
from core.play.records import with_stored_result
from core.play.run import MARKED, NO_CELL, Puzzle, ReplayedSteps, Run, read_steps, replay
from core.play.tokens import read_token, read_unchecked, sign_run


@dataclass(slots=True)
class PuzzleRequest:
    game: Game[Any]
    deal: Deal[Puzzle]
    visitor: Visitor
    position: int
    previous: Run | None  # the run in the request's token
    replayed: ReplayedSteps | None  # the steps from that run to this position, if there are any
    shared_marks: int = 0  # the marks in the address, if it does not continue a run

    @classmethod
    def parse(cls, request: SiteRequest, game: Game[Any], name: str, position: int) -> "PuzzleRequest":
        deal = game.deal(name, request)
        if position & ~deal.puzzle.pressable:
            raise Http404("That position presses a cell which this puzzle does not have, or which is jammed.")
        previous, replayed = _run_in_token(request, game, deal), None
        if previous and "recount" in request.GET:
            # The script asked for help and got no answer, so the cookie may have missed a stamp.
            previous = _with_stored_result(previous, game, deal, request.visitor)
            stamp_guest_cookie(request)
        if previous:
            replayed = _follow_steps(request, game, deal, previous, position)
        shared_marks = 0 if replayed else _shared_marks(request, game, deal, position)
        return cls(game, deal, request.visitor, position, previous, replayed, shared_marks)

    @property
    def moved(self) -> bool:
        return self.replayed is not None and self.replayed.moved

    @property
    def undone(self) -> int:
        return self.replayed.undone if self.replayed else NO_CELL

    @property
    def marked(self) -> int:
        return self.replayed.marked if self.replayed else NO_CELL

    @property
    def overshot(self) -> bool:
        """Whether the address has more steps after a press that wins."""
        return self.replayed is not None and self.replayed.overshot

    def run(self) -> Run | None:
        """Returns the run that this request continues or begins, or None while the puzzle is covered."""
        if self.replayed:
            run = self._brought_up_to_date(self.replayed)
        elif self.shared_marks:
            run = self._new_run(self.position)._replace(marks=self.shared_marks, from_start=False)
        else:
            run = self._new_run(self.position)
        return self._unless_covered(run)

    def run_from_start(self) -> Run | None:
        return self._unless_covered(self._new_run(0))

    def restarted_run(self) -> Run | None:
        return self._unless_covered(self.with_stored_result(Run.starting_at(0)))

    def token(self, run: Run) -> str:
        return sign_run(run, self.deal.scope, self.visitor.player_id)

    def redirect_to(self, run: Run | None) -> HttpResponse:
        if run is None:
            return HttpResponseRedirect(self.deal.path)
        path = self.game.reverse("position", self.deal, position=run.position) if run.position else self.deal.path
        return HttpResponseRedirect(f"{path}?r={self.token(run)}#game")

    def move_url(self, previous: Run) -> str:
        """Returns an address that repeats this request's steps, starting from `previous`."""
        assert self.replayed
        path = self.game.reverse("position", self.deal, position=self.replayed.run.position)
        return f"{path}?r={self.token(previous)}&m={'.'.join(self.replayed.steps)}"

    def with_stored_result(self, run: Run) -> Run:
        return _with_stored_result(run, self.game, self.deal, self.visitor)

    def _unless_covered(self, run: Run) -> Run | None:
        race = self.game.race(self.deal)
        return race.run_if_started(self.visitor.player_id, run) if race else run

    def _new_run(self, position: int) -> Run:
        return _with_stored_result(Run.starting_at(position), self.game, self.deal, self.visitor, opening=position == 0)

    def _brought_up_to_date(self, replayed: ReplayedSteps) -> Run:
        """Rereads the result if the token is older than a hint or a finish, as after Back. A finish does so itself."""
        run = replayed.run
        if run.stamp == self.visitor.stamp or self.deal.puzzle.is_won(run.position):
            return run
        # This is how the script asks for the first page after Back. Without it, the browser opens the puzzle anew.
        if run.is_untouched and not replayed.steps and self.deal.recorded:
            return self._new_run(0)
        return self.with_stored_result(run)


def _follow_steps(
    request: SiteRequest, game: Game[Any], deal: Deal[Puzzle], run: Run, position: int
) -> ReplayedSteps | None:
    return replay(
        run, read_steps(request.GET.get("m", ""), run, position), position, deal.puzzle, game.takes_marks(deal)
    )


def _shared_marks(request: SiteRequest, game: Game[Any], deal: Deal[Puzzle], position: int) -> int:
    """Returns the marks in somebody else's token, because marks travel with an address as its position does."""
    run = read_unchecked(request.GET.get("r", "")) if game.takes_marks(deal) else None
    if run is None or run.position & ~deal.puzzle.pressable:
        return 0
    # Its trail is unchecked too, and an Undo along it could leave the board.
    trail = bytes(cell for cell in run.trail if (deal.puzzle.pressable >> (cell % MARKED)) & 1)
    replayed = _follow_steps(request, game, deal, run._replace(trail=trail), position)
    return replayed.run.marks & deal.puzzle.pressable if replayed else 0


def _run_in_token(request: SiteRequest, game: Game[Any], deal: Deal[Puzzle]) -> Run | None:
    token, visitor = request.GET.get("r", ""), request.visitor
    if run := read_token(token, deal.scope, visitor.player_id):
        return run
    if visitor.former and (run := read_token(token, deal.scope, visitor.former)):
        # The run carries on from before signing in, but the stars and best are now the account's.
        return _with_stored_result(run, game, deal, visitor)
    return None


def _with_stored_result(run: Run, game: Game[Any], deal: Deal[Puzzle], visitor: Visitor, opening: bool = False) -> Run:
    if not (visitor.has_cookie and deal.recorded):
        return run
    return with_stored_result(game, deal, run, visitor.player_id, opening)._replace(stamp=visitor.stamp)
