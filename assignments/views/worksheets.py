"""Pages to print."""

import re

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from assignments.models import MAX_GENERATED
from assignments.puzzles import set_puzzles
from assignments.views.access import assignment_or_404
from assignments.worksheets import PUZZLES_A_PAGE, printed_puzzles
from core.accounts.visitor import AccountRequest
from core.guards.ratelimits import RateLimit, client_network
from leagues.models import League
from leagues.views.access import league_view
from towers.logic.game import LOGIC
from towers.packs.game import PACK_TOWERS

LARGE_WORKSHEETS = RateLimit("large-worksheets", "large worksheets from your network this hour", 120)


@require_safe
@league_view()
def worksheet(request: AccountRequest, league: League, number: int) -> HttpResponse:
    return _render_sheets(request, league, number, with_answers=False)


@require_safe
@league_view(as_owner=True)
def answers(request: AccountRequest, league: League, number: int) -> HttpResponse:
    return _render_sheets(request, league, number, with_answers=True)


def _render_sheets(request: AccountRequest, league: League, number: int, with_answers: bool) -> HttpResponse:
    """Where the puzzles differ, the owner gets a sheet for each member. Anybody else gets one.

    A sheet's number is its member's id. `?sheets=` asks for some by number, whoever has joined or left since.
    """
    assignment, owns = assignment_or_404(league, number), league.owner_id == request.user.pk
    puzzles = set_puzzles([assignment])[assignment]
    if owns and assignment.per_member:
        members = {each.user_id: each for each in league.memberships.active().others()}
        asked = [int(each) for each in re.findall(r"\b[0-9]{1,9}\b", request.GET.get("sheets", ""))]
    else:
        members, asked = {each.user_id: each for each in league.memberships.filter(user=request.user)}, []
    paginator = Paginator(asked or list(members), max(1, PUZZLES_A_PAGE // len(assignment.puzzles)))
    page = paginator.get_page(request.GET.get("page"))
    if assignment.game in (LOGIC.slug, PACK_TOWERS.slug) and len(page) * len(puzzles) > MAX_GENERATED:
        LARGE_WORKSHEETS.consume(client_network(request))
    context = {
        "league": league,
        "assignment": assignment,
        "owns": owns,
        "with_answers": with_answers,
        "page": page,
        "sheets": [
            (each, members.get(each), printed_puzzles(request, assignment, puzzles, each, with_answers))
            for each in page
        ],
    }
    return render(request, "assignments/worksheet.html", context)
