"""Hint, solution, restart, and the comparison with par."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from core.accounts.visitor import SiteRequest, stamp_guest_cookie
from core.guards.decorators import View, require_same_origin
from core.guards.exceptions import OUTAGE_ERRORS, report_outage
from core.guards.outage import optional_write
from core.guards.ratelimits import client_network
from core.play import records
from core.play.game import Game
from core.play.models import MAX_HELPS
from core.play.puzzle_request import PuzzleRequest
from core.play.run import NO_CELL, Run


def button_view(press: Callable[[PuzzleRequest, SiteRequest], Run | str | None]) -> View:
    """Makes a POST view of a function that returns the run, or the address, to redirect to."""

    @require_same_origin
    @require_POST
    @wraps(press)
    def view(request: SiteRequest, game: Game[Any], name: str, position: str | None = None) -> HttpResponse:
        puzzle_request = PuzzleRequest.parse(request, game, name, position)
        puzzle_request.visitor.check_has_cookie()
        try:
            target = press(puzzle_request, request)
        except OUTAGE_ERRORS as error:
            raise report_outage(error, status=429) from None
        return HttpResponseRedirect(target) if isinstance(target, str) else puzzle_request.redirect_to(target)

    return view


@button_view
def hint(puzzle_request: PuzzleRequest, request: SiteRequest) -> Run | None:
    game, deal, run = puzzle_request.game, puzzle_request.deal, puzzle_request.run()
    if run is None or deal.puzzle.is_won(run.at):
        return run
    # Otherwise a tap on the hinted cell would mark it.
    run = run._replace(marking=False)
    # A hint to press stands until it is followed. One to leave has made its mark, so there is a next.
    if run.hint != NO_CELL and not game.explain_hint(deal, run).leave:
        return run
    return game.give_hint(deal, _count_help(puzzle_request, run, request))


@button_view
def solution(puzzle_request: PuzzleRequest, request: SiteRequest) -> Run | None:
    run = puzzle_request.run()
    if run is None or run.solution or puzzle_request.deal.puzzle.is_won(run.at):
        return run
    return _count_help(puzzle_request, run, request)._replace(solution=True)


@button_view
def compare(puzzle_request: PuzzleRequest, request: SiteRequest) -> Run | str | None:
    """Counts the par set as help, and then repeats the finishing move in the query so that the page shows it."""
    run, previous = puzzle_request.run(), puzzle_request.previous
    if not (run and previous and puzzle_request.moved and puzzle_request.deal.puzzle.is_won(run.at)):
        return run
    if not run.solution:
        _count_help(puzzle_request, run, request)
    return puzzle_request.move_url(previous._replace(solution=True)) + "#comparison"


@button_view
def restart(puzzle_request: PuzzleRequest, request: SiteRequest) -> Run | None:
    game, deal, player = puzzle_request.game, puzzle_request.deal, puzzle_request.visitor.player
    if deal.recorded and not puzzle_request.visitor.session_error:
        with optional_write():
            records.record_restart(game, deal, player)
    return puzzle_request.restarted_run()


def _count_help(puzzle_request: PuzzleRequest, run: Run, request: SiteRequest) -> Run:
    game, deal, visitor = puzzle_request.game, puzzle_request.deal, puzzle_request.visitor
    if deal.recorded:
        visitor.check_may_write(status=429)
        hints = records.record_help(game, deal, run, visitor, client_network(request))
        stamp_guest_cookie(request)
    else:
        hints = min(run.hints + 1, MAX_HELPS)
    return run._replace(hints=hints, helped=True)
