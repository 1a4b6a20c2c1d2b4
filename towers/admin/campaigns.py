"""The list of campaigns, and the pages that change, import and count one."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core import signing
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from core.text import counted, decode
from towers.admin.base import PublishingAdmin
from towers.admin.ordering import StreetInline, TowerInline, ids_in_order, moved, save_order
from towers.campaigns.catalog import catalog, publishing_changes
from towers.campaigns.file_format import CampaignError, campaign_version, export_campaign
from towers.campaigns.importing import import_campaign
from towers.campaigns.progress import campaign_statistics
from towers.models import UNPLACED, Campaign

_IMPORT_PERMISSIONS = [f"towers.{verb}_{name}" for verb in ("add", "change") for name in ("campaign", "campaigntower")]
_SALT = "campaign import"


class ImportForm(forms.Form):
    file = forms.FileField(label="Campaign file (TOML)", allow_empty_file=True)


class CampaignForm(forms.ModelForm[Campaign]):
    version = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Campaign
        fields = ["title", "slug", "story", "published", "opens"]
        widgets = {"story": forms.Textarea({"rows": 4, "class": "vLargeTextField"})}
        help_texts = {"slug": "Links to the campaign hold it, so it is fixed once the campaign is public."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["version"] = campaign_version(self.instance)

    def clean(self) -> dict[str, Any]:
        """This page saves its towers' places and states, so an old copy of it would undo other work."""
        super().clean()
        if self.cleaned_data.get("version") not in ("", self.initial["version"]):
            raise forms.ValidationError(
                "The campaign or its towers changed after this page was opened, so nothing was saved. "
                "Open it afresh in another tab, and copy your changes from this one."
            )
        return self.cleaned_data


@admin.register(Campaign)
class CampaignAdmin(PublishingAdmin[Campaign]):
    form = CampaignForm
    change_form_template = "admin/towers/campaign_form.html"
    change_list_template = "admin/towers/campaign_list.html"
    list_display = ("__str__", "state", "size", "move", "played")
    sortable_by = ()  # the list shows the order that players see
    prepopulated_fields = {"slug": ["title"]}
    inlines = (StreetInline, TowerInline)
    actions = ("export",)

    def get_urls(self) -> list[URLPattern]:
        move_view = self.permitted_view(self.move_view, "towers.change_campaign")
        statistics_view = self.permitted_view(self.statistics_view, "towers.view_campaign")
        import_view = self.permitted_view(self.import_view, *_IMPORT_PERMISSIONS)
        return [
            path("import/", import_view, name="towers_campaign_import"),
            path("<int:pk>/move/", move_view, name="towers_campaign_move"),
            path("<int:pk>/figures/", statistics_view, name="towers_campaign_statistics"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return super().get_queryset(request).annotate(size=Count("towers")).order_by("position", "id")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [name for name in self.list_display if name != "move" or self.has_change_permission(request)]

    def get_readonly_fields(self, request: HttpRequest, obj: Campaign | None = None) -> tuple[str, ...]:
        return ("credit",) if obj and obj.credit else ()

    def get_inlines(self, request: HttpRequest, obj: Campaign | None) -> Any:
        return self.inlines if obj else (StreetInline,)

    def get_formset_kwargs(self, request: HttpRequest, obj: Campaign, inline: Any, prefix: str) -> dict[str, Any]:
        return super().get_formset_kwargs(request, obj, inline, prefix) | {"page_number": request.GET.get(prefix)}

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        """The form is sent with no fragment, so that the answer opens at its messages."""
        return super().change_view(request, object_id, request.get_full_path())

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
        """Towers first, because one of them may name a street that is about to be deleted or moved."""
        super().save_related(request, form, formsets[::-1], change)

    def view_on_site(self, campaign: Campaign) -> str:
        return campaign.get_absolute_url()

    @admin.display(description="Towers")
    def size(self, campaign: Any) -> int:
        return int(campaign.size)

    @admin.display(description="Order")
    def move(self, campaign: Campaign) -> str:
        order = ids_in_order(Campaign.objects.all())
        context = {"campaign": campaign, "place": order.index(campaign.pk) + 1, "last": len(order)}
        return render_to_string("admin/towers/move_buttons.html", context)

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

    @method_decorator(require_POST)
    def move_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        try:
            place = forms.IntegerField(min_value=1, max_value=UNPLACED).clean(request.POST.get("place"))
        except forms.ValidationError:
            self.message_user(request, "Nothing was moved, because a place is a number from 1.", messages.ERROR)
            return redirect("admin:towers_campaign_changelist")
        with publishing_changes():
            campaign = get_object_or_404(Campaign, pk=pk)
            order = moved(ids_in_order(Campaign.objects.all()), {pk: place})
            save_order(Campaign.objects.all(), order)
            self.log_change(request, campaign, f"Moved to place {order.index(pk) + 1}.")
        self.message_user(request, f"“{campaign}” is now in place {order.index(pk) + 1} of {len(order)}.")
        return redirect("admin:towers_campaign_changelist")

    def statistics_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        listing = next((listing for listing in catalog().listings if listing.campaign.pk == pk), None)
        if listing is None:
            raise Http404("There is no such campaign.")
        statistics, counted_at = campaign_statistics(pk, listing.slugs, recount=request.method == "POST")
        rows = [(deal, statistics[deal.name]) for deal in listing.deals]
        return self.render_page(
            request,
            "admin/towers/statistics.html",
            f"What players do: {listing.campaign}",
            campaign=listing.campaign,
            rows=rows,
            most=max([1, *(row.finishers for _, row in rows)]),
            counted=counted_at,
        )

    def import_view(self, request: HttpRequest) -> HttpResponse:
        """It takes two steps: the curator sees what the file would change, and then agrees to just that."""
        is_upload = request.method == "POST" and "shown" not in request.POST
        form = ImportForm(request.POST, request.FILES) if is_upload else ImportForm()
        faults: tuple[str, ...] = ()
        try:
            if "shown" in request.POST:
                text, digest = signing.loads(request.POST["shown"], salt=_SALT)
                return self._import(request, text.encode(), agreed=digest)
            if form.is_valid():
                return self._import(request, form.cleaned_data["file"].read())
        except CampaignError as error:
            faults = error.faults
        except signing.BadSignature:
            faults = ("the file did not arrive whole, so choose it again",)
        return self.render_page(request, "admin/towers/import.html", "Import a campaign", form=form, faults=faults)

    def _import(self, request: HttpRequest, data: bytes, agreed: str | None = None) -> HttpResponse:
        campaign, changes = import_campaign(data, dry_run=agreed is None, agreed=agreed)
        if agreed and not changes.lines:  # a second tap
            self.message_user(request, f"Imported “{campaign}”.")
        elif not changes.lines:
            self.message_user(request, f"“{campaign}” is like that already, so nothing changed.")
        elif agreed == changes.digest:
            self.log_change(request, campaign, " ".join(["Imported a file.", *changes.lines]))
            self.message_user(request, f"Imported “{campaign}”, with {counted(len(changes.lines), 'change')}.")
            if changes.warning:
                self.message_user(request, changes.warning, messages.WARNING)
        else:
            return self.render_page(
                request,
                "admin/towers/import_preview.html",
                f"Import “{campaign}”?",
                changes=changes,
                sections=changes.sections | {"Not in the file": changes.kept},
                is_outdated=agreed is not None,
                # The page carries the file itself, compressed so that the largest still fits a request.
                shown=signing.dumps([decode(data), changes.digest], salt=_SALT, compress=True),
            )
        return redirect("admin:towers_campaign_change", campaign.pk)
