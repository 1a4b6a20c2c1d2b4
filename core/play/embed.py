"""A puzzle for a frame on another site, which is the only page that may be framed. It is the same for everybody."""

import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

from csp.decorators import csp_replace
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from core.accounts.visitor import SiteRequest, Visitor
from core.context_processors import site_names
from core.guards.exceptions import OUTAGE_ERRORS, RefusedError, report_outage
from core.guards.origin import View, allow_own_scripts, require_same_origin, site_root
from core.play.context import puzzle_context, state_context
from core.play.game import Game
from core.play.puzzle_request import PuzzleRequest

_NOBODY = Visitor(UUID(int=0), has_cookie=False)
# A sandboxed frame has no origin, so its script could not otherwise read the answer to a move.
_HEADERS = {"X-Robots-Tag": "noindex", "Access-Control-Allow-Origin": "*"}
_STILL_RACED = (
    gettext_lazy("Not until its race is over"),
    gettext_lazy(
        "A daily puzzle can be played here under its own date once its race has closed, at 01:00 UTC on the next day."
    ),
)
# With no rule at all, because "*" would leave out sandboxes and a page that is opened from a file.
_allow_any_ancestor: Callable[[View], View] = csp_replace({"frame-ancestors": None})


@csrf_exempt
@xframe_options_exempt
@_allow_any_ancestor
def embed(request: SiteRequest, game: Game[Any], name: str) -> HttpResponseBase:
    """It shows its own refusals, because the site's error page cannot be framed. See also `cookie_middleware`."""
    request.visitor = _NOBODY
    view = allow_own_scripts(_play) if game.is_instant(request) else _play
    try:
        return view(request, game, name)
    except Http404 as error:
        refusal = RefusedError(404, _("No light on here"), str(error))
    except OUTAGE_ERRORS as error:
        refusal = report_outage(error)
    except RefusedError as error:
        refusal = error
    context = {"refusal": refusal, "puzzle_path": game.reverse("puzzle", name=name)}
    return refusal.apply_to(_render("play/embed_refusal.html", context))


@require_same_origin
@require_safe
def _play(request: SiteRequest, game: Game[Any], name: str) -> HttpResponse:
    position = request.GET.get("p", "0")
    if not re.fullmatch("[0-9a-fA-F]+", position):
        raise RefusedError(
            400, _("No such position"), _("The position in this address is garbled. Copy the snippet again.")
        )
    if name == "daily":
        raise RefusedError(403, *_STILL_RACED)
    asked = PuzzleRequest(request, game, name, int(position, 16))
    if (asked.race and asked.race.is_open) or (run := asked.run()) is None:
        raise RefusedError(403, *_STILL_RACED)
    # Nothing is timed here, and without the time one address always has one answer.
    state = asked.page_state(run._replace(began=0), embedded=True)
    context = puzzle_context(asked) | state_context(request, game, state)
    context |= {"now": 0, "root": site_root(request), "at_par": run.presses == asked.deal.puzzle.par}
    return _render(game.template, context)


def _render(template: str, context: dict[str, Any]) -> HttpResponse:
    """Without the request, so that no template can ask who is there."""
    return HttpResponse(render_to_string(template, context | site_names()), headers=_HEADERS)
