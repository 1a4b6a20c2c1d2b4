"""Pages to print."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from assignments.puzzles import set_puzzles
from assignments.views.access import assignment_or_404
from assignments.worksheets import PUZZLES_A_PAGE, printed_puzzles
from core.accounts.visitor import AccountRequest
from core.leagues.models import League
from core.leagues.views.access import league_view


@require_safe
@league_view()
def worksheet(request: AccountRequest, league: League, number: int) -> HttpResponse:
    return _render_sheets(request, league, number, with_answers=False)


@require_safe
@league_view(as_owner=True)
def answers(request: AccountRequest, league: League, number: int) -> HttpResponse:
    return _render_sheets(request, league, number, with_answers=True)


def _render_sheets(request: AccountRequest, league: League, number: int, with_answers: bool) -> HttpResponse:
    """Where the puzzles differ, the owner gets a sheet for each member. Anybody else gets one."""
    assignment, owns = assignment_or_404(league, number), league.owner_id == request.user.pk
    puzzles = set_puzzles([assignment])[assignment]
    if owns and assignment.per_member:
        memberships = league.memberships.active().others()
    else:
        memberships = league.memberships.filter(user=request.user)
    page = Paginator(list(memberships), max(1, PUZZLES_A_PAGE // len(assignment.puzzles))).get_page(
        request.GET.get("page")
    )
    context = {
        "league": league,
        "assignment": assignment,
        "owns": owns,
        "with_answers": with_answers,
        "page": page,
        "sheets": [(each, printed_puzzles(request, assignment, puzzles, each.user_id, with_answers)) for each in page],
    }
    return render(request, "assignments/worksheet.html", context)
