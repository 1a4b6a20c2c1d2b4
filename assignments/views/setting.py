"""A league's list of assignments, and the teachers' forms that set them, change them and move their deadlines."""

from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assignments.choices import groups_for
from assignments.forms import ChangeAssignmentForm, ExtensionForm, NewAssignmentsForm, ZoneForm
from assignments.models import Assignment
from assignments.progress import count_finishers, own_progress, pupils_of, to_do
from assignments.sources import set_assignments
from assignments.views.progress import assignment_or_404
from core import clock
from core.accounts.visitor import AccountRequest
from core.guards.exceptions import RefusedError
from core.guards.origin import allow_own_scripts
from core.submissions.models import create_once
from leagues.membership import lock_as_owned, update_league
from leagues.models import League, Membership
from leagues.views.access import LeagueFormView, league_view, render_league
from leagues.zones import end_of_day, last_day_before, zone_name


@allow_own_scripts
@league_view()
def index(request: AccountRequest, league: League) -> HttpResponseBase:
    if league.is_taught_by(request.user) or request.method not in ("GET", "HEAD"):
        return SetAssignmentsView.as_view()(request, slug=league.slug)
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


@method_decorator(allow_own_scripts, name="dispatch")
class TimeZoneView(LeagueFormView):
    template_name = "assignments/time_zone.html"
    form_class = ZoneForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"zone": self.league.zone}

    def form_valid(self, form: ZoneForm) -> HttpResponse:
        if not form.has_changed():
            messages.info(self.request, _("The class keeps %(zone)s.") % {"zone": zone_name(self.league.zone)})
            return redirect("assignments:index", self.league.slug)
        zone = ZoneInfo(form.cleaned_data["zone"])
        update_league(self.league, time_zone=zone.key)
        messages.success(self.request, _("The class now keeps %(zone)s.") % {"zone": zone_name(zone)})
        deadlines = self.league.assignments.filter(deadline__gt=timezone.now()).values_list("deadline", flat=True)
        if any(each != end_of_day(last_day_before(each, zone), zone) for each in deadlines):
            kept = _(
                "What is already set stays due at the same moment, which is no longer midnight. "
                "Change an assignment to move it to the end of its day."
            )
            messages.warning(self.request, kept)
        return redirect("assignments:index", self.league.slug)


class ExtensionsView(LeagueFormView):
    """Gives, changes and removes an assignment's extensions. `?member=` fills the form in."""

    template_name = "assignments/extensions.html"
    form_class = ExtensionForm

    @cached_property
    def assignment(self) -> Assignment:
        return assignment_or_404(self.league, self.kwargs["number"])

    @cached_property
    def members(self) -> dict[str, Membership]:
        return {str(each.pk): each for each in pupils_of(self.league)}

    def get_initial(self) -> dict[str, Any]:
        member = self.members.get(self.request.GET.get("member", ""))
        if member is None:
            return {}
        if given := self.assignment.extensions.filter(user=member.user, deadline__gt=self.assignment.deadline).first():
            return {"member": member.pk, "due": last_day_before(given.deadline, self.league.zone)}
        return {"member": member.pk}

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"assignment": self.assignment, "members": list(self.members.values())}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        given = dict(self.assignment.extensions.values_list("user", "deadline"))
        extensions = [(each, given[each.user_id]) for each in self.members.values() if each.user_id in given]
        return super().get_context_data(assignment=self.assignment, extensions=extensions, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "remove" not in request.POST:
            return super().post(request, *args, **kwargs)
        if member := self.members.get(request.POST["remove"]):
            self.assignment.extensions.filter(user=member.user).delete()
            messages.success(request, _("The extension is removed."))
        return redirect(self.assignment)

    def form_valid(self, form: ExtensionForm) -> HttpResponse:
        due, member = form.cleaned_data["due"], self.members[form.cleaned_data["member"]]
        deadline = end_of_day(due, self.league.zone)
        with transaction.atomic():
            lock_as_owned(self.league)  # as whoever removes a member or deletes an assignment does
            if not self.league.assignments.filter(pk=self.assignment.pk, league__memberships=member).exists():
                raise RefusedError(409, _("It has changed"), _("That pupil or that assignment has just gone."))
            extended = self.assignment.lesson() if form.cleaned_data.get("whole_lesson") else [self.assignment]
            for each in extended:
                # The form did not show the others' extensions, so it must not shorten one.
                if each == self.assignment or not each.extensions.filter(user=member.user, deadline__gt=deadline):
                    each.extensions.update_or_create(user=member.user, defaults={"deadline": deadline})
        # It names nobody, because a message is kept in a cookie.
        saved = _("The extension is saved, until the end of %(day)s.")
        messages.success(self.request, saved % {"day": clock.long_date(due)})
        return redirect(self.assignment)
