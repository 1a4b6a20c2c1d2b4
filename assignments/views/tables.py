"""One assignment. Teachers see everybody's progress and can change it, and a member sees their own."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from assignments.forms import ChangeAssignmentForm
from assignments.models import Assignment
from assignments.progress import class_progress, own_progress, pupils_of
from core.accounts.visitor import AccountRequest
from core.guards.exceptions import RefusedError
from leagues.membership import lock_as_owned
from leagues.models import League
from leagues.views.access import LeagueFormView, league_view, render_league


@method_decorator(league_view(as_teacher=True), name="dispatch")
class ChangeAssignmentView(LeagueFormView):
    template_name = "assignments/change.html"
    form_class = ChangeAssignmentForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"instance": assignment_or_404(self.league, self.kwargs["number"])}

    def form_valid(self, form: ChangeAssignmentForm) -> HttpResponse:
        changes = form.changes()
        if changes and not Assignment.objects.filter(pk=form.instance.pk).update(**changes):
            raise RefusedError(409, _("It is gone"), _("That assignment has just been deleted."))
        messages.success(self.request, _("The assignment is saved."))
        return redirect(form.instance)


@league_view(as_teacher=True)
def delete(request: HttpRequest, league: League, number: int) -> HttpResponse:
    # No number is used twice, so a second tap knows that its assignment is deleted.
    if request.method == "POST" and 1 <= number <= league.last_assignment:
        with transaction.atomic():
            lock_as_owned(league)
            league.assignments.filter(number=number).delete()
        messages.success(request, _("The assignment is deleted."))
        return redirect("assignments:index", league.slug)
    context = {"league": league, "assignment": assignment_or_404(league, number)}
    return render(request, "assignments/delete.html", context)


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
