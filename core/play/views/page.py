"""The page of a position."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from core.accounts.context_processors import site
from core.accounts.visitor import SiteRequest
from core.guards.origin import is_same_origin
from core.play.finishing import finish_run
from core.play.game import Game, Turn
from core.play.instant import allow_script_if_instant
from core.play.next_step import next_step_of
from core.play.puzzle_request import PuzzleRequest
from core.play.run import NO_CELL
from core.play.stars import FULL_STAKES
from core.play.views.context import SHARED_HOLES, finish_context, puzzle_context, turn_context
from core.stencil import render_with_holes


@allow_script_if_instant
@require_safe
def play(request: SiteRequest, game: Game[Any], name: str, position: str | None = None) -> HttpResponse:
    puzzle_request = PuzzleRequest.parse(request, game, name, position)
    if puzzle_request.overshot:
        assert puzzle_request.previous
        return redirect(puzzle_request.move_url(puzzle_request.previous) + "#game")
    response = _render_position(request, puzzle_request)
    # Back would otherwise show a page from before a hint or a finish, out of the browser's cache.
    response["Vary"] = "Cookie"
    if position:
        response["X-Robots-Tag"] = "noindex"
    return response


def render_cover(request: SiteRequest, puzzle_request: PuzzleRequest) -> HttpResponse:
    context = puzzle_context(request, puzzle_request) | puzzle_request.game.cover(puzzle_request.deal)
    context |= {"address": puzzle_request.deal.path, "stakes": FULL_STAKES, "stale": "stale" in request.GET}
    return render(request, "play/covered.html", context)


def _render_position(request: SiteRequest, puzzle_request: PuzzleRequest) -> HttpResponse:
    game, deal, run = puzzle_request.game, puzzle_request.deal, puzzle_request.run()
    if run is None:
        return render_cover(request, puzzle_request)
    context = puzzle_context(request, puzzle_request) | {key: value() for key, value in site(request).items()}
    won = deal.puzzle.is_won(run.at)
    run, ending = finish_run(request, puzzle_request, run) if won and puzzle_request.moved else (run, {})
    token = puzzle_request.token(run)
    turn = Turn(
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
    context |= turn_context(game, turn) | game.aside(turn, request)
    context["next_step"] = next_step_of(request, game, turn)
    if not puzzle_request.visitor.known and "r" in request.GET and is_same_origin(request, "Referer"):
        context |= {"cookieless": True, "warning": "Cookies are needed to count your presses and keep your stars."}
    if ending:
        context |= finish_context(request, game, turn) | ending
    if game.holes and not won and "reopened" not in context:
        return HttpResponse(render_with_holes(game.template, context, SHARED_HOLES + game.holes))
    return HttpResponse(render_to_string(game.template, context))
