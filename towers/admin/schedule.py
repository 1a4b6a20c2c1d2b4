"""The daily schedule, where a curator playtests the coming days and replaces their towers."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from core import clock
from towers.admin.plans import PlanAdmin, PlanForm
from towers.diagram import diagram
from towers.game import PLAYTEST_DAYS, TOWERS
from towers.logic.game import LOGIC
from towers.models import CampaignTower, ScheduledTower, tower_from_text
from towers.rules.generators import daily_kind, grow_daily
from towers.rules.wiring import wiring_label

SOON_DAYS = 30


class ScheduleForm(PlanForm[ScheduledTower]):
    class Meta:
        model = ScheduledTower
        fields = ["day", "name", "look", "plan"]

    def clean_day(self) -> date | None:
        day: date | None = self.cleaned_data["day"]  # a preview needs none
        if day and day <= clock.today():
            raise forms.ValidationError("Today and the past cannot change. Choose a later day (UTC).")
        if day and day > (last := clock.today() + PLAYTEST_DAYS * clock.DAY):
            raise forms.ValidationError(f"The schedule reaches a year ahead, to {clock.long_date(last)}.")
        return day


@admin.register(ScheduledTower)
class ScheduleAdmin(PlanAdmin[ScheduledTower]):
    form = ScheduleForm

    def has_change_permission(self, request: HttpRequest, obj: ScheduledTower | None = None) -> bool:
        return super().has_change_permission(request, obj) and (obj is None or obj.day > clock.today())

    def has_delete_permission(self, request: HttpRequest, obj: ScheduledTower | None = None) -> bool:
        return super().has_delete_permission(request, obj) and (obj is None or obj.day > clock.today())

    def response_post_save_change(self, request: HttpRequest, obj: ScheduledTower) -> HttpResponseRedirect:
        is_soon = obj.day <= clock.today() + SOON_DAYS * clock.DAY
        query = {} if is_soon else {"month": f"{obj.day:%Y-%m}"}
        return HttpResponseRedirect(reverse("admin:towers_scheduledtower_changelist", query=query))

    response_post_save_add = response_post_save_change

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        today, month = clock.today(), request.GET.get("month", "")
        coming = [today + ahead * clock.DAY for ahead in range(1, PLAYTEST_DAYS + 1)]
        days = [day for day in coming if day.isoformat()[:7] == month] if month else coming[:SOON_DAYS]
        if not days:
            raise Http404(f"The schedule runs from {coming[0]:%Y-%m} to {coming[-1]:%Y-%m}.")
        curated = ScheduledTower.objects.in_bulk(days, field_name="day")
        towers = CampaignTower.objects.order_by("campaign", "position", "id")
        return self.render_page(
            request,
            "admin/towers/schedule.html",
            f"Daily schedule: {days[0]:%B %Y}" if month else "Daily schedule",
            days=[_scheduled_day(day, curated.get(day)) for day in days],
            month=month,
            months={f"{day:%Y-%m}": f"{day:%b %Y}" for day in coming if day.day == 1 or day == coming[0]},
            towers=towers.values("slug", "name", "campaign__title"),
            tomorrow=coming[0],
            last=coming[-1],
        )


def _scheduled_day(day: date, curated: ScheduledTower | None) -> dict[str, Any]:
    tower = tower_from_text(curated.plan) if curated else grow_daily(day)
    return {
        "date": day,
        "curated": curated,
        "tower": tower,
        "wiring": wiring_label(tower.plan.wiring),
        "thumbnail": diagram(tower.plan, "The plan"),
        "path": TOWERS.daily_path(day),
        "logic": daily_kind(day),
        "logic_path": LOGIC.daily_path(day),
    }
