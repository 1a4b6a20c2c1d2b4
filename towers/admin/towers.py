"""A campaign's towers: their list, their form, and the page that suggests new ones."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AdminTextInputWidget
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from core.accounts.visitor import SiteRequest
from core.seeded_random import SeededRandom
from core.submissions.models import already_created, create_once
from towers.admin.base import TowerColumns
from towers.admin.ordering import TOWERS_A_PAGE, ids_in_order, save_tower_order
from towers.admin.plans import PlanAdmin, PlanForm, TowerPreview
from towers.campaigns.catalog import catalog, publishing_changes
from towers.models import Campaign, CampaignTower, Street, TowerResult, free_number, taken_tower_slugs
from towers.rules.generators import OUTLINES, Recipe, graded_towers, lit_outline
from towers.rules.plan import Plan, PlanError, canonical_form
from towers.rules.reasoning import GRADES
from towers.rules.tower import Tower
from towers.rules.wiring import wiring_choices
from towers.scene.looks import LOOKS

WANTED, TRIES = 8, 200
GRADED_TRIES = 40  # each costs far more


class WrappedLineInput(AdminTextInputWidget):
    """For a line that is too long to see in an ordinary box."""

    template_name = forms.Textarea.template_name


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
        return self.cleaned_data


class SuggestionForm(forms.Form):
    campaign = forms.ModelChoiceField(Campaign.objects.order_by("-id"), empty_label=None)
    shape = forms.ChoiceField(choices=[(name, name.capitalize()) for name in OUTLINES])
    floors = forms.IntegerField(min_value=3, max_value=8, initial=5)
    columns = forms.IntegerField(min_value=3, max_value=8, initial=5)
    wiring = forms.ChoiceField(choices=wiring_choices)
    jams = forms.IntegerField(label="Jammed switches", min_value=0, max_value=3, initial=0)
    grade = forms.TypedChoiceField(
        choices=[("", "Any"), *((each, each) for each in GRADES)], coerce=int, required=False
    )
    least = forms.IntegerField(label="Par from", min_value=1, max_value=32, initial=4)
    most = forms.IntegerField(label="Par to", min_value=1, max_value=32, initial=7)
    batch = forms.IntegerField(min_value=0, max_value=10**6, required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.cleaned_data["least"] > self.cleaned_data["most"]:
            raise forms.ValidationError("The range of par runs backwards.")
        return self.cleaned_data

    def candidates(self) -> list[TowerPreview]:
        """None is a tower that the site has already, however turned."""
        options = self.cleaned_data
        pars = range(options["least"], options["most"] + 1)
        name = f"suggestion-{options['batch'] or 0}"
        looks = SeededRandom(name, "looks").sample(tuple(LOOKS), WANTED)
        seen = {canonical_form(deal.puzzle.plan) for deal in catalog().deals.values()}
        taken = taken_tower_slugs()
        found: list[TowerPreview] = []
        with suppress(PlanError):
            for tower in self._towers(SeededRandom(name, "towers")):
                if tower.par in pars and (like := canonical_form(tower.plan)) not in seen:
                    seen.add(like)
                    look = looks[len(found)]
                    number = free_number(look, taken)
                    found.append(TowerPreview.of(tower, look, f"{look}-{number}", f"{look.capitalize()} No. {number}"))
                if len(found) == WANTED:
                    break
        return found

    def _towers(self, random: SeededRandom) -> Iterator[Tower]:
        options = self.cleaned_data
        floors, columns, least, most = options["floors"], options["columns"], options["least"], options["most"]
        if options["grade"]:
            lit = Plan(lit_outline(options["shape"], floors, columns), options["wiring"])
            return graded_towers(lit, options["grade"], (least, most), random, GRADED_TRIES)
        recipe = Recipe(
            (options["wiring"],),
            (options["shape"],),
            (floors, floors),
            (columns, columns),
            (least, most + 2),
            options["jams"],
        )
        return recipe.towers(random, TRIES)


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

    def save_model(self, request: HttpRequest, obj: CampaignTower, form: Any, change: bool) -> None:
        """A newcomer goes to the end of its street, or else of its campaign."""
        super().save_model(request, obj, form, change)
        if not change or {"campaign", "street"} & set(form.changed_data):
            others = ids_in_order(obj.campaign.towers.exclude(pk=obj.pk))
            save_tower_order(obj.campaign, [*others, obj.pk], newcomers=[obj.pk])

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
        self.update_each(request, towers, "Retired", retired=True)

    def suggest_view(self, request: SiteRequest) -> HttpResponse:
        chosen = TowerForm(request.POST or None)
        if chosen.is_bound and (tower := self._add_suggestion(request, chosen)):
            link = reverse("admin:towers_campaigntower_change", args=[tower.pk])
            self.message_user(request, format_html('Added <a href="{}">{}</a> to {}.', link, tower, tower.campaign))
            return redirect(request.get_full_path())
        form = SuggestionForm(request.GET if "wiring" in request.GET else None, initial=request.GET.dict())
        candidates = form.candidates() if form.is_valid() else None
        if candidates and chosen.errors:  # the one that was refused keeps what was typed
            plan, title, slug = (request.POST.get(name, "") for name in ("plan", "name", "slug"))
            candidates = [
                replace(each, title=title, name=slug) if each.text.split() == plan.split() else each
                for each in candidates
            ]
        return self.render_page(
            request, "admin/towers/suggest.html", "Suggest towers", form=form, candidates=candidates, chosen=chosen
        )

    @publishing_changes()
    def _add_suggestion(self, request: SiteRequest, form: TowerForm) -> CampaignTower | None:
        def add() -> CampaignTower:
            self.save_model(request, form.instance, form, change=False)
            self.log_addition(request, form.instance, [{"added": {}}])
            return form.instance

        return create_once(request, CampaignTower, add) if form.is_valid() else already_created(request, CampaignTower)
