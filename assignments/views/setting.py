"""A league's list of assignments, where its teachers set more."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assignments.choices import groups_for
from assignments.models import Assignment
from assignments.picker import NewAssignmentsForm
from assignments.progress import count_finishers, own_progress, to_do
from assignments.sources import set_assignments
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
        return SetAssignmentsView.as_view()(request, league=league)
    progresses = own_progress(request.user, list(league.assignments.all()))
    context = {
        "to_do": to_do(progresses),
        "done": [progress for progress in reversed(progresses) if progress.outcomes and not progress.next],
    }
    return render_league(request, "assignments/member_index.html", league, context)


class SetAssignmentsView(LeagueFormView):
    """A teacher's list of assignments, with the form that sets more."""

    template_name = "assignments/teacher_index.html"
    form_class = NewAssignmentsForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"league": self.league}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(shows_invite=True, **kwargs)
        members = self.league.memberships.active().taught()
        rows = count_finishers(list(self.league.assignments.order_by("deadline", "number")), members).items()
        now, ticked = timezone.now(), set(self.request.POST.getlist("what"))
        past = [row for row in rows if row[0].deadline <= now]
        groups = groups_for(self.request.user)
        return context | {
            "members": members.count(),
            "current": [row for row in rows if row[0].deadline > now],
            "past": sorted(past, key=lambda row: row[0].deadline, reverse=True),
            "groups": [(group, any(source.value in ticked for source in group.sources)) for group in groups],
            "ticked": ticked,
        }

    def form_valid(self, form: NewAssignmentsForm) -> HttpResponse:
        assignments = form.assignments()
        first = create_once(self.request, Assignment, lambda: set_assignments(self.league, assignments))
        if len(assignments) == 1:
            messages.success(self.request, _("It is set. Pupils see it on their home page and on the class’s."))
        else:
            done = ngettext(
                "%(count)s assignment is set.",
                "%(count)s assignments are set. Pupils play them in this order.",
                len(assignments),
            )
            messages.success(self.request, done % {"count": len(assignments)})
        puzzles = [assignment.puzzles for assignment in assignments]
        for earlier in self.league.assignments.filter(number__lt=first.number):
            if earlier.puzzles in puzzles:
                puzzles.remove(earlier.puzzles)
                warning = _("“%(title)s” has the same puzzles. A finish counts for both.")
                messages.warning(self.request, warning % {"title": earlier.shown_title})
        if len(assignments) > 1:
            return redirect("assignments:index", self.league.slug)
        if form.sources[0].is_lesson:
            return redirect("assignments:live", self.league.slug)
        return redirect(first)
