"""The page of a position, and the finish."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from core.accounts.context_processors import sign_in_link
from core.accounts.visitor import SiteRequest, renew_guest_cookie
from core.guards.exceptions import RefusedError
from core.guards.origin import is_prefetch, is_same_origin, site_root
from core.guards.outage import OUTAGE_ERRORS, read_or_default, report_outage
from core.guards.ratelimits import client_network
from core.picture import Box, raster
from core.play import records
from core.play.game import Game, Turn
from core.play.puzzle_request import PuzzleRequest
from core.play.run import Run
from core.play.stars import judge_finish, next_star_advice
from core.play.stencil import stencilled
from core.play.tokens import MAX_BEST


class CoveredError(RefusedError):
    """For any other address that would show a covered puzzle. A page gets the cover; a file, the cover and a 403."""

    def __init__(self, request: SiteRequest, asked: PuzzleRequest) -> None:
        super().__init__(403 if "." in request.path else 200, "Covered", "Press Start to see this puzzle.")
        self.request, self.asked = request, asked

    def response(self) -> HttpResponse:
        return self.apply_to(_covered(self.request, self.asked))


@require_safe
def play(request: SiteRequest, game: Game[Any], name: str, position: str | None = None) -> HttpResponse:
    asked = PuzzleRequest.parse(request, game, name, position)
    run, deal = asked.run(), asked.deal
    if run is None:
        return _covered(request, asked)
    page = _frame(request, asked)
    won = deal.puzzle.is_won(run.at)
    if won and asked.moved:
        run, ending = _finish(request, asked, run)
        page |= ending
    elif won and not asked.visitor.known:
        page["cookieless"] = "r" in request.GET and is_same_origin(request, "Referer")
    turn = Turn(deal, run, asked.visitor, asked.token(run), won, asked.moved)
    page |= _figures(turn) | game.context(turn) | game.aside(turn, request)
    # No request, so no context processors: nothing on this page may load a session that the visitor lacks.
    response = HttpResponse((render_to_string if won else stencilled)(game.template, page))
    if position:
        response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
def preview(request: SiteRequest, game: Game[Any], name: str) -> HttpResponse:
    """What a link unfurls with: the start, never a position."""
    deal = game.deal(name, request)
    stage = game.poster(deal)
    picture = raster.png(stage.shapes(deal.puzzle.lit(0)), Box(0, 0, stage.width, stage.height))
    response = HttpResponse(picture, content_type="image/png")
    if deal.recorded:
        patch_cache_control(response, public=True, max_age=3600)
    return response


def _frame(request: SiteRequest, asked: PuzzleRequest) -> dict[str, Any]:
    user = asked.visitor.user
    return {
        "game": asked.game,
        "deal": asked.deal,
        "player_name": user.username if user else "",
        "sign_in": sign_in_link(request),
        "root": site_root(request),
        "noindex": request.path != asked.deal.path,
    }


def _figures(turn: Turn[Any]) -> dict[str, Any]:
    """What changes from move to move is text, so that one stencil serves them all."""
    run = turn.run
    return {
        "won": turn.won,
        "stars": run.stars,
        "presses": str(run.presses),
        "hints": str(run.hints),
        "token": turn.token,
        "here": f"{turn.deal.path}/{run.at:x}",
    }


def _covered(request: SiteRequest, asked: PuzzleRequest) -> HttpResponse:
    return render(request, "play/covered.html", _frame(request, asked) | asked.game.cover(asked.deal))


def _finish(request: SiteRequest, asked: PuzzleRequest, run: Run) -> tuple[Run, dict[str, Any]]:
    if is_prefetch(request):
        # Were this page kept and shown on the click, the finish would never be written.
        raise RefusedError(409, "Not yet", "A finishing move cannot be fetched ahead of time. Follow the link.")
    game, deal, visitor = asked.game, asked.deal, asked.visitor
    if request.method != "GET" or not is_same_origin(request, "Referer"):
        return run, {}
    finish = judge_finish(run, deal.puzzle.par, run.hints, run.helped)
    if not deal.recorded:
        return run, {"finish": finish}
    try:
        visitor.check_may_write()
        finish, result = records.record_finish(game, deal, run, visitor.player, client_network(request))
    except RefusedError as refusal:
        return run, {"finish": finish, "unsaved": refusal.reason}
    except OUTAGE_ERRORS as error:
        return run, {"finish": finish, "unsaved": report_outage(error).reason}
    renew_guest_cookie(request)
    best = min(read_or_default(run.best, lambda: game.best(deal, visitor.player, result)), MAX_BEST)
    ending = {
        "finish": finish,
        "is_best": finish.presses == best,
        "saved": True,
        "advice": next_star_advice(finish, run, deal.puzzle.par),
    }
    return run._replace(stars=result.stars, hints=finish.hints, best=best), ending
