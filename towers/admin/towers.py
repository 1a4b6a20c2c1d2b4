from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from core.text import counted
from towers.admin.base import TowerColumns, WrappedLineInput, publishing_on_post
from towers.admin.inlines import TOWERS_A_PAGE
from towers.admin.ordering import ids_in_order, save_order
from towers.admin.plans import PlanAdmin, PlanForm
from towers.admin.suggestions import SuggestionForm, as_typed
from towers.models import Campaign, CampaignTower, Street, TowerResult
from towers.publishing import check_plan_fits_slug


class StreetField(forms.ModelChoiceField[Street]):
    def label_from_instance(self, obj: Street) -> str:
        return f"{obj.campaign}: {obj}"


class TowerForm(PlanForm[CampaignTower]):
    street = StreetField(Street.objects.select_related("campaign"), required=False)

    class Meta:
        model = CampaignTower
        fields = ["campaign", "street", "name", "slug", "story", "look", "plan", "retired"]
        widgets = {"story": WrappedLineInput({"rows": 3})}
        help_texts = {"slug": "The end of its address. It and the plan are fixed once the campaign is public."}

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in ("slug", "plan"):  # the page may have been opened while the tower was a draft
            shown = self.data.get(f"initial-{name}", getattr(self.instance, name)).split()
            if name not in self.fields and (typed := self.data.get(name, "").split()) and typed != shown:
                raise forms.ValidationError(
                    f"This tower has been published, so its {name} is fixed. You had typed: {' / '.join(typed)}"
                )
        saved = {name: getattr(self.instance, name, None) for name in self.Meta.fields}
        values: dict[str, Any] = saved | self.cleaned_data
        campaign, street = values["campaign"], values["street"]
        if street and campaign and street.campaign != campaign:
            self.add_error("street", "That street is in another campaign.")
        if "plan" in self.fields and not self.errors.keys() & {"slug", "plan"}:
            try:
                check_plan_fits_slug(values["plan"], values["slug"])
            except forms.ValidationError as error:
                self.add_error("plan", error)
        return self.cleaned_data

    def clean_campaign(self) -> Campaign | None:
        campaign: Campaign | None = self.cleaned_data["campaign"]  # a preview needs none
        if campaign is None or campaign.pk == self.instance.campaign_id:
            return campaign
        if self.instance.pk and self.instance.campaign.is_public() and not campaign.is_public():
            raise forms.ValidationError("That campaign is not public, so players would lose this tower’s address.")
        return campaign

    def save(self, commit: bool = True) -> CampaignTower:
        """A newcomer goes to the end of its street, or else of its campaign."""
        tower = self.instance
        if tower.pk is None or {"campaign", "street"} & set(self.changed_data):
            others = tower.campaign.towers.exclude(pk=tower.pk)
            save_order(others, ids_in_order(others))
            last = others.filter(street=tower.street, street__isnull=False).last() or others.last()
            tower.position = last.position + 1 if last else 1
            others.filter(position__gte=tower.position).update(position=F("position") + 1)
        return super().save(commit)


@admin.register(CampaignTower)
class TowerAdmin(TowerColumns, PlanAdmin[CampaignTower]):
    form = TowerForm
    change_list_template = "admin/towers/tower_list.html"
    list_display = ("shape", "title", "slug", "campaign", "street", "par", "state")
    list_display_links = ("title",)
    list_filter = ("campaign", "retired")
    list_select_related = ("campaign", "street")
    search_fields = ("name", "slug")
    ordering = ("campaign", "position", "id")
    actions = ("retire",)

    def get_urls(self) -> list[URLPattern]:
        suggest_view = self.permitted_view(self.suggest_view, "towers.add_campaigntower")
        return [path("suggest/", suggest_view, name="towers_campaigntower_suggest"), *super().get_urls()]

    def get_fields(self, request: HttpRequest, obj: CampaignTower | None = None) -> Any:
        return ["fixed_plan" if name == "plan" and obj and obj.is_frozen else name for name in TowerForm.Meta.fields]

    def get_readonly_fields(self, request: HttpRequest, obj: CampaignTower | None = None) -> tuple[str, ...]:
        return ("slug", "fixed_plan") if obj and obj.is_frozen else ()

    def get_prepopulated_fields(self, request: HttpRequest, obj: CampaignTower | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: CampaignTower | None = None) -> bool:
        """A tower that somebody has played can only be retired."""
        played = obj is not None and TowerResult.objects.filter(puzzle=obj.slug).exists()
        return super().has_delete_permission(request, obj) and not played

    def response_post_save_change(self, request: HttpRequest, obj: CampaignTower) -> HttpResponseRedirect:
        """Back to the page of its campaign that lists it."""
        if not self.admin_site.get_model_admin(Campaign).has_view_permission(request):
            return super().response_post_save_change(request, obj)
        page = ids_in_order(obj.campaign.towers.all()).index(obj.pk) // TOWERS_A_PAGE + 1
        query = {"towers": page} if page > 1 else {}
        return HttpResponseRedirect(reverse("admin:towers_campaign_change", args=[obj.campaign_id], query=query))

    response_post_save_add = response_post_save_change

    @admin.display(description="Name", ordering="name")
    def title(self, tower: CampaignTower) -> str:
        return str(tower)

    @admin.display(description="State", ordering="retired")
    def state(self, tower: CampaignTower) -> str:
        return "Retired" if tower.retired else "Listed"

    @admin.display(description="Plan")
    def fixed_plan(self, tower: CampaignTower) -> str:
        return format_html(
            '<pre class="plan">{}</pre>It has been public, so its slug and plan are fixed. '
            '<a href="{}?copy={}">Copy as a new tower</a>',
            tower.plan,
            reverse("admin:towers_campaigntower_add"),
            tower.slug,
        )

    @admin.action(description="Retire", permissions=["change"])
    def retire(self, request: HttpRequest, towers: QuerySet[CampaignTower]) -> None:
        listed = towers.filter(retired=False)
        for tower in listed:
            self.log_change(request, tower, "Retired.")
        self.message_user(request, f"Retired {counted(listed.update(retired=True), 'tower')}.")

    def suggest_view(self, request: HttpRequest) -> HttpResponse:
        chosen = TowerForm(request.POST if request.method == "POST" else None)
        with publishing_on_post(request):
            if chosen.is_valid():
                tower = chosen.save()
                self.log_addition(request, tower, [{"added": {}}])
                change = reverse("admin:towers_campaigntower_change", args=[tower.pk])
                message = format_html('Added <a href="{}">{}</a> to {}.', change, tower, tower.campaign)
                self.message_user(request, message)
                return redirect(request.get_full_path())
        form = SuggestionForm(request.GET if "wiring" in request.GET else None, initial=request.GET.dict())
        candidates = form.candidates() if form.is_valid() else None
        if candidates and chosen.errors:
            candidates = [as_typed(each, request.POST) for each in candidates]
        return self.render_page(
            request, "admin/towers/suggest.html", "Suggest towers", form=form, candidates=candidates, chosen=chosen
        )
