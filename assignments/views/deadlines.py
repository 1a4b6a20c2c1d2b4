"""When work is due: the class's time zone, and more time for one member."""

from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.decorators import method_decorator

from assignments.forms import ZoneForm
from core.guards.origin import allow_own_scripts
from leagues.membership import update_league
from leagues.views.access import LeagueFormView, league_view
from leagues.zones import end_of_day, last_day_before, zone_name


@method_decorator([allow_own_scripts, league_view(as_teacher=True)], name="dispatch")
class TimeZoneView(LeagueFormView):
    template_name = "assignments/time_zone.html"
    form_class = ZoneForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"zone": self.league.zone}

    def form_valid(self, form: ZoneForm) -> HttpResponse:
        zone = ZoneInfo(form.cleaned_data["zone"])
        update_league(self.league, time_zone=zone.key)
        messages.success(self.request, f"The class now keeps {zone_name(zone)}.")
        deadlines = self.league.assignments.filter(deadline__gt=timezone.now()).values_list("deadline", flat=True)
        if any(each != end_of_day(last_day_before(each, zone), zone) for each in deadlines):
            kept = "What is already set stays due at the same moment, which is no longer midnight."
            messages.warning(self.request, f"{kept} Change an assignment to move it to the end of its day.")
        return redirect("assignments:index", self.league.slug)
