"""The page of a position."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from core.accounts.context_processors import site
from core.accounts.visitor import SiteRequest
from core.guards.origin import is_same_origin
from core.play.finishing import finish_run
from core.play.game import Game, Turn
from core.play.puzzle_request import PuzzleRequest
from core.stencil import render_with_holes

_SHARED_HOLES = (
    "player_name",
    "sign_in",
    "presses",
    "hints",
    "token",
    "here",
    "hint_url",
    "solution_url",
    "restart_url",
    "album_url",
)


@require_safe
def play(request: SiteRequest, game: Game[Any], name: str, at: int | None = None) -> HttpResponse:
    asked = PuzzleRequest.parse(request, game, name, at or 0)
    run, deal = asked.run(), asked.deal
    if run is None:
        return render_cover(request, asked)
    context = _puzzle_context(request, asked) | {key: value() for key, value in site(request).items()}
    won = deal.puzzle.is_won(run.at)
    if won and asked.moved:
        run, ending = finish_run(request, asked, run)
        context |= ending
    elif won and not asked.visitor.known:
        context["cookieless"] = "r" in request.GET and is_same_origin(request, "Referer")
    turn = Turn(deal, run, asked.visitor, asked.token(run), won, asked.moved)
    context |= _run_context(game, turn) | game.context(turn) | game.aside(turn, request)
    if game.holes and not won:
        response = HttpResponse(render_with_holes(game.template, context, _SHARED_HOLES + game.holes))
    else:
        response = HttpResponse(render_to_string(game.template, context))
    if at is not None:
        response["X-Robots-Tag"] = "noindex"
    return response


def render_cover(request: SiteRequest, asked: PuzzleRequest) -> HttpResponse:
    return render(request, "play/covered.html", _puzzle_context(request, asked) | asked.game.cover(asked.deal))


def _puzzle_context(request: SiteRequest, asked: PuzzleRequest) -> dict[str, Any]:
    return {"game": asked.game, "deal": asked.deal, "noindex": request.path != asked.deal.path}


def _run_context(game: Game[Any], turn: Turn[Any]) -> dict[str, Any]:
    """Games' own templates use these names, so they stay."""
    deal, run = turn.deal, turn.run
    return {
        "won": turn.won,
        "stars": run.stars,
        "presses": run.presses,
        "hints": run.hints,
        "token": turn.token,
        "here": f"{deal.path}/{run.at:x}",
        "hint_url": game.reverse("hint", deal, at=run.at),
        "solution_url": game.reverse("solution", deal, at=run.at) if game.offers_solution else "",
        "restart_url": game.reverse("restart", deal, at=run.at),
        "album_url": game.reverse("album", deal, at=run.at),
    }
