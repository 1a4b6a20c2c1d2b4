"""What play/page.html, and each game's template that extends it, is given."""

from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.utils.module_loading import import_string
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from core import gf2
from core.accounts.visitor import SiteRequest
from core.clock import microseconds
from core.guards.origin import is_click
from core.hints import Hint
from core.play.comparison import compare_with_par
from core.play.game import Game, PageState
from core.play.puzzle_request import PuzzleRequest
from core.play.run import MARK, NO_CELL, UNDO, UNMARK, Run, trail_as_steps
from core.signals import set_puzzle_played

FULL_STAKES = gettext_lazy("3 stars at par, 2 over par, 1 if you take a hint.")
# The context values that change from move to move in every game. See stencil.py.
SHARED_HOLES = (
    "player_name",
    "players",
    "sign_in",
    "presses",
    "hints",
    "stakes",
    "hint_words",
    "plain_hint",
    "position",
    "marks",
    "trail",
    "token",
    "now",
    "address",
    "page_path",
    "undo_url",
    "marking_url",
    "hint_url",
    "solution_url",
    "restart_url",
    "race_seconds",
    "race_time",
)


def puzzle_context(asked: PuzzleRequest) -> dict[str, Any]:
    return {
        "game": asked.game,
        "deal": asked.deal,
        "title": asked.deal.title,
        "page_path": asked.request.path,
        "noindex": asked.request.path != asked.deal.path,
        "instant": asked.game.is_instant(asked.request),
        "instant_switch": asked.game.script_is_optional,
    }


def state_context(request: SiteRequest, game: Game[Any], state: PageState[Any]) -> dict[str, Any]:
    deal, run = state.deal, state.run
    context = _run_context(game, state) | game.context(state) | {"next_step": _next_step(request, game, state)}
    if state.hint:
        context["announcement"] = f"{_spoken_hint(game, deal, state.hint)} {context['announcement']}".strip()
    elif state.undone != NO_CELL:
        words = _("Took back %(cell)s.") % {"cell": game.cell_name(deal, state.undone)}
        context["announcement"] = f"{words} {game.caption(deal, run.position)}."
    elif state.marked != NO_CELL:
        words = _("Marked %(cell)s.") if (run.marks >> state.marked) & 1 else _("Unmarked %(cell)s.")
        context["announcement"] = words % {"cell": game.cell_name(deal, state.marked)}
    return context


def finish_context(request: SiteRequest, game: Game[Any], state: PageState[Any]) -> dict[str, Any]:
    """Returns context for a finish. Its links keep this request's query, as only that shows the finish again."""
    compare_url = game.reverse("compare", state.deal, position=state.run.position)
    return {
        "address": request.get_full_path(),
        "comparison": compare_with_par(game, state.deal, state.run),
        "compare_url": f"{compare_url}?{request.GET.urlencode()}",
    }


def _stakes(run: Run, recorded: bool) -> str:
    """Says what this run can still earn, briefly enough for one line on a phone."""
    if not recorded:
        return _("There are no stars here, so hints are free.")
    if not run.from_start and run.helped:
        return _("Picked up from a link, with help: 1 star.")
    if not run.from_start:
        return _("Picked up from a link: 2 stars, or 1 with a hint.")
    if run.hints:
        return _("With help, 1 star. Restart to try for 3.")
    return str(FULL_STAKES)


def _spoken_hint(game: Game[Any], deal: Any, hint: Hint) -> str:
    """Words a hint for screen readers, by naming the cells that the picture only points at."""
    words, name = hint.words, game.cell_name(deal, hint.cell)
    if name not in words:
        words += " " + _("It is %(cell)s.") % {"cell": name}
    if hint.because:
        ringed = "; ".join(game.cell_name(deal, cell) for cell in gf2.bits(hint.because))
        words += " " + _("Ringed: %(cells)s.") % {"cells": ringed}
    return words


def _plain_hint(game: Game[Any], state: PageState[Any]) -> str:
    """Words a hint without its reason, which may be untrue if the hint arrives after another move."""
    if state.hint is None:
        return ""
    if state.hint.leave:
        return _("Hint: leave %(cell)s alone.") % {"cell": game.cell_name(state.deal, state.hint.cell)}
    return game.hint_words(state.deal, state.run.position, state.hint.cell)


def _album_url(game: Game[Any], state: PageState[Any]) -> str:
    """An album shows a position's cells in reading order, unless its address gives another."""
    url, cells = game.reverse("album", state.deal, position=state.run.position), state.run.pressed_cells
    if not cells or cells == tuple(gf2.bits(state.run.position)):
        return url
    return f"{url}?order={'.'.join(map(str, cells))}"


def _run_context(game: Game[Any], state: PageState[Any]) -> dict[str, Any]:
    deal, run, hint = state.deal, state.run, state.hint
    return {
        "embedded": state.embedded,
        "can_embed": game.can_embed(deal),
        "won": state.won,
        "players": state.visitor.tags,
        "stars": run.stars,
        "stakes": _stakes(run, deal.recorded),
        "presses": str(run.presses),
        "hints": str(run.hints),
        "hinted": hint is not None,
        "hint_words": hint.words if hint else "",
        "plain_hint": _plain_hint(game, state),
        "takes_marks": game.takes_marks(deal),
        "marking": run.marking,
        "marking_url": state.address(run.position, UNMARK if run.marking else MARK),
        "marks": f"{run.marks:x}",
        "position": f"{run.position:x}",
        "trail": " ".join(trail_as_steps(run)),
        "token": state.token,
        "now": microseconds() // 1000,
        "address": state.address(run.position, fragment=""),
        "can_undo": bool(run.trail) and not state.won,
        "undo_url": state.address(run.undone().position, UNDO),
        "hint_url": game.reverse("hint", deal, position=run.position),
        "solution_url": game.reverse("solution", deal, position=run.position) if game.offers_solution else "",
        "restart_url": game.reverse("restart", deal, position=run.position),
        "album_url": _album_url(game, state) if state.won else "",
    }


class NextStep(NamedTuple):
    url: str
    button: str
    words: str  # how things stand, as a link to `overview_url`
    overview_url: str
    all_done: bool = False
    note: str = ""  # from the teacher
    starts: tuple[int, ...] = ()  # the assignments, by id, for which a move in this puzzle begins it


def _next_step(request: SiteRequest, game: Game[Any], state: PageState[Any]) -> NextStep | None:
    """Looks the step up when a puzzle is opened or finished, and caches it so that moves cost no query."""
    user, deal, cache = state.visitor.user, state.deal, caches["next_steps"]
    if user is None or deal.day or not deal.recorded:
        return None
    find_next_step = import_string(settings.NEXT_STEP_FINDER)
    key = f"{_cache_key(state)}:{get_language()}"
    if state.won or "r" not in request.GET or key not in cache:
        cache.set(key, find_next_step(user, game.slug, deal.name))
    step: NextStep | None = cache.get(key)
    return step


def report_move(asked: PuzzleRequest, state: PageState[Any], step: NextStep | None) -> None:
    """Announces a move in a puzzle that is set. A worker that has just done so for this run keeps quiet."""
    has_moved = asked.replayed and asked.replayed.steps and state.run.trail
    if not (step and step.starts and has_moved and is_click(asked.request)):
        return
    if caches["next_steps"].add(f"reported:{_cache_key(state)}", True):
        set_puzzle_played.send(NextStep, user=state.visitor.user, puzzle=state.deal.name, assignments=step.starts)


def _cache_key(state: PageState[Any]) -> str:
    """It names the run, so that no worker goes by what it knew before the puzzle was opened through another."""
    return f"{state.visitor.player_id}:{state.visitor.stamp}:{state.deal.path}:{state.run.began}"
