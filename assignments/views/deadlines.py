"""When work is due: the class's time zone, and more time for one member."""

from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from assignments.forms import ExtensionForm, ZoneForm
from assignments.models import Assignment
from assignments.progress import pupils_of
from assignments.views.tables import assignment_or_404
from core import clock
from core.guards.exceptions import RefusedError
from core.guards.origin import allow_own_scripts
from leagues.membership import lock_as_owned, update_league
from leagues.models import Membership
from leagues.views.access import LeagueFormView, league_view
from leagues.zones import end_of_day, last_day_before, zone_name


@method_decorator([allow_own_scripts, league_view(as_teacher=True)], name="dispatch")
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


@method_decorator(league_view(as_teacher=True), name="dispatch")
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
            for each in self.assignment.lesson() if form.cleaned_data.get("whole_lesson") else [self.assignment]:
                # The form did not show the others' extensions, so it must not shorten one.
                if each == self.assignment or not each.extensions.filter(user=member.user, deadline__gt=deadline):
                    each.extensions.update_or_create(user=member.user, defaults={"deadline": deadline})
        # It names nobody, because a message is kept in a cookie.
        saved = _("The extension is saved, until the end of %(day)s.")
        messages.success(self.request, saved % {"day": clock.long_date(due)})
        return redirect(self.assignment)
