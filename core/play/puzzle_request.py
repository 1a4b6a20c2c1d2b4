"""From a request to a puzzle, a position and a run."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseRedirect

from core.accounts.visitor import SiteRequest, Visitor, stamp_guest_cookie
from core.play.game import Deal, Game
from core.play.records import with_stored_result
from core.play.run import MARKED, NO_CELL, Arrival, Puzzle, Run, read_steps, replay
from core.play.tokens import read_token, read_unchecked, sign_run


@dataclass(slots=True)
class PuzzleRequest:
    game: Game[Any]
    deal: Deal[Puzzle]
    visitor: Visitor
    at: int
    previous: Run | None  # the run in the request's token
    arrival: Arrival | None  # the steps from that run to this position, if there are any
    shared_marks: int = 0  # the marks in the address, if it does not continue a run

    @classmethod
    def parse(cls, request: SiteRequest, game: Game[Any], name: str, position: int | None) -> "PuzzleRequest":
        deal = game.deal(name, request)
        at = position or 0
        if at & ~deal.puzzle.pressable:
            raise Http404("That position presses a cell which this puzzle does not have, or which is jammed.")
        previous, arrival = _run_in_token(request, game, deal), None
        if previous and "recount" in request.GET:
            # The script asked for help and got no answer, so the cookie may have missed a stamp.
            previous = _with_stored_result(previous, game, deal, request.visitor)
            stamp_guest_cookie(request)
        if previous:
            arrival = _follow_steps(request, game, deal, previous, at)
        shared_marks = 0 if arrival else _shared_marks(request, game, deal, at)
        return cls(game, deal, request.visitor, at, previous, arrival, shared_marks)

    @property
    def moved(self) -> bool:
        return self.arrival is not None and self.arrival.moved

    @property
    def undone(self) -> int:
        return self.arrival.undone if self.arrival else NO_CELL

    @property
    def marked(self) -> int:
        return self.arrival.marked if self.arrival else NO_CELL

    @property
    def overshot(self) -> bool:
        """Whether the address has more steps after a press that wins."""
        return self.arrival is not None and self.arrival.overshot

    def run(self) -> Run | None:
        """Returns the run that this request continues or begins, or None while the puzzle is covered."""
        if self.arrival:
            run = self._brought_up_to_date(self.arrival)
        elif self.shared_marks:
            run = self._new_run(self.at)._replace(marks=self.shared_marks, whole=False)
        else:
            run = self._new_run(self.at)
        return self._unless_covered(run)

    def run_from_start(self) -> Run | None:
        return self._unless_covered(self._new_run(0))

    def restarted_run(self) -> Run | None:
        return self._unless_covered(self.with_stored_result(Run.starting_at(0)))

    def token(self, run: Run) -> str:
        return sign_run(run, self.deal.scope, self.visitor.player)

    def redirect_to(self, run: Run | None) -> HttpResponse:
        if run is None:
            return HttpResponseRedirect(self.deal.path)
        path = self.game.reverse("position", self.deal, position=run.at) if run.at else self.deal.path
        return HttpResponseRedirect(f"{path}?r={self.token(run)}#game")

    def move_url(self, previous: Run) -> str:
        """Returns an address that repeats this request's steps, starting from `previous`."""
        assert self.arrival
        path = self.game.reverse("position", self.deal, position=self.arrival.run.at)
        return f"{path}?r={self.token(previous)}&m={'.'.join(self.arrival.steps)}"

    def with_stored_result(self, run: Run) -> Run:
        return _with_stored_result(run, self.game, self.deal, self.visitor)

    def _unless_covered(self, run: Run) -> Run | None:
        race = self.game.race(self.deal)
        return race.run_if_started(self.visitor.player, run) if race else run

    def _new_run(self, at: int) -> Run:
        return _with_stored_result(Run.starting_at(at), self.game, self.deal, self.visitor, opening=at == 0)

    def _brought_up_to_date(self, arrival: Arrival) -> Run:
        """Rereads the result if the token is older than a hint or a finish, as after Back. A finish does so itself."""
        run = arrival.run
        if run.stamp == self.visitor.stamp or self.deal.puzzle.is_won(run.at):
            return run
        # This is how the script asks for the first page after Back. Without it, the browser opens the puzzle anew.
        if run.is_untouched and not arrival.steps and self.deal.recorded:
            return self._new_run(0)
        return self.with_stored_result(run)


def _follow_steps(request: SiteRequest, game: Game[Any], deal: Deal[Puzzle], run: Run, at: int) -> Arrival | None:
    return replay(run, read_steps(request.GET.get("m", ""), run, at), at, deal.puzzle, game.takes_marks(deal))


def _shared_marks(request: SiteRequest, game: Game[Any], deal: Deal[Puzzle], at: int) -> int:
    """Returns the marks in somebody else's token, because marks travel with an address as its position does."""
    run = read_unchecked(request.GET.get("r", "")) if game.takes_marks(deal) else None
    if run is None or run.at & ~deal.puzzle.pressable:
        return 0
    # Its trail is unchecked too, and an Undo along it could leave the board.
    trail = bytes(cell for cell in run.trail if (deal.puzzle.pressable >> (cell % MARKED)) & 1)
    arrival = _follow_steps(request, game, deal, run._replace(trail=trail), at)
    return arrival.run.marks & deal.puzzle.pressable if arrival else 0


def _run_in_token(request: SiteRequest, game: Game[Any], deal: Deal[Puzzle]) -> Run | None:
    token, visitor = request.GET.get("r", ""), request.visitor
    if run := read_token(token, deal.scope, visitor.player):
        return run
    if visitor.former and (run := read_token(token, deal.scope, visitor.former)):
        # The run carries on from before signing in, but the stars and best are now the account's.
        return _with_stored_result(run, game, deal, visitor)
    return None


def _with_stored_result(run: Run, game: Game[Any], deal: Deal[Puzzle], visitor: Visitor, opening: bool = False) -> Run:
    if not (visitor.known and deal.recorded):
        return run
    return with_stored_result(game, deal, run, visitor.player, opening)._replace(stamp=visitor.stamp)
