"""What play/page.html, and each game's template that extends it, is given."""

from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.utils.module_loading import import_string

from core import gf2
from core.accounts.visitor import SiteRequest
from core.clock import microseconds
from core.hints import Hint
from core.play.comparison import compare_with_par
from core.play.game import Game, Turn
from core.play.preferences import is_instant
from core.play.puzzle_request import PuzzleRequest
from core.play.run import MARK, NO_CELL, UNDO, UNMARK, Run, trail_as_steps

FULL_STAKES = "3 stars at par, 2 over par, 1 if you take a hint."
# The context values that change from move to move in every game. See stencil.py.
SHARED_HOLES = (
    "player_name",
    "players",
    "sign_in",
    "presses",
    "hints",
    "hint_words",
    "plain_hint",
    "position",
    "marks",
    "trail",
    "token",
    "now",
    "here",
    "address",
    "page_path",
    "undo_url",
    "marking_url",
    "hint_url",
    "solution_url",
    "restart_url",
    "album_url",
    "race_seconds",
    "race_time",
)


def puzzle_context(request: SiteRequest, puzzle_request: PuzzleRequest) -> dict[str, Any]:
    return {
        "game": puzzle_request.game,
        "deal": puzzle_request.deal,
        "title": puzzle_request.deal.title,
        "page_path": request.path,
        "noindex": request.path != puzzle_request.deal.path,
        "instant": is_instant(request, puzzle_request.game),
        "instant_switch": puzzle_request.game.script_is_optional,
    }


def turn_context(game: Game[Any], turn: Turn[Any]) -> dict[str, Any]:
    deal, run = turn.deal, turn.run
    context = _run_context(game, turn) | game.context(turn)
    if turn.hint:
        context["said"] = f"{_spoken_hint(game, deal, turn.hint)} {context['said']}".strip()
    elif turn.undone != NO_CELL:
        context["said"] = f"Took back {game.cell_name(deal, turn.undone)}. {game.caption(deal, run.at)}."
    elif turn.marked != NO_CELL:
        verb = "Marked" if (run.marks >> turn.marked) & 1 else "Unmarked"
        context["said"] = f"{verb} {game.cell_name(deal, turn.marked)}."
    return context


def finish_context(request: SiteRequest, game: Game[Any], turn: Turn[Any]) -> dict[str, Any]:
    """Returns context for a finish. Its links keep this request's query, as only that shows the finish again."""
    compare_url = game.reverse("compare", turn.deal, position=turn.run.at)
    return {
        "address": request.get_full_path(),
        "comparison": compare_with_par(game, turn.deal, turn.run),
        "compare_url": f"{compare_url}?{request.GET.urlencode()}",
    }


def _stakes(run: Run, recorded: bool) -> str:
    """Says what this run can still earn, briefly enough for one line on a phone."""
    if not recorded:
        return "There are no stars here, so hints are free."
    if not run.whole and run.helped:
        return "Picked up from a link, with help: 1 star."
    if not run.whole:
        return "Picked up from a link: 2 stars, or 1 with a hint."
    if run.hints:
        return "With help, 1 star. Restart to try for 3."
    return FULL_STAKES


def _spoken_hint(game: Game[Any], deal: Any, hint: Hint) -> str:
    """Words a hint for screen readers, by naming the cells that the picture only points at."""
    words, name = hint.words, game.cell_name(deal, hint.cell)
    if name not in words:
        words += f" It is {name}."
    if hint.because:
        words += f" Ringed: {'; '.join(game.cell_name(deal, cell) for cell in gf2.bits(hint.because))}."
    return words


def _plain_hint(game: Game[Any], turn: Turn[Any]) -> str:
    """Words a hint without its reason, which may be untrue if the hint arrives after another move."""
    if turn.hint is None:
        return ""
    if turn.hint.leave:
        return f"Hint: leave {game.cell_name(turn.deal, turn.hint.cell)} alone."
    return game.hint_words(turn.deal, turn.run.at, turn.hint.cell)


def _album_url(game: Game[Any], turn: Turn[Any]) -> str:
    """An album shows a position's cells in reading order, unless its address gives another."""
    url, cells = game.reverse("album", turn.deal, position=turn.run.at), turn.run.pressed_cells
    if not cells or cells == tuple(gf2.bits(turn.run.at)):
        return url
    return f"{url}?order={'.'.join(map(str, cells))}"


def _run_context(game: Game[Any], turn: Turn[Any]) -> dict[str, Any]:
    deal, run = turn.deal, turn.run
    here, hint = f"{deal.path}/{run.at:x}", turn.hint
    return {
        "won": turn.won,
        "players": turn.visitor.tags,
        "stars": run.stars,
        "stakes": _stakes(run, deal.recorded),
        "presses": str(run.presses),
        "hints": str(run.hints),
        "hinted": hint is not None,
        "hint_words": hint.words if hint else "",
        "plain_hint": _plain_hint(game, turn),
        "takes_marks": game.takes_marks(deal),
        "marking": run.marking,
        "marking_url": f"{here}?r={turn.token}&m={UNMARK if run.marking else MARK}#game",
        "marks": f"{run.marks:x}",
        "position": f"{run.at:x}",
        "trail": " ".join(trail_as_steps(run)),
        "token": turn.token,
        "now": microseconds() // 1000,
        "here": here,
        "address": f"{here}?r={turn.token}",
        "can_undo": bool(run.trail) and not turn.won,
        "undo_url": f"{deal.path}/{run.undone().at:x}?r={turn.token}&m={UNDO}#game",
        "hint_url": game.reverse("hint", deal, position=run.at),
        "solution_url": game.reverse("solution", deal, position=run.at) if game.offers_solution else "",
        "restart_url": game.reverse("restart", deal, position=run.at),
        "album_url": _album_url(game, turn),
    }


class NextStep(NamedTuple):
    url: str
    button: str
    words: str  # how things stand, as a link to `overview_url`
    overview_url: str
    all_done: bool = False


def next_step_of(request: SiteRequest, game: Game[Any], turn: Turn[Any]) -> NextStep | None:
    """Looks the step up when a puzzle is opened or finished, and caches it so that moves cost no query."""
    user, deal, cache = turn.visitor.user, turn.deal, caches["next_steps"]
    if user is None or deal.day or not deal.recorded:
        return None
    find_next_step = import_string(settings.NEXT_STEP_FINDER)
    key = f"{user.pk}:{turn.visitor.stamp}:{deal.path}"
    if turn.won or "r" not in request.GET or key not in cache:
        cache.set(key, find_next_step(user, game.slug, deal.name))
    step: NextStep | None = cache.get(key)
    return step
