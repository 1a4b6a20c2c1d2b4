from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html

from towers.admin.editing import PlanAdmin, PlanForm
from towers.admin.study import Study
from towers.admin.suggestions import WishForm
from towers.models import Campaign, CampaignTower, Street, TowerResult
from towers.puzzle.plan import BoardError
from towers.sealing import tower_of


class StreetField(forms.ModelChoiceField[Street]):
    def label_from_instance(self, obj: Street) -> str:
        return f"{obj.campaign}: {obj}"


class TowerForm(PlanForm[CampaignTower]):
    street = StreetField(Street.objects.select_related("campaign"), required=False)

    class Meta:
        model = CampaignTower
        fields = ["campaign", "street", "name", "slug", "story", "look", "plan", "retired"]
        help_texts = {"slug": "The end of its address. It and the plan are fixed once the campaign is public."}

    def clean(self) -> dict[str, Any]:
        super().clean()
        if (
            "plan" in self.data
            and "plan" not in self.fields
            and self.data["plan"].split() != self.instance.plan.split()
        ):
            typed = " / ".join(self.data["plan"].split())
            raise forms.ValidationError(f"This tower has been published, so its plan is fixed. You had typed: {typed}")
        return self.cleaned_data

    def clean_campaign(self) -> Campaign:
        campaign: Campaign = self.cleaned_data["campaign"]
        if self.instance.pk and self.instance.campaign.is_public() and not campaign.is_public():
            raise forms.ValidationError("That campaign is not public, so players would lose this tower’s address.")
        return campaign

    def clean_street(self) -> Street | None:
        street: Street | None = self.cleaned_data["street"]
        if street and street.campaign != self.cleaned_data.get("campaign", street.campaign):
            raise forms.ValidationError("That street is in another campaign.")
        return street

    def save(self, commit: bool = True) -> CampaignTower:
        """A newcomer goes to the end of its street, or else of its campaign."""
        tower = self.instance
        if tower.pk is None or {"campaign", "street"} & set(self.changed_data):
            neighbours = tower.campaign.towers.filter(street=tower.street, street__isnull=False).exclude(pk=tower.pk)
            tower.position = _last(neighbours) or _last(tower.campaign.towers.all()) + 1
        return super().save(commit)


def _last(towers: QuerySet[CampaignTower]) -> int:
    return towers.aggregate(last=Max("position"))["last"] or 0


class TowerColumns:
    @admin.display(description="Plan")
    def shape(self, tower: CampaignTower) -> str:
        try:
            return Study(tower_of(tower.plan), tower.look).thumbnail
        except BoardError:
            return "-"

    @admin.display(description="Par")
    def par(self, tower: CampaignTower) -> str:
        try:
            return str(tower_of(tower.plan).par)
        except BoardError:
            return "-"


@admin.register(CampaignTower)
class TowerAdmin(TowerColumns, PlanAdmin[CampaignTower]):
    form = TowerForm
    change_list_template = "admin/towers/tower_list.html"
    list_display = ("shape", "name", "slug", "campaign", "street", "par", "retired")
    list_display_links = ("name",)
    list_filter = ("campaign", "retired")
    list_select_related = ("campaign", "street")
    search_fields = ("name", "slug")
    ordering = ("campaign", "position", "id")
    actions = ("retire",)

    def extra_urls(self) -> list[URLPattern]:
        return [self.route("suggest/", self.suggest, "add_campaigntower")]

    def get_fields(self, request: HttpRequest, obj: CampaignTower | None = None) -> Any:
        return ["fixed_plan" if name == "plan" and obj and obj.sealed else name for name in TowerForm.Meta.fields]

    def get_readonly_fields(self, request: HttpRequest, obj: CampaignTower | None = None) -> tuple[str, ...]:
        return ("slug", "fixed_plan") if obj and obj.sealed else ()

    def get_prepopulated_fields(self, request: HttpRequest, obj: CampaignTower | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: CampaignTower | None = None) -> bool:
        """A tower that somebody has played can only be retired."""
        played = obj is not None and TowerResult.objects.filter(puzzle=obj.slug).exists()
        return super().has_delete_permission(request, obj) and not played

    @admin.display(description="Plan")
    def fixed_plan(self, tower: CampaignTower) -> str:
        return format_html(
            '<pre class="plan">{}</pre>It has been public, so its slug and plan are fixed. '
            '<a href="/admin/towers/campaigntower/add/?copy={}">Copy as a new tower</a>',
            tower.plan,
            tower.slug,
        )

    @admin.action(description="Retire", permissions=["change"])
    def retire(self, request: HttpRequest, towers: QuerySet[CampaignTower]) -> None:
        self.message_user(request, f"Retired: {towers.update(retired=True)}.")

    def suggest(self, request: HttpRequest) -> HttpResponse:
        chosen = TowerForm(request.POST if request.method == "POST" else None)
        if chosen.is_valid():
            tower = chosen.save()
            self.log_addition(request, tower, [{"added": {}}])
            self.message_user(
                request, format_html('Added <a href="../{}/change/">{}</a> to {}.', tower.pk, tower, tower.campaign)
            )
            return redirect(request.get_full_path())
        wish = WishForm(request.GET if "wiring" in request.GET else None, initial=request.GET.dict())
        candidates = wish.candidates() if wish.is_valid() else None
        return self.page(request, "suggest", "Suggest towers", wish=wish, candidates=candidates, chosen=chosen)
