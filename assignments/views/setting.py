"""A league's list of assignments, and what its owner can do to them."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator

from assignments.forms import ChangeAssignmentForm, NewAssignmentForm
from assignments.models import Assignment
from assignments.progress import count_finishers, own_progress
from assignments.setting import set_assignment
from assignments.views.access import assignment_or_404
from core import clock
from core.accounts.visitor import AccountRequest
from core.guards.decorators import allow_own_scripts
from core.guards.exceptions import RefusedError
from leagues.membership import lock_as_owned
from leagues.models import League
from leagues.views.access import league_view
from leagues.views.base import LeagueFormView, league_context, render_league


@allow_own_scripts
@league_view()
def index(request: AccountRequest, league: League) -> HttpResponseBase:
    if league.owner_id == request.user.pk:
        return OwnersIndexView.as_view()(request, league=league)
    if request.method not in ("GET", "HEAD"):
        raise Http404(f"That is for the league’s owner, who is {league.owner}.")
    progresses = own_progress(request.user, list(league.assignments.all()))
    context = {
        "to_do": [progress for progress in progresses if progress.next],
        "done": [progress for progress in reversed(progresses) if progress.outcomes and not progress.next],
    }
    return render_league(request, "assignments/member_index.html", league, context)


class OwnersIndexView(LeagueFormView):
    template_name = "assignments/owner_index.html"
    form_class = NewAssignmentForm

    def get_initial(self) -> dict[str, Any]:
        return {"due": clock.today() + 7 * clock.DAY}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"owner": self.request.user}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        members = list(self.league.memberships.active().others().values_list("user", "user__player"))
        finishers = count_finishers(list(self.league.assignments.order_by("-due", "-number")), members)
        context = {"finishers": finishers.items(), "members": len(members), "shows_invite": True}
        return super().get_context_data(**context, **kwargs) | league_context(self.request, self.league)

    def form_valid(self, form: NewAssignmentForm) -> HttpResponse:
        assignment = form.unsaved_assignment()
        set_assignment(self.league, assignment)
        messages.success(self.request, "It is set. Members see it on their home page and on the league’s.")
        if twin := self.league.assignments.filter(puzzles=assignment.puzzles).exclude(pk=assignment.pk).first():
            messages.warning(self.request, f"“{twin}” has the same puzzles. A finish counts for both.")
        return redirect(assignment)


@method_decorator(league_view(as_owner=True), name="dispatch")
class ChangeView(LeagueFormView):
    template_name = "assignments/change.html"
    form_class = ChangeAssignmentForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.assignment = assignment_or_404(kwargs["league"], kwargs["number"])
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"title": self.assignment.title, "due": self.assignment.due, "since": self.assignment.made.date()}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(assignment=self.assignment, **kwargs)

    def form_valid(self, form: ChangeAssignmentForm) -> HttpResponse:
        changes = {field: form.cleaned_data[field] for field in form.changed_data}
        if changes and not Assignment.objects.filter(pk=self.assignment.pk).update(**changes):
            raise RefusedError(409, "It is gone", "That assignment has just been deleted.")
        messages.success(self.request, "The assignment is saved.")
        return redirect(self.assignment)


@league_view(as_owner=True)
def delete(request: HttpRequest, league: League, number: int) -> HttpResponse:
    assignment = assignment_or_404(league, number)
    if request.method != "POST":
        return render(request, "assignments/delete.html", {"league": league, "assignment": assignment})
    with transaction.atomic():
        lock_as_owned(league)
        assignment.delete()
    messages.success(request, f"“{assignment}” is deleted.")
    return redirect("assignments:index", league.slug)
