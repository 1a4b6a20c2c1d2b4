"""Which winning requests write a finish, and what the page then says."""

from typing import Any

from django.core.signing import BadSignature, Signer
from django.utils import timezone
from django.utils.http import urlencode

from core.accounts.visitor import SiteRequest, stamp_guest_cookie
from core.clock import DAY, from_microseconds, microseconds
from core.guards.exceptions import OUTAGE_ERRORS, RefusedError, report_outage
from core.guards.origin import is_prefetch, is_same_origin
from core.guards.ratelimits import client_network
from core.play.models import Finish
from core.play.puzzle_request import PuzzleRequest
from core.play.records import get_result, record_finish
from core.play.run import Run
from core.play.stars import judge_finish, next_star_advice
from core.play.tokens import MAX_BEST


def finish_run(request: SiteRequest, puzzle_request: PuzzleRequest, run: Run) -> tuple[Run, dict[str, Any]]:
    """Records a winning move, if the guards allow. Returns the updated run, and context for the page's ending."""
    if is_prefetch(request):
        # Were this page kept and shown on the click, the finish would never be written.
        raise RefusedError(409, "Not yet", "A finishing move cannot be fetched ahead of time. Follow the link.")
    game, deal, visitor = puzzle_request.game, puzzle_request.deal, puzzle_request.visitor
    is_click = request.method == "GET" and is_same_origin(request, "Referer")
    # A reload may not say where it came from. Showing a stored finish again writes nothing.
    if not is_click and not _is_recorded(puzzle_request, run):
        return puzzle_request.with_stored_result(run), {}
    made = _time_of_first_try(request)
    finish = judge_finish(run, deal.puzzle.par, run.hints, run.helped, made or microseconds())
    if not deal.recorded:
        return run, {"finish": finish}
    try:
        visitor.check_has_cookie()
        finish, result = record_finish(game, deal, run, visitor, client_network(request), made)
    except RefusedError as refusal:
        return run, _unsaved(request, finish, refusal)
    except OUTAGE_ERRORS as error:
        return run, _unsaved(request, finish, report_outage(error)) | {"maybe_saved": True}
    stamp_guest_cookie(request)
    best = min(game.best(deal, visitor.player_id, result), MAX_BEST)
    ending = {
        "finish": finish,
        "is_best": finish.presses == best,
        "saved": True,
        "advice": next_star_advice(finish, deal.puzzle.par),
    }
    return run._replace(stars=result.stars, hints=finish.hints, best=best), ending


def retry_fields(request: SiteRequest, made: int) -> dict[str, str]:
    """Returns the query that repeats this move, with the signed time of its first try."""
    signed = _signer(request).sign(str(_time_of_first_try(request) or made))
    return {"r": request.GET["r"], "m": request.GET.get("m", ""), "made": signed}


def _is_recorded(puzzle_request: PuzzleRequest, run: Run) -> bool:
    result = get_result(puzzle_request.game, puzzle_request.deal, puzzle_request.visitor.player_id)
    return result is not None and result.finish_of(run.began, run.presses) is not None


def _unsaved(request: SiteRequest, finish: Finish, refusal: RefusedError) -> dict[str, Any]:
    """If a later try may work, "Save it" and the page's address repeat the move."""
    ending = {"finish": finish, "unsaved": refusal.reason}
    if not refusal.retry_after:
        return ending
    fields = retry_fields(request, finish.ended)
    save = {"url": request.path, "fields": fields, "wait": refusal.retry_after}
    return ending | {"save": save, "address": f"{request.path}?{urlencode(fields)}"}


def _time_of_first_try(request: SiteRequest) -> int | None:
    """Returns when a finish that is saved late was made, so that an outage does not add to a daily's time."""
    try:
        made = int(_signer(request).unsign(request.GET.get("made", "")))
    except BadSignature:
        return None
    return made if timezone.now() - from_microseconds(made) < DAY else None


def _signer(request: SiteRequest) -> Signer:
    return Signer(salt=f"finish {request.path} {request.GET['r']}{request.GET.get('m', '')}")
