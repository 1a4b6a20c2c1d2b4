from hashlib import sha256
from typing import Any

from adminsortable2.admin import SortableAdminBase, SortableTabularInline
from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from core import clock
from towers.admin.base import CatalogAdmin
from towers.admin.towers import TowerColumns
from towers.campaign_file import export_campaign, import_campaign
from towers.campaign_format import CampaignError
from towers.catalog import catalog
from towers.models import Campaign, CampaignTower, Street, TowerResult
from towers.statistics import tower_statistics


class CampaignForm(forms.ModelForm[Campaign]):
    version = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Campaign
        fields = ["title", "slug", "story", "published", "opens"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["version"] = (
            sha256(export_campaign(self.instance).encode()).hexdigest() if self.instance.pk else ""
        )

    def clean(self) -> dict[str, Any]:
        """This page saves every tower's place and state, so an old copy of it would undo other work."""
        super().clean()
        if self.cleaned_data.get("version") not in ("", self.initial["version"]):
            raise forms.ValidationError(
                "The campaign or its towers changed after this page was opened, so nothing was saved. "
                "Open it afresh in another tab, and copy your changes from this one."
            )
        return self.cleaned_data


class StreetFormSet(forms.BaseInlineFormSet[Street, Campaign, Any]):
    def clean(self) -> None:
        kept = [form.cleaned_data for form in self.forms if not form.cleaned_data.get("DELETE")]
        names = [street["name"] for street in kept if "name" in street]
        if len(set(names)) < len(names):
            raise forms.ValidationError("Two streets have the same name.")


class StreetInline(admin.TabularInline[Street, Campaign]):
    model = Street
    formset = StreetFormSet
    extra = 0

    # A street is part of its campaign, and has no rights of its own.
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("towers.change_campaign")

    has_add_permission = has_delete_permission = has_change_permission


class TowerInline(TowerColumns, SortableTabularInline):  # type: ignore[misc]
    model = CampaignTower
    verbose_name_plural = "Towers: drag them into order"
    fields = ("position", "shape", "tower", "par", "street", "retired")
    readonly_fields = ("shape", "tower", "par")
    extra = max_num = 0
    can_delete = False

    def get_formset(self, request: HttpRequest, obj: Campaign | None = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        streets = Street.objects.filter(campaign=obj)
        field = formset.form.base_fields.get("street")
        if field:
            field.queryset = streets
            # Listed once, or each row would ask for them again.
            field.choices = [("", "No street"), *streets.values_list("pk", "name")]
        return formset

    @admin.display(description="Tower")
    def tower(self, tower: CampaignTower) -> str:
        if tower.pk is None:  # the admin's hidden blank row
            return "-"
        change = reverse("admin:towers_campaigntower_change", args=[tower.pk])
        return format_html('<a href="{}">{}</a> (<a href="{}">play</a>)', change, tower.name, tower.get_absolute_url())


class ImportForm(forms.Form):
    file = forms.FileField(label="Campaign file (TOML)", allow_empty_file=True)


@admin.register(Campaign)
class CampaignAdmin(SortableAdminBase, CatalogAdmin[Campaign]):  # type: ignore[misc]
    form = CampaignForm
    change_form_template = "admin/towers/campaign_form.html"
    change_list_template = "admin/towers/campaign_list.html"
    list_display = ("title", "slug", "state", "size", "played")
    prepopulated_fields = {"slug": ["title"]}
    inlines = (StreetInline, TowerInline)
    actions = ("export",)

    def get_urls(self) -> list[URLPattern]:
        import_view = self.permitted_view(
            self.import_view,
            "towers.add_campaign",
            "towers.change_campaign",
            "towers.add_campaigntower",
            "towers.change_campaigntower",
        )
        statistics_view = self.permitted_view(self.statistics_view, "towers.view_campaign")
        return [
            path("import/", import_view, name="towers_campaign_import"),
            path("<int:pk>/figures/", statistics_view, name="towers_campaign_statistics"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        campaigns: QuerySet[Campaign] = super().get_queryset(request)
        return campaigns.annotate(size=Count("towers")).order_by("id")

    def get_inlines(self, request: HttpRequest, obj: Campaign | None) -> Any:
        return self.inlines if obj else (StreetInline,)

    def save_model(self, request: HttpRequest, obj: Campaign, form: CampaignForm, change: bool) -> None:
        was_public = change and Campaign.objects.get(pk=obj.pk).is_public()
        obj.save()
        if was_public and not obj.is_public():
            self.message_user(
                request, "Players now get 404 for its towers. Retiring those keeps their addresses.", messages.WARNING
            )
        elif obj.opens and not obj.published:
            self.message_user(
                request, "It is still a draft. Tick Published for it to open on that date.", messages.WARNING
            )

    def save_related(self, request: HttpRequest, form: CampaignForm, formsets: Any, change: bool) -> None:
        """Towers first, because one of them may name a street that is about to be deleted."""
        super().save_related(request, form, formsets[::-1], change)

    def view_on_site(self, campaign: Campaign) -> str:
        return campaign.get_absolute_url()

    @admin.display(description="State")
    def state(self, campaign: Campaign) -> str:
        if campaign.published and campaign.opens and not campaign.is_public():
            return f"Opens on {clock.long_date(campaign.opens)}"
        return "Published" if campaign.published else "Draft"

    @admin.display(description="Towers")
    def size(self, campaign: Any) -> int:
        return int(campaign.size)

    @admin.display(description="Players")
    def played(self, campaign: Campaign) -> str:
        return format_html(
            '<a href="{}">What players do</a>', reverse("admin:towers_campaign_statistics", args=[campaign.pk])
        )

    @admin.action(description="Export as a file", permissions=["view"])
    def export(self, request: HttpRequest, campaigns: QuerySet[Campaign]) -> HttpResponse | None:
        if len(campaigns) != 1:
            self.message_user(request, "A file holds one campaign. Tick just one.", messages.ERROR)
            return None
        headers = {"Content-Disposition": f'attachment; filename="{campaigns[0].slug}.toml"'}
        return HttpResponse(
            export_campaign(campaigns[0]), content_type="application/toml; charset=utf-8", headers=headers
        )

    def import_view(self, request: HttpRequest) -> HttpResponse:
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if form.is_valid():
            try:
                campaign, changed = import_campaign(form.cleaned_data["file"].read())
            except CampaignError as error:
                form.add_error(None, forms.ValidationError(["Nothing was imported.", *error.faults]))
            else:
                self.message_user(request, f"Imported {campaign}." if changed else f"{campaign} is like that already.")
                return redirect("admin:towers_campaign_change", campaign.pk)
        return self.render_page(request, "admin/towers/import.html", "Import a campaign", form=form)

    def statistics_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        listing = next((listing for listing in catalog().listings if listing.campaign.pk == pk), None)
        if listing is None:
            raise Http404("There is no such campaign.")
        statistics = tower_statistics(TowerResult.objects.all(), [deal.name for deal in listing.deals])
        rows = [(deal, statistics[deal.name]) for deal in listing.deals]
        most = max([1, *(row.finishers for _, row in rows)])
        return self.render_page(
            request, "admin/towers/statistics.html", f"What players do: {listing.campaign}", rows=rows, most=most
        )
