"""A lesson as it happens: where a pupil begins, and what the teacher sees."""

from collections import Counter

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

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
from assignments.progress import OVERDUE_SHOWN, Progress, due_assignments
from core.accounts.visitor import AccountRequest, SiteRequest
from core.guards.origin import allow_own_scripts
from leagues.models import League
from leagues.views.access import league_view, render_league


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
    pupils = read_lesson(league, shown)
    counts = Counter(pupil.status for pupil in pupils)
    context = {
        "shown": shown,
        "has_work": any(pupil.tasks for pupil in pupils),
        "counts": [(status, counts[status]) for status in Status],
        "paused": "paused" in request.GET,
        "now": now,
    }
    if "projector" in request.GET:
        houses = street(pupils)
        context |= {"houses": houses, "finishes": sum(house.finishes for house in houses)}
        context["possible"] = sum(house.possible for house in houses)
        return render_league(request, "assignments/projector.html", league, context)
    context |= {"pupils": pupils, "hardest": hardest_puzzle(pupils), "recent": recent, "chosen": chosen}
    context |= {"stuck_minutes": STUCK_MINUTES, "lesson_minutes": LESSON_MINUTES}
    context["signed_out"] = signed_out_pupils(league)
    return render_league(request, "assignments/live.html", league, context)
