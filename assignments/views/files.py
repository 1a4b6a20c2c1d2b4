"""Assignments as spreadsheets and on paper."""

import re

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language, gettext_lazy, override
from django.views.decorators.http import require_safe

from assignments.exports import Table, as_csv, as_xlsx, assignment_table, gradebook_table
from assignments.models import MAX_GENERATED
from assignments.progress import class_progress, pupils_of, puzzles_of
from assignments.views.tables import assignment_or_404
from assignments.worksheets import PUZZLES_A_PAGE, printed_puzzles
from core.accounts.visitor import AccountRequest
from core.guards.models import RateLimit
from core.guards.origin import client_network
from leagues.models import League
from leagues.views.access import check_teacher, league_view, render_league
from towers.logic.game import LOGIC
from towers.packs.game import PACK_TOWERS

LARGE_WORKSHEETS = RateLimit(
    "large-worksheets", gettext_lazy("There have been too many large worksheets from your network this hour."), 120
)
LARGE_GRADEBOOKS = RateLimit(
    "large-gradebooks", gettext_lazy("There have been too many large gradebooks from your network this hour."), 20
)
LARGE_GRADEBOOK = 50_000  # members times puzzles
FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


@require_safe
@league_view(as_teacher=True)
def spreadsheet(request: AccountRequest, league: League, number: int) -> HttpResponse:
    assignment = assignment_or_404(league, number)
    return _download(assignment_table(assignment), f"{league} {number} {assignment}", "csv")


@require_safe
@league_view(as_teacher=True)
def gradebook(request: AccountRequest, league: League, suffix: str) -> HttpResponse:
    assignments = list(league.assignments.all())
    if league.size * sum(len(each.puzzles) for each in assignments) > LARGE_GRADEBOOK:
        LARGE_GRADEBOOKS.consume(client_network(request))
    return _download(gradebook_table(league, assignments), f"{league} gradebook", suffix)


def _download(table: Table, name: str, suffix: str) -> HttpResponse:
    write, content_type = FORMATS[suffix]
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)}.{suffix}")
    return HttpResponse(write(table), content_type=content_type, headers={"Content-Disposition": disposition})


@require_safe
@league_view()
def worksheet(request: AccountRequest, league: League, number: int, with_answers: bool = False) -> HttpResponse:
    """Where the puzzles differ, a teacher gets a sheet for each member. Anybody else gets one.

    A sheet's number is its member's id. `?sheets=` asks for some by number, whoever has joined or left since.
    """
    if with_answers:
        check_teacher(request, league)
    # A pupil has the class's language already, or has chosen another.
    language = get_language() if with_answers or request.user.is_pupil else league.handout_language
    assignment, teaches = assignment_or_404(league, number), league.is_taught_by(request.user)
    with override(language):
        puzzles = puzzles_of([assignment])[assignment]
    if teaches and assignment.per_member:
        members = {each.user_id: each for each in pupils_of(league)}
        asked = [int(each) for each in re.findall(r"\b[0-9]{1,9}\b", request.GET.get("sheets", ""))]
    else:
        members, asked = {each.user_id: each for each in league.memberships.filter(user=request.user)}, []
    paginator = Paginator(asked or list(members), max(1, PUZZLES_A_PAGE // len(assignment.puzzles)))
    page = paginator.get_page(request.GET.get("page"))
    if assignment.game in (LOGIC.slug, PACK_TOWERS.slug) and len(page) * len(puzzles) > MAX_GENERATED:
        LARGE_WORKSHEETS.consume(client_network(request))
    progresses = class_progress(assignment, [members[each] for each in page if each in members])
    sheets = []
    with override(language):
        for user_id in page:
            member = members.get(user_id)  # they may have left
            printed = printed_puzzles(request, assignment, puzzles, user_id, with_answers)
            sheets.append((user_id, member, progresses[member] if member else None, printed))
    context = {
        "assignment": assignment,
        "with_answers": with_answers,
        "page": page,
        "sheets": sheets,
        "sheet_language": language,
    }
    return render_league(request, "assignments/worksheet.html", league, context)
