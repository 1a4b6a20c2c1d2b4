from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.safestring import SafeString

from core import clock
from towers.admin.plans import PlanAdmin, PlanForm
from towers.admin.preview import thumbnail
from towers.base_game import PLAYTEST_DAYS
from towers.game import TOWERS
from towers.logic.game import LOGIC
from towers.models import CampaignTower, ScheduledTower
from towers.rules.generators import Kind, daily_kind, grow_daily
from towers.stored_plans import tower_from_text

SOON_DAYS = 30


class ScheduledDay(NamedTuple):
    label: str
    path: str
    thumbnail: SafeString
    wiring: str
    par: int
    logic_path: str
    logic: Kind


@lru_cache(maxsize=PLAYTEST_DAYS)
def _scheduled_day(day: date, curated_plan: str | None) -> ScheduledDay:
    """Kept, because growing a month of towers costs several times as much as the rest of the page."""
    tower = tower_from_text(curated_plan) if curated_plan else grow_daily(day)
    return ScheduledDay(
        label=f"{day:%a} {day.day} {day:%B}",
        path=TOWERS.daily_path(day),
        thumbnail=thumbnail(tower.plan),
        wiring=tower.plan.wiring,
        par=tower.par,
        logic_path=LOGIC.daily_path(day),
        logic=daily_kind(day),
    )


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
        rows = [
            (day.isoformat(), _scheduled_day(day, curated[day].plan if day in curated else None), curated.get(day))
            for day in days
        ]
        towers = CampaignTower.objects.order_by("campaign", "position", "id")
        return self.render_page(
            request,
            "admin/towers/schedule.html",
            f"Daily schedule: {days[0]:%B %Y}" if month else "Daily schedule",
            rows=rows,
            month=month,
            months={f"{day:%Y-%m}": f"{day:%b %Y}" for day in coming if day.day == 1 or day == coming[0]},
            towers=towers.values("slug", "name", "campaign__title"),
            first=days[0],
            tomorrow=coming[0],
            last=coming[-1],
        )
