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
from core.play.run import NO_CELL, Run
from core.play.seat import Seat


def button(press: Callable[[Seat, str], Run | None]) -> View:
    """A POST from one of this site's pages, by a known player, that leads to a point of a run."""

    @require_same_origin
    @require_POST
    @wraps(press)
    def view(request: SiteRequest, game: Game[Any], name: str, position: str | None = None) -> HttpResponse:
        seat = Seat.take(request, game, name, position)
        seat.visitor.check_may_write()
        try:
            return seat.redirect(press(seat, client_network(request)))
        except OUTAGE_ERRORS as error:
            raise report_outage(error, status=429) from None

    return view


@button
def hint(seat: Seat, network: str) -> Run | None:
    run = seat.run()
    if run is None or run.hint != NO_CELL or seat.deal.puzzle.is_won(run.at):
        return run
    return _counted(seat, run, network)._replace(hint=seat.game.hint(seat.deal, run.at))


@button
def solution(seat: Seat, network: str) -> Run | None:
    run = seat.run()
    if run is None or run.solution or seat.deal.puzzle.is_won(run.at):
        return run
    return _counted(seat, run, network)._replace(solution=True)


@button
def restart(seat: Seat, network: str) -> Run | None:
    if seat.deal.recorded:
        read_or_default(None, lambda: records.record_restart(seat.game, seat.deal, seat.visitor.player))
    return seat.game.admit(seat.deal, seat.visitor, seat.begin(0))


def _counted(seat: Seat, run: Run, network: str) -> Run:
    if seat.deal.recorded:
        hints = records.record_help(seat.game, seat.deal, run, seat.visitor.player, network)
    else:
        hints = min(run.hints + 1, records.MAX_HELPS)
    return run._replace(hints=hints, helped=True)
