"""From a request to a puzzle, a position and a run."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseRedirect

from core.accounts.visitor import SiteRequest, Visitor
from core.guards.outage import read_quickly
from core.play.game import Deal, Game, Puzzle
from core.play.records import get_result
from core.play.run import Run
from core.play.tokens import MAX_BEST, read_token, sign_run


@dataclass(slots=True)
class PuzzleRequest:
    game: Game[Any]
    deal: Deal[Puzzle]
    visitor: Visitor
    at: int
    previous: Run | None  # the run in the request's token, if it leads here

    @classmethod
    def parse(cls, request: SiteRequest, game: Game[Any], name: str, position: str | None) -> "PuzzleRequest":
        deal = game.deal(name, request)
        at = int(position or "0", 16)
        if at & ~deal.puzzle.pressable:
            raise Http404("That position presses a cell which this puzzle does not have, or which is jammed.")
        previous = _run_in_token(request, game, deal)
        if previous and not _leads_to(previous, at, deal.puzzle):
            previous = None
        return cls(game, deal, request.visitor, at, previous)

    @property
    def moved(self) -> bool:
        return self.previous is not None and self.previous.at != self.at

    def run(self) -> Run | None:
        """None while the puzzle is covered."""
        run = self.previous.continued_to(self.at) if self.previous else None
        return self.game.admit(self.deal, self.visitor, run or self._new_run(self.at))

    def run_from_start(self) -> Run | None:
        return self.game.admit(self.deal, self.visitor, self._new_run(0))

    def token(self, run: Run) -> str:
        return sign_run(run, self.deal.scope, self.visitor.player)

    def redirect_to(self, run: Run | None) -> HttpResponse:
        if run is None:
            return HttpResponseRedirect(self.deal.path)
        path = self.game.reverse("position", self.deal, position=run.at) if run.at else self.deal.path
        return HttpResponseRedirect(f"{path}?r={self.token(run)}#game")

    def _new_run(self, at: int) -> Run:
        return _with_stored_result(Run.starting_at(at), self.game, self.deal, self.visitor)


def _run_in_token(request: SiteRequest, game: Game[Any], deal: Deal[Puzzle]) -> Run | None:
    token, visitor = request.GET.get("r", ""), request.visitor
    if run := read_token(token, deal.scope, visitor.player):
        return run
    if visitor.former and (run := read_token(token, deal.scope, visitor.former)):
        # The run carries on from before signing in, but the stars and best are now the account's.
        return _with_stored_result(run, game, deal, visitor)
    return None


def _leads_to(run: Run, at: int, puzzle: Puzzle) -> bool:
    """A reload does, and so does one press, except from a won position: that has no moves."""
    return run.at == at or (run.continued_to(at) is not None and not puzzle.is_won(run.at))


def _with_stored_result(run: Run, game: Game[Any], deal: Deal[Puzzle], visitor: Visitor) -> Run:
    def read() -> Run:
        result = get_result(game, deal, visitor.player)
        best = min(game.best(deal, visitor.player, result), MAX_BEST)
        if result is None:
            return run._replace(best=best)
        return run._replace(best=best, stars=result.stars, helped=result.helped)

    return read_quickly(run, read) if visitor.known and deal.recorded else run
