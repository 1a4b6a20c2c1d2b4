"""From a request to a puzzle, a position and a run."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _

from core.accounts.visitor import SiteRequest, stamp_guest_cookie
from core.play.game import Deal, Game, PageState
from core.play.models import MAX_HINT_TIMES
from core.play.run import (
    MARKED,
    MAX_BEST,
    NO_CELL,
    Puzzle,
    ReplayedSteps,
    Run,
    read_token,
    read_unchecked,
    replay,
    sign_run,
)


class PuzzleRequest:
    def __init__(self, request: SiteRequest, game: Game[Any], name: str, position: int) -> None:
        self.request, self.visitor, self.game, self.position = request, request.visitor, game, position
        self.deal: Deal[Puzzle] = game.deal(name, request)
        self.race = game.race(self.deal)
        if position & ~self.deal.puzzle.pressable:
            raise Http404(_("That position presses a cell which this puzzle does not have, or which is jammed."))
        self.previous = self._run_in_token()
        if self.previous and "recount" in request.GET:
            # The script asked for help and got no answer, so the cookie may have missed a stamp.
            self.previous = self.with_stored_result(self.previous)
            stamp_guest_cookie(request)
        self.replayed = self._follow_steps(self.previous) if self.previous else None
        self.moved = self.replayed is not None and self.replayed.moved

    def run(self) -> Run | None:
        """Returns the run that this request continues or begins, or None while the puzzle is covered."""
        if self.replayed:
            return self.unless_covered(self._brought_up_to_date(self.replayed))
        run = self.new_run(self.position)
        if marks := self._shared_marks():
            run = run._replace(marks=marks, from_start=False)
        return self.unless_covered(run)

    def new_run(self, position: int) -> Run:
        return self.with_stored_result(Run.starting_at(position), opening=position == 0)

    def unless_covered(self, run: Run) -> Run | None:
        return self.race.run_if_started(self.visitor.player_id, run) if self.race else run

    def with_stored_result(self, run: Run, opening: bool = False) -> Run:
        """The run, showing the hints that its finish would be judged by, and the stars and best so far.

        Back to a puzzle's first page looks just like `opening` it, so opening it leaves its hints counted.
        """
        if not (self.visitor.has_cookie and self.deal.recorded):
            return run
        player = self.visitor.player_id
        result = self.game.result(self.deal, player)
        run = run._replace(best=min(self.game.best(self.deal, player, result), MAX_BEST), stamp=self.visitor.stamp)
        if result is None:
            return run
        if opening:
            run = run._replace(earlier_hints=min(result.open_hints, MAX_HINT_TIMES))
        run = run._replace(stars=result.stars, helped=result.helped, hints=result.hints_in(run))
        return self.race.refreshed(player, run) if self.race else run

    def page_state(self, run: Run, embedded: bool = False) -> PageState[Any]:
        return PageState(
            self.deal,
            run,
            self.visitor,
            self.token(run),
            won=self.deal.puzzle.is_won(run.position),
            moved=self.moved,
            undone=self.replayed.undone if self.replayed else NO_CELL,
            marked=self.replayed.marked if self.replayed else NO_CELL,
            hint=None if run.hint == NO_CELL else self.game.explain_hint(self.deal, run),
            embedded=embedded,
        )

    def token(self, run: Run) -> str:
        return sign_run(run, self.deal.scope, self.visitor.player_id)

    def url_of(self, run: Run | None) -> str:
        """With no run, it is the address of the cover."""
        if run is None:
            return self.deal.path
        path = self.game.reverse("position", self.deal, position=run.position) if run.position else self.deal.path
        return f"{path}?r={self.token(run)}#game"

    def move_url(self, **changes: Any) -> str:
        """Returns an address that repeats this request's steps, with these changes to the run that they start from."""
        assert self.previous
        assert self.replayed
        path = self.game.reverse("position", self.deal, position=self.replayed.run.position)
        return f"{path}?r={self.token(self.previous._replace(**changes))}&m={'.'.join(self.replayed.steps)}"

    def _run_in_token(self) -> Run | None:
        token = self.request.GET.get("r", "")
        if run := read_token(token, self.deal.scope, self.visitor.player_id):
            return run
        if self.visitor.former and (run := read_token(token, self.deal.scope, self.visitor.former)):
            # The run carries on from before signing in, but the stars and best are now the account's.
            return self.with_stored_result(run)
        return None

    def _follow_steps(self, run: Run) -> ReplayedSteps | None:
        steps = self.request.GET.get("m", "")
        return replay(run, steps, self.position, self.deal.puzzle, self.game.takes_marks(self.deal))

    def _brought_up_to_date(self, replayed: ReplayedSteps) -> Run:
        """Rereads the result if the token is older than a hint or a finish, as after Back. A finish does so itself."""
        run = replayed.run
        if run.stamp == self.visitor.stamp or self.deal.puzzle.is_won(run.position):
            return run
        # This is how the script asks for the first page after Back. Without it, the browser opens the puzzle anew.
        if run.is_untouched and not replayed.steps and self.deal.recorded:
            return self.new_run(0)
        return self.with_stored_result(run)

    def _shared_marks(self) -> int:
        """Returns the marks in somebody else's token, because marks travel with an address as its position does."""
        pressable = self.deal.puzzle.pressable
        run = read_unchecked(self.request.GET.get("r", "")) if self.game.takes_marks(self.deal) else None
        if run is None or run.position & ~pressable:
            return 0
        # Its trail is unchecked too, and an Undo along it could leave the board.
        trail = bytes(cell for cell in run.trail if (pressable >> (cell % MARKED)) & 1)
        replayed = self._follow_steps(run._replace(trail=trail))
        return replayed.run.marks & pressable if replayed else 0
