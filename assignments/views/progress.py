"""How a class is getting on: in a table, as it happens, and in spreadsheets."""

from collections import Counter

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language, gettext_lazy, override
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from assignments.exports import Table, as_csv, as_xlsx, assignment_table, gradebook_table
from assignments.live import (
    LESSON_MINUTES,
    STUCK_MINUTES,
    Status,
    hardest_puzzle,
    lesson_began,
    read_lesson,
    signed_out_pupils,
    street,
)
from assignments.models import Assignment
from assignments.progress import OVERDUE_SHOWN, Progress, class_progress, due_assignments, own_progress, pupils_of
from core.accounts.visitor import AccountRequest, SiteRequest
from core.guards.models import RateLimit
from core.guards.origin import allow_own_scripts, client_network
from leagues.models import League
from leagues.views.access import league_view, render_league

LARGE_GRADEBOOKS = RateLimit(
    "large-gradebooks", gettext_lazy("There have been too many large gradebooks from your network this hour."), 20
)
LARGE_GRADEBOOK = 50_000  # members times puzzles
FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


@require_safe
@league_view()
def table(request: AccountRequest, league: League, number: int) -> HttpResponse:
    assignment = assignment_or_404(league, number)
    (own,) = own_progress(request.user, [assignment])
    context = {"assignment": assignment, "own": own, "gone": len(assignment.puzzles) - len(own.outcomes)}
    if not league.is_taught_by(request.user):
        return render_league(request, "assignments/member_table.html", league, context)
    rows = class_progress(assignment, pupils_of(league))
    columns = zip(*(row.outcomes for row in rows.values()), strict=True)
    context |= {
        "rows": rows,
        "complete": sum(bool(row.outcomes) and not row.next for row in rows.values()),
        "finishers": [sum(outcome.stars > 0 for outcome in column) for column in columns],
    }
    return render_league(request, "assignments/teacher_table.html", league, context)


def assignment_or_404(league: League, number: int) -> Assignment:
    assignment = league.assignments.filter(number=number).first()
    if assignment is None:
        raise Http404(_("There is no such assignment. A teacher may have deleted it."))
    return assignment


@require_safe
@never_cache
def begin(request: SiteRequest) -> HttpResponse:
    """Leads to the first unfinished puzzle that is due, or else to the class."""
    user = request.visitor.user
    if user is None:
        return redirect("accounts:card")
    progress = min(due_assignments(user), key=_can_wait, default=None)
    if progress and progress.next:
        return redirect(progress.next.path)
    latest = user.memberships.filter(league__closed=False).select_related("league").order_by("joined").last()
    return redirect("assignments:index", latest.league.slug) if latest else redirect("pages:home")


def _can_wait(progress: Progress) -> tuple[bool, bool]:
    """A pupil joins the rest of the class: on what has just been set, and not on homework that they missed."""
    return progress.deadline <= timezone.now(), progress.assignment.made <= lesson_began()


@require_safe
@allow_own_scripts
@league_view(as_teacher=True)
def live(request: AccountRequest, league: League) -> HttpResponse:
    now, number = timezone.now(), request.GET.get("assignment")
    assignments = list(league.assignments.all())
    chosen = next((each for each in assignments if str(each.number) == number), None)
    if number and not chosen:
        raise Http404(_("This class has no such assignment. It may have been deleted."))
    extended = set(league.assignments.filter(extensions__deadline__gt=now))
    recent = [each for each in assignments if each.deadline > now - OVERDUE_SHOWN or each in {chosen, *extended}]
    current = [each for each in recent if each.deadline > now or each in extended] or recent
    shown = [chosen] if chosen else current
    on_projector = "projector" in request.GET
    with override(league.handout_language if on_projector else get_language()):
        pupils = read_lesson(league, shown)
    counts = Counter(pupil.status for pupil in pupils)
    context = {
        "shown": shown,
        "has_work": any(pupil.tasks for pupil in pupils),
        "counts": [(status, counts[status]) for status in Status],
        "paused": "paused" in request.GET,
        "now": now,
    }
    if on_projector:
        houses = street(pupils)
        context |= {
            "houses": houses,
            "finishes": sum(house.finishes for house in houses),
            "possible": sum(house.possible for house in houses),
        }
        return render_league(request, "assignments/projector.html", league, context)
    context |= {
        "pupils": pupils,
        "hardest": hardest_puzzle(pupils),
        "signed_out": signed_out_pupils(league),
        "recent": recent,
        "chosen": chosen,
        "stuck_minutes": STUCK_MINUTES,
        "lesson_minutes": LESSON_MINUTES,
    }
    return render_league(request, "assignments/live.html", league, context)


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
