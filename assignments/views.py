"""A league's assignments. Its owner sets them and sees everybody's progress, and a member sees their own."""

import re
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from assignments.exports import PUZZLES_A_PAGE, as_csv, printed_puzzles
from assignments.forms import AssignmentForm, NewAssignmentForm
from assignments.models import MAX_GENERATED, Assignment
from assignments.progress import class_progress, count_finishers, own_progress, puzzles_of
from assignments.sources import set_assignment
from core.accounts.visitor import AccountRequest
from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.guards.origin import allow_own_scripts, client_network
from core.submissions.models import create_once
from leagues.membership import lock_as_owned
from leagues.models import League
from leagues.views import LeagueFormView, check_owner, league_view, render_league
from towers.logic.game import LOGIC
from towers.packs.game import PACK_TOWERS

LARGE_WORKSHEETS = RateLimit("large-worksheets", "large worksheets from your network this hour", 120)


@allow_own_scripts
@league_view()
def index(request: AccountRequest, league: League) -> HttpResponseBase:
    if league.owner_id == request.user.pk or request.method not in ("GET", "HEAD"):
        check_owner(request, league)
        return NewAssignmentView.as_view()(request, league=league)
    progresses = own_progress(request.user, list(league.assignments.all()))
    context = {
        "to_do": [progress for progress in progresses if progress.next],
        "done": [progress for progress in reversed(progresses) if progress.outcomes and not progress.next],
    }
    return render_league(request, "assignments/member_index.html", league, context)


class NewAssignmentView(LeagueFormView):
    """The owner's list of assignments, with the form that sets another."""

    template_name = "assignments/owner_index.html"
    form_class = NewAssignmentForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"owner": self.request.user}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        members = list(self.league.memberships.active().others().values_list("user", "user__player"))
        finishers = count_finishers(list(self.league.assignments.order_by("-due", "-number")), members)
        return super().get_context_data(finishers=finishers.items(), members=len(members), shows_invite=True, **kwargs)

    def form_valid(self, form: NewAssignmentForm) -> HttpResponse:
        assignment = create_once(self.request, Assignment, lambda: set_assignment(self.league, form.instance))
        messages.success(self.request, "It is set. Members see it on their home page and on the league’s.")
        if twin := self.league.assignments.filter(puzzles=assignment.puzzles).exclude(pk=assignment.pk).first():
            messages.warning(self.request, f"“{twin}” has the same puzzles. A finish counts for both.")
        return redirect(assignment)


@method_decorator(league_view(as_owner=True), name="dispatch")
class ChangeAssignmentView(LeagueFormView):
    template_name = "assignments/change.html"
    form_class = AssignmentForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"instance": _assignment_or_404(self.league, self.kwargs["number"])}

    def form_valid(self, form: AssignmentForm) -> HttpResponse:
        changes = {field: form.cleaned_data[field] for field in form.changed_data}
        if changes and not Assignment.objects.filter(pk=form.instance.pk).update(**changes):
            raise RefusedError(409, "It is gone", "That assignment has just been deleted.")
        messages.success(self.request, "The assignment is saved.")
        return redirect(form.instance)


@league_view(as_owner=True)
def delete(request: HttpRequest, league: League, number: int) -> HttpResponse:
    # No number is used twice, so a second tap knows that its assignment is deleted.
    if request.method == "POST" and 1 <= number <= league.last_assignment:
        with transaction.atomic():
            lock_as_owned(league)
            league.assignments.filter(number=number).delete()
        messages.success(request, "The assignment is deleted.")
        return redirect("assignments:index", league.slug)
    context = {"league": league, "assignment": _assignment_or_404(league, number)}
    return render(request, "assignments/delete.html", context)


@require_safe
@league_view()
def table(request: AccountRequest, league: League, number: int) -> HttpResponse:
    assignment = _assignment_or_404(league, number)
    (own,) = own_progress(request.user, [assignment])
    context = {"assignment": assignment, "own": own, "gone": len(assignment.puzzles) - len(own.outcomes)}
    if league.owner_id != request.user.pk:
        return render_league(request, "assignments/member_table.html", league, context)
    rows = class_progress(assignment)
    columns = zip(*(row.outcomes for row in rows), strict=True)
    context |= {
        "rows": rows,
        "complete": sum(bool(row.outcomes) and not row.next for row in rows),
        "finishers": [sum(outcome.stars > 0 for outcome in column) for column in columns],
    }
    return render_league(request, "assignments/owner_table.html", league, context)


@require_safe
@league_view(as_owner=True)
def spreadsheet(request: AccountRequest, league: League, number: int) -> HttpResponse:
    assignment = _assignment_or_404(league, number)
    name = slugify(f"{league} {number} {assignment}", allow_unicode=True)
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    return HttpResponse(as_csv(assignment), content_type="text/csv; charset=utf-8", headers=headers)


@require_safe
@league_view()
def worksheet(request: AccountRequest, league: League, number: int, with_answers: bool = False) -> HttpResponse:
    """Where the puzzles differ, the owner gets a sheet for each member. Anybody else gets one.

    A sheet's number is its member's id. `?sheets=` asks for some by number, whoever has joined or left since.
    """
    if with_answers:
        check_owner(request, league)
    assignment, owns = _assignment_or_404(league, number), league.owner_id == request.user.pk
    puzzles = puzzles_of([assignment])[assignment]
    if owns and assignment.per_member:
        members = {each.user_id: each for each in league.memberships.active().others()}
        asked = [int(each) for each in re.findall(r"\b[0-9]{1,9}\b", request.GET.get("sheets", ""))]
    else:
        members, asked = {each.user_id: each for each in league.memberships.filter(user=request.user)}, []
    paginator = Paginator(asked or list(members), max(1, PUZZLES_A_PAGE // len(assignment.puzzles)))
    page = paginator.get_page(request.GET.get("page"))
    if assignment.game in (LOGIC.slug, PACK_TOWERS.slug) and len(page) * len(puzzles) > MAX_GENERATED:
        LARGE_WORKSHEETS.consume(client_network(request))
    sheets = [
        (each, members.get(each), printed_puzzles(request, assignment, puzzles, each, with_answers)) for each in page
    ]
    context = {"assignment": assignment, "with_answers": with_answers, "page": page, "sheets": sheets}
    return render_league(request, "assignments/worksheet.html", league, context)


def _assignment_or_404(league: League, number: int) -> Assignment:
    assignment = league.assignments.filter(number=number).first()
    if assignment is None:
        raise Http404("This league has no such assignment. Its owner may have deleted it.")
    return assignment
