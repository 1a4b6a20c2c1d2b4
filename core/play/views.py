"""The views that all games share, and their routes: a position's page, its buttons, and the picture for a link."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import URLPattern, path, register_converter, reverse
from django.utils.cache import patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from core.accounts.visitor import COOKIE_AGE, SiteRequest, cookie_options, page_context, stamp_guest_cookie
from core.clock import microseconds
from core.context_processors import site_names
from core.guards.exceptions import OUTAGE_ERRORS, RefusedError, report_outage
from core.guards.origin import View, allow_own_scripts, is_same_origin, require_same_origin
from core.picture import Box, raster
from core.play.context import FULL_STAKES, SHARED_HOLES, finish_context, puzzle_context, report_move, state_context
from core.play.embed import embed
from core.play.game import INSTANT_COOKIE, Game, PageState
from core.play.models import MAX_HINT_TIMES
from core.play.offline import NAMELESS, keepable, makes_no_guest
from core.play.puzzle_request import PuzzleRequest
from core.play.records import finish_run, record_help, record_restart, retry_fields
from core.play.run import NO_CELL, Run
from core.play.stencil import render_with_holes
from core.submissions.models import create_once


def play(request: SiteRequest, game: Game[Any], name: str, position: int | None = None) -> HttpResponseBase:
    view: View = _play
    if game.is_instant(request):
        view = allow_own_scripts(view)
    return view(request, game, name, position)


@require_safe
def _play(request: SiteRequest, game: Game[Any], name: str, position: int | None) -> HttpResponse:
    arrived = microseconds()
    try:
        response = _render_position(PuzzleRequest(request, game, name, position or 0))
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


def _render_position(asked: PuzzleRequest) -> HttpResponse:
    request, game, deal, replayed = asked.request, asked.game, asked.deal, asked.replayed
    if replayed and replayed.overshot:
        return HttpResponseRedirect(asked.move_url() + "#game")
    run = asked.run()
    if run is None:
        return render_cover(asked)
    won = deal.puzzle.is_won(run.position)
    run, ending = finish_run(asked, run) if won and asked.moved else (run, {})
    state = asked.page_state(run)
    context = _page_context(asked, state)
    report_move(asked, state, context["next_step"])
    if not asked.visitor.has_cookie and "r" in request.GET and is_same_origin(request, "Referer"):
        context |= {"cookieless": True, "warning": _("Cookies are needed to count your presses and keep your stars.")}
    if ending:
        context |= finish_context(request, game, state) | ending
    if not won and "reopened" not in context:
        return HttpResponse(render_with_holes(game.template, context, SHARED_HOLES + game.holes))
    return HttpResponse(render_to_string(game.template, context))


def _page_context(asked: PuzzleRequest, state: PageState[Any]) -> dict[str, Any]:
    context = {key: value() for key, value in page_context(asked.request).items()} | site_names()
    context |= puzzle_context(asked) | state_context(asked.request, asked.game, state)
    if asked.race:
        context |= asked.race.page_context(state, asked.request)
    return context


@require_safe
@allow_own_scripts
@makes_no_guest
def offline_copy(request: SiteRequest, game: Game[Any], name: str) -> HttpResponse:
    """Serves the puzzle's first page for the service worker to keep, with no name, homework or running clock on it."""
    asked = PuzzleRequest(request, game, name, 0)
    run = asked.unless_covered(asked.with_stored_result(Run.starting_at(0)))
    is_future = asked.race is not None and not asked.deal.recorded
    if run is None or is_future or not (game.is_instant(request) and asked.visitor.has_cookie):
        raise Http404(_("This puzzle cannot be kept for play with no connection."))
    state = PageState(asked.deal, run, asked.visitor, asked.token(run), won=False, moved=False)
    context = _page_context(asked, state) | NAMELESS
    context |= {"is_copy": True, "next_step": None, "time": "–", "race_time": "–"}
    return keepable(HttpResponse(render_to_string(game.template, context)), asked.visitor)


def render_cover(asked: PuzzleRequest) -> HttpResponse:
    assert asked.race  # nothing else is ever covered
    context = puzzle_context(asked) | asked.race.cover_context(asked.request)
    context |= {"address": asked.deal.path, "stakes": FULL_STAKES, "stale": "stale" in asked.request.GET}
    show = allow_own_scripts(render) if context["instant"] else render
    return cast(HttpResponse, show(asked.request, "play/covered.html", context))


def button_view(press: Callable[[PuzzleRequest], Run | str | None]) -> View:
    """Makes a POST view of a function that returns the run, or the address, to redirect to."""

    @require_same_origin
    @require_POST
    @wraps(press)
    def view(request: SiteRequest, game: Game[Any], name: str, position: int = 0) -> HttpResponse:
        asked = PuzzleRequest(request, game, name, position)
        asked.visitor.check_has_cookie()
        target = press(asked)
        return HttpResponseRedirect(target if isinstance(target, str) else asked.url_of(target))

    return view


@button_view
def hint(asked: PuzzleRequest) -> Run | None:
    game, deal, run = asked.game, asked.deal, asked.run()
    if run is None or deal.puzzle.is_won(run.position):
        return run
    # Otherwise a tap on the hinted cell would mark it.
    run = run._replace(marking=False)
    # A hint to press stands until it is followed. One to leave has made its mark, so there is a next.
    if run.hint != NO_CELL and not game.explain_hint(deal, run).leave:
        return run
    return game.give_hint(deal, _count_help(asked, run))


@button_view
def solution(asked: PuzzleRequest) -> Run | None:
    run = asked.run()
    if run is None or run.solution or asked.deal.puzzle.is_won(run.position):
        return run
    return _count_help(asked, run)._replace(solution=True)


@button_view
def compare(asked: PuzzleRequest) -> Run | str | None:
    """Counts the par set as help, and then repeats the finishing move in the query so that the page shows it."""
    run = asked.run()
    if not (run and asked.moved and asked.deal.puzzle.is_won(run.position)):
        return run
    if not run.solution:
        _count_help(asked, run)
    return asked.move_url(solution=True) + "#comparison"


@button_view
def restart(asked: PuzzleRequest) -> Run | None:
    if asked.deal.recorded:
        record_restart(asked)
    return asked.unless_covered(asked.with_stored_result(Run.starting_at(0)))


def _count_help(asked: PuzzleRequest, run: Run) -> Run:
    if not asked.deal.recorded:
        return run._replace(hints=min(run.hints + 1, MAX_HINT_TIMES), helped=True)
    result = create_once(asked.request, asked.game.results, partial(record_help, asked, run))
    if not result.hints_in(run):  # the same button began a new run, as after Restart and Back, so it is no second tap
        result = record_help(asked, run)
    stamp_guest_cookie(asked.request)
    return run._replace(hints=result.hints_in(run), helped=True)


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


@require_same_origin
@require_POST
def switch(request: SiteRequest) -> HttpResponse:
    """Turns instant moves on or off."""
    request.visitor.check_has_cookie()
    on = request.POST.get("on", "")
    if on not in ("1", "0"):
        raise RefusedError(400, _("On or off?"), _("The field “on” has to be 1 or 0."))
    return save_preference(request, INSTANT_COOKIE, on)


def save_preference(request: HttpRequest, cookie: str, value: str) -> HttpResponse:
    """Sets the cookie, and redirects to the form's `next` if that is on this site, or else to the home page."""
    next_url = request.POST.get("next", "")
    if not url_has_allowed_host_and_scheme(next_url, request.get_host()):
        next_url = reverse("pages:home")
    response = HttpResponseRedirect(next_url)
    response.set_cookie(cookie, value, **cookie_options(COOKIE_AGE))
    return response


class PositionConverter:
    """A position in an address: hexadecimal, with cell 0 in the lowest bit."""

    regex = "[0-9a-fA-F]+"

    def to_python(self, value: str) -> int:
        return int(value, 16)

    def to_url(self, value: int) -> str:
        return f"{value:x}"


register_converter(PositionConverter, "hex")
POSITION = "<name>/<hex:position>"


def routes(game: Game[Any]) -> list[URLPattern]:
    """Returns a game's routes, to include under its prefix and in its namespace."""
    kwargs = {"game": game}
    patterns = [
        path(POSITION, play, kwargs, name="position"),
        path("<name>", play, kwargs, name="puzzle"),
        path(f"{POSITION}/hint", hint, kwargs, name="hint"),
        path(f"{POSITION}/restart", restart, kwargs, name="restart"),
        path(f"{POSITION}/compare", compare, kwargs, name="compare"),
        path("<name>/preview.png", preview, kwargs, name="preview"),
        path("<name>/offline", offline_copy, kwargs, name="offline"),
        path("<name>/embed", embed, kwargs, name="embed"),
    ]
    if game.offers_solution:
        patterns.append(path(f"{POSITION}/solution", solution, kwargs, name="solution"))
    return patterns
