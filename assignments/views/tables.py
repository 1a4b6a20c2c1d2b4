"""One assignment: everybody's rows for the owner, and for a member their own."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from assignments.progress import class_progress, own_progress
from assignments.puzzles import set_puzzles
from assignments.spreadsheet import as_csv
from assignments.views.access import assignment_or_404
from core.accounts.visitor import AccountRequest
from leagues.models import League
from leagues.views.access import league_view
from leagues.views.base import render_league


@require_safe
@league_view()
def table(request: AccountRequest, league: League, number: int) -> HttpResponse:
    assignment = assignment_or_404(league, number)
    (own,) = own_progress(request.user, [assignment])
    context = {"assignment": assignment, "own": own, "gone": len(assignment.puzzles) - len(own.outcomes)}
    if league.owner_id != request.user.pk:
        return render_league(request, "assignments/member_table.html", league, context)
    rows = class_progress(assignment, set_puzzles([assignment])[assignment])
    context |= {
        "rows": rows,
        "complete": sum(bool(row.outcomes) and not row.next for row in rows),
        "finishers": [
            sum(each.stars > 0 for each in column) for column in zip(*(row.outcomes for row in rows), strict=True)
        ],
    }
    return render_league(request, "assignments/owner_table.html", league, context)


@require_safe
@league_view(as_owner=True)
def spreadsheet(request: AccountRequest, league: League, number: int) -> HttpResponse:
    assignment = assignment_or_404(league, number)
    puzzles = set_puzzles([assignment])[assignment]
    name = slugify(f"{league} {number} {assignment}", allow_unicode=True)
    return HttpResponse(
        as_csv(puzzles, class_progress(assignment, puzzles)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
    )
