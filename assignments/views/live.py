"""A lesson as it happens: where a pupil begins, and what the teacher sees."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from assignments.progress import due_assignments
from core.accounts.visitor import AccountRequest, SiteRequest
from leagues.models import League
from leagues.views.access import league_view, render_league


@require_safe
@never_cache
def begin(request: SiteRequest) -> HttpResponse:
    """Leads to the first unfinished puzzle that is due, or else to the class."""
    user = request.visitor.user
    if user is None:
        return redirect("accounts:card")
    if due := due_assignments(user):
        assert due[0].next
        return redirect(due[0].next.path)
    latest = user.memberships.filter(league__closed=False).select_related("league").order_by("joined").last()
    return redirect("assignments:index", latest.league.slug) if latest else redirect("pages:home")


@require_safe
@league_view(as_teacher=True)
def live(request: AccountRequest, league: League) -> HttpResponse:
    return render_league(request, "assignments/base.html", league, {})
