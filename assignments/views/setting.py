"""A league's list of assignments, where its teachers set more."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from assignments.models import Assignment
from assignments.picker import NewAssignmentForm
from assignments.progress import count_finishers, own_progress, to_do
from assignments.sources import set_assignment
from core.accounts.visitor import AccountRequest
from core.guards.origin import allow_own_scripts
from core.submissions.models import create_once
from leagues.models import League
from leagues.views.access import LeagueFormView, check_teacher, league_view, render_league


@allow_own_scripts
@league_view()
def index(request: AccountRequest, league: League) -> HttpResponseBase:
    if league.is_taught_by(request.user) or request.method not in ("GET", "HEAD"):
        check_teacher(request, league)
        return NewAssignmentView.as_view()(request, league=league)
    progresses = own_progress(request.user, list(league.assignments.all()))
    context = {
        "to_do": to_do(progresses),
        "done": [progress for progress in reversed(progresses) if progress.outcomes and not progress.next],
    }
    return render_league(request, "assignments/member_index.html", league, context)


class NewAssignmentView(LeagueFormView):
    """The owner's list of assignments, with the form that sets another."""

    template_name = "assignments/owner_index.html"
    form_class = NewAssignmentForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"owner": self.request.user, "league": self.league}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        members = list(self.league.memberships.active().taught().values_list("user", "user__player"))
        finishers = count_finishers(list(self.league.assignments.order_by("-deadline", "-number")), members)
        return super().get_context_data(finishers=finishers.items(), members=len(members), shows_invite=True, **kwargs)

    def form_valid(self, form: NewAssignmentForm) -> HttpResponse:
        assignment = create_once(self.request, Assignment, lambda: set_assignment(self.league, form.instance))
        messages.success(self.request, "It is set. Members see it on their home page and on the league’s.")
        if twin := self.league.assignments.filter(puzzles=assignment.puzzles).exclude(pk=assignment.pk).first():
            messages.warning(self.request, f"“{twin}” has the same puzzles. A finish counts for both.")
        return redirect(assignment)
