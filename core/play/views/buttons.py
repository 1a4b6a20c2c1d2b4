"""Hint, solution and restart."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from core.accounts.visitor import SiteRequest
from core.guards.decorators import View, require_same_origin
from core.guards.outage import OUTAGE_ERRORS, read_or_default, report_outage
from core.guards.ratelimits import client_network
from core.play import records
from core.play.game import Game
from core.play.puzzle_request import PuzzleRequest
from core.play.run import NO_CELL, Run


def button_view(press: Callable[[PuzzleRequest, str], Run | None]) -> View:
    """A POST from one of this site's pages, by a known player, that leads to a point of a run."""

    @require_same_origin
    @require_POST
    @wraps(press)
    def view(request: SiteRequest, game: Game[Any], name: str, at: int = 0) -> HttpResponse:
        asked = PuzzleRequest.parse(request, game, name, at)
        asked.visitor.check_may_write()
        try:
            return asked.redirect_to(press(asked, client_network(request)))
        except OUTAGE_ERRORS as error:
            raise report_outage(error, status=429) from None

    return view


@button_view
def hint(asked: PuzzleRequest, network: str) -> Run | None:
    run = asked.run()
    if run is None or run.hint != NO_CELL or asked.deal.puzzle.is_won(run.at):
        return run
    return _count_help(asked, run, network)._replace(hint=asked.game.hint(asked.deal, run.at))


@button_view
def solution(asked: PuzzleRequest, network: str) -> Run | None:
    run = asked.run()
    if run is None or run.solution or asked.deal.puzzle.is_won(run.at):
        return run
    return _count_help(asked, run, network)._replace(solution=True)


@button_view
def restart(asked: PuzzleRequest, network: str) -> Run | None:
    if asked.deal.recorded:
        read_or_default(None, lambda: records.record_restart(asked.game, asked.deal, asked.visitor.player))
    return asked.run_from_start()


def _count_help(asked: PuzzleRequest, run: Run, network: str) -> Run:
    if asked.deal.recorded:
        hints = records.record_help(asked.game, asked.deal, run, asked.visitor.player, network)
    else:
        hints = min(run.hints + 1, records.MAX_HELPS)
    return run._replace(hints=hints, helped=True)
