"""The views that all games share: a position's page, its buttons, and the picture for a shared link."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from core.accounts.context_processors import site
from core.accounts.visitor import SiteRequest, stamp_guest_cookie
from core.clock import microseconds
from core.guards.exceptions import OUTAGE_ERRORS, report_outage
from core.guards.origin import View, is_same_origin, require_same_origin
from core.guards.ratelimits import client_network
from core.picture import Box, raster
from core.play import records
from core.play.context import FULL_STAKES, SHARED_HOLES, finish_context, next_step_of, puzzle_context, state_context
from core.play.finishing import finish_run, retry_fields
from core.play.game import Game, PageState
from core.play.models import MAX_HINT_TIMES
from core.play.preferences import allow_script_if_instant
from core.play.puzzle_request import PuzzleRequest
from core.play.run import NO_CELL, Run
from core.play.stencil import render_with_holes
from core.submissions.forms import create_once


@allow_script_if_instant
@require_safe
def play(request: SiteRequest, game: Game[Any], name: str, position: int | None = None) -> HttpResponse:
    arrived = microseconds()
    try:
        response = _render_position(request, PuzzleRequest.parse(request, game, name, position or 0))
    except OUTAGE_ERRORS as error:
        if "r" not in request.GET:
            raise
        # This move may be a finish, so the 503 page offers it again.
        refusal = report_outage(error)
        refusal.retry_url = f"{request.path}?{urlencode(retry_fields(request, arrived))}"
        raise refusal from error
    # Back would otherwise show a page from before a hint or a finish, out of the browser's cache.
    response["Vary"] = "Cookie"
    if position is not None:
        response["X-Robots-Tag"] = "noindex"
    return response


def render_cover(request: SiteRequest, puzzle_request: PuzzleRequest) -> HttpResponse:
    race = puzzle_request.game.race(puzzle_request.deal)
    assert race  # nothing else is ever covered
    context = puzzle_context(request, puzzle_request) | race.cover_context()
    context |= {"address": puzzle_request.deal.path, "stakes": FULL_STAKES, "stale": "stale" in request.GET}
    return render(request, "play/covered.html", context)


def _render_position(request: SiteRequest, puzzle_request: PuzzleRequest) -> HttpResponse:
    if puzzle_request.overshot:
        assert puzzle_request.previous
        return redirect(puzzle_request.move_url(puzzle_request.previous) + "#game")
    game, deal, run = puzzle_request.game, puzzle_request.deal, puzzle_request.run()
    if run is None:
        return render_cover(request, puzzle_request)
    context = puzzle_context(request, puzzle_request) | {key: value() for key, value in site(request).items()}
    won = deal.puzzle.is_won(run.position)
    run, ending = finish_run(request, puzzle_request, run) if won and puzzle_request.moved else (run, {})
    token = puzzle_request.token(run)
    state = PageState(
        deal,
        run,
        puzzle_request.visitor,
        token,
        won,
        moved=puzzle_request.moved,
        undone=puzzle_request.undone,
        marked=puzzle_request.marked,
        hint=None if run.hint == NO_CELL else game.explain_hint(deal, run),
    )
    context |= state_context(game, state)
    if race := game.race(deal):
        context |= race.page_context(state, request)
    context["next_step"] = next_step_of(request, game, state)
    if not puzzle_request.visitor.has_cookie and "r" in request.GET and is_same_origin(request, "Referer"):
        context |= {"cookieless": True, "warning": "Cookies are needed to count your presses and keep your stars."}
    if ending:
        context |= finish_context(request, game, state) | ending
    if not won and "reopened" not in context:
        return HttpResponse(render_with_holes(game.template, context, SHARED_HOLES + game.holes))
    return HttpResponse(render_to_string(game.template, context))


def button_view(press: Callable[[PuzzleRequest, SiteRequest], Run | str | None]) -> View:
    """Makes a POST view of a function that returns the run, or the address, to redirect to."""

    @require_same_origin
    @require_POST
    @wraps(press)
    def view(request: SiteRequest, game: Game[Any], name: str, position: int = 0) -> HttpResponse:
        puzzle_request = PuzzleRequest.parse(request, game, name, position)
        puzzle_request.visitor.check_has_cookie()
        target = press(puzzle_request, request)
        return HttpResponseRedirect(target) if isinstance(target, str) else puzzle_request.redirect_to(target)

    return view


@button_view
def hint(puzzle_request: PuzzleRequest, request: SiteRequest) -> Run | None:
    game, deal, run = puzzle_request.game, puzzle_request.deal, puzzle_request.run()
    if run is None or deal.puzzle.is_won(run.position):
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
    if run is None or run.solution or puzzle_request.deal.puzzle.is_won(run.position):
        return run
    return _count_help(puzzle_request, run, request)._replace(solution=True)


@button_view
def compare(puzzle_request: PuzzleRequest, request: SiteRequest) -> Run | str | None:
    """Counts the par set as help, and then repeats the finishing move in the query so that the page shows it."""
    run, previous = puzzle_request.run(), puzzle_request.previous
    if not (run and previous and puzzle_request.moved and puzzle_request.deal.puzzle.is_won(run.position)):
        return run
    if not run.solution:
        _count_help(puzzle_request, run, request)
    return puzzle_request.move_url(previous._replace(solution=True)) + "#comparison"


@button_view
def restart(puzzle_request: PuzzleRequest, request: SiteRequest) -> Run | None:
    game, deal, player = puzzle_request.game, puzzle_request.deal, puzzle_request.visitor.player_id
    if deal.recorded:
        records.record_restart(game, deal, player)
    return puzzle_request.restarted_run()


def _count_help(puzzle_request: PuzzleRequest, run: Run, request: SiteRequest) -> Run:
    game, deal, visitor = puzzle_request.game, puzzle_request.deal, puzzle_request.visitor
    if deal.recorded:
        record = partial(records.record_help, game, deal, run, visitor, client_network(request))
        hints = records.hints_since(create_once(request, game.results, record), run)
        stamp_guest_cookie(request)
    else:
        hints = min(run.hints + 1, MAX_HINT_TIMES)
    return run._replace(hints=hints, helped=True)


@require_safe
def preview(request: SiteRequest, game: Game[Any], name: str) -> HttpResponse:
    """Serves the picture for a shared link. It always shows the start, never a position."""
    deal = game.deal(name, request)
    race = game.race(deal)
    stage = race.preview_scene() if race else game.stage(deal)
    picture = raster.png(stage.shapes(deal.puzzle.lit(0)), Box(0, 0, stage.width, stage.height))
    response = HttpResponse(picture, content_type="image/png")
    if deal.recorded:
        patch_cache_control(response, public=True, max_age=3600)
    return response
