"""From a request to a puzzle, a position and a run."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseRedirect

from core.accounts.visitor import SiteRequest, Visitor
from core.guards.outage import read_or_default
from core.play.game import Deal, Game, Puzzle
from core.play.records import result_of
from core.play.run import MAX_BEST, Run, seal, unseal


@dataclass(slots=True)
class Seat:
    game: Game[Any]
    deal: Deal[Puzzle]
    visitor: Visitor
    at: int
    before: Run | None  # what the request's token says

    @classmethod
    def take(cls, request: SiteRequest, game: Game[Any], name: str, position: str | None = None) -> "Seat":
        deal = game.deal(name, request)
        at = int(position or "0", 16)
        if at & ~deal.puzzle.pressable:
            raise Http404("That position presses a cell which this puzzle does not have, or which is jammed.")
        visitor = request.visitor
        token = _token_in(request.META.get("QUERY_STRING", ""))
        before = unseal(token, deal.scope, visitor.player)
        if before is None and visitor.former and (before := unseal(token, deal.scope, visitor.former)):
            # The run carries on from before signing in, but the stars and best are now the account's.
            before = _remembered(game, deal, visitor, before)
        # A won position has no moves, so no link leads on from one.
        if before and (not before.reaching(at) or (before.at != at and deal.puzzle.is_won(before.at))):
            before = None
        return cls(game, deal, visitor, at, before)

    @property
    def moved(self) -> bool:
        return self.before is not None and self.before.at != self.at

    def run(self) -> Run | None:
        """None while the puzzle is covered."""
        run = self.before.reaching(self.at) if self.before else None
        return self.game.admit(self.deal, self.visitor, run or self.begin(self.at))

    def begin(self, at: int) -> Run:
        return _remembered(self.game, self.deal, self.visitor, Run.picked_up(at))

    def token(self, run: Run) -> str:
        return seal(run, self.deal.scope, self.visitor.player)

    def redirect(self, run: Run | None) -> HttpResponse:
        if run is None:
            return HttpResponseRedirect(self.deal.path)
        position = f"/{run.at:x}" if run.at else ""
        return HttpResponseRedirect(f"{self.deal.path}{position}?r={self.token(run)}#game")


def _remembered(game: Game[Any], deal: Deal[Puzzle], visitor: Visitor, run: Run) -> Run:
    def read() -> Run:
        result = result_of(game, deal, visitor.player)
        known = run._replace(best=min(game.best(deal, visitor.player, result), MAX_BEST))
        return known._replace(stars=result.stars, helped=result.helped) if result else known

    return read_or_default(run, read) if visitor.known and deal.recorded else run


def _token_in(query: str) -> str:
    # A token needs no unquoting, and a QueryDict would be a tenth of the cost of a move.
    return next((pair[2:] for pair in query.split("&") if pair.startswith("r=")), "")
