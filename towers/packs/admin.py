import time
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from albums.admin import ReportableAdmin, ReportAdmin
from core.submissions.models import create_once
from core.text import counted
from towers.models import Campaign
from towers.packs.authoring import delete_packs
from towers.packs.files import make_campaign
from towers.packs.forms import PackForm
from towers.packs.models import Pack, PackQuerySet, PackReport, id_in_link

_STATES = {
    "unlisted": "Unlisted",
    "waiting": "Offered",
    "featured": "On the public list",
    "revised": "Changed since it was featured",
    "declined": "Declined",
    "hidden": "Hidden",
}


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("waiting", "Offered, and waiting"), ("featured", "On the public list"), ("hidden", "Hidden")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        assert isinstance(queryset, PackQuerySet)
        states = {
            "waiting": queryset.waiting(),
            "featured": queryset.featured(),
            "hidden": queryset.filter(hidden=True),
        }
        return states.get(self.value() or "", queryset)


class DatedActionForm(ActionForm):
    listed = forms.FloatField(label="", initial=time.time, required=False, widget=forms.HiddenInput)


@admin.register(Pack)
class PackAdmin(ReportableAdmin[Pack]):
    form = PackForm
    readonly_fields = ("picture", "made_by", "state", "its_towers", "copied_from", "its_copies", "made", "changed")
    fields = ("title", "story", *readonly_fields)
    list_display = ("picture", "title", "made_by", "state", "changed")
    list_filter = (StateFilter,)
    list_select_related = ("author",)
    search_fields = ("title", "=id", "=author__folded_name", "towers__name")
    search_help_text = "A pack’s title or link, its author’s name, or one of its towers."
    ordering = ("-changed",)
    action_form = DatedActionForm
    actions = ("feature", "decline", "hide", "show", "copy_to_campaign")

    def get_deleted_objects(self, objs: Sequence[Pack] | QuerySet[Pack], request: HttpRequest) -> Any:
        """Django would call a pack protected if a class holds one of its towers, but `delete_packs` keeps those."""
        return [pack.loss() for pack in objs], {"packs": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Pack) -> None:
        delete_packs(Pack.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Pack]) -> None:
        delete_packs(queryset)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Pack], search_term: str) -> Any:
        """A pasted link finds its pack."""
        return super().get_search_results(request, queryset, id_in_link(search_term) or search_term)

    @admin.display(description="Author")
    def made_by(self, pack: Pack) -> str:
        if pack.built_in:
            return "the site"
        return pack.author.username if pack.author else "-"

    @admin.display(description="Towers")
    def its_towers(self, pack: Pack) -> str:
        rows = [
            (tower.get_absolute_url(), tower.name, " (kept for a class)" if tower.removed else "")
            for tower in pack.towers.all()
        ]
        return format_html_join(", ", '<a href="{}">{}</a>{}', rows) or "None"

    @admin.display(description="Copied from")
    def copied_from(self, pack: Pack) -> str:
        return _links([pack.original] if pack.original else [])

    @admin.display(description="Copies")
    def its_copies(self, pack: Pack) -> str:
        return _links(pack.all_copies())

    @admin.display(description="State")
    def state(self, pack: Pack) -> str:
        if pack.hidden_with_id:
            return "Hidden with its original"
        return "Deleted, but set for a class" if pack.is_deleted and not pack.hidden else _STATES[pack.status]

    @admin.action(description="Feature on the public list", permissions=["change"])
    @transaction.atomic
    def feature(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        offered = self._offered(request, packs)
        offered.filter(first_featured=None).update(first_featured=timezone.now())
        self.update_each(request, offered, "Featured", featured=True)

    @admin.action(description="Decline, or take off the public list", permissions=["change"])
    def decline(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        def decline_one(pack: Pack) -> int:
            still_offered = Pack.objects.filter(pk=pack.pk).exclude(offered=False, featured=False)
            return still_offered.update(offered=False, featured=False, declined=True)

        self.change_each(request, packs, "Declined", decline_one)

    def take_down(self, request: HttpRequest, pack: Pack) -> bool:
        copies, albums, reported = pack.hide()
        for copy in copies:
            self.log_change(request, copy, f"Hidden with “{pack}”.")
        if copies or albums:
            also = f"{counted(len(copies), 'copy', 'copies')} and {counted(albums, 'album')}"
            self.message_user(request, f"Hidden with “{pack}”: {also}.")
        if reported:
            related = counted(reported, "related pack")
            self.message_user(request, f"Look under Pack reports for {related} of “{pack}”.", messages.WARNING)
        for campaign in pack.campaigns():
            words = "The campaign {} ({}) seems to be made from “{}”, and is not hidden with it."
            warning = format_html(words, _campaign_link(campaign), campaign.state, pack)
            self.message_user(request, warning, messages.WARNING)
        return not pack.hidden or pack.hidden_with_id is not None

    @admin.action(description="Show again", permissions=["change"])
    def show(self, request: HttpRequest, packs: QuerySet[Pack]) -> None:
        def show_one(pack: Pack) -> bool:
            shown = pack.show()
            for copy in set(shown) - {pack}:
                self.log_change(request, copy, f"Shown again with “{pack}”.")
            return bool(shown) or pack.hidden

        self.change_each(request, packs, "Shown again", show_one)

    def has_campaign_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["towers.add_campaign", "towers.add_campaigntower"])

    @admin.action(description="Make a draft campaign of it", permissions=["campaign"])
    @transaction.atomic
    def copy_to_campaign(self, request: Any, packs: QuerySet[Pack]) -> None:
        def copy_all() -> Campaign:
            made = {pack: make_campaign(pack) for pack in offered}
            for pack, campaign in made.items():
                self.log_change(request, pack, f"Copied to the campaign {campaign.slug}.")
            return made[offered[0]]

        if offered := list(self._offered(request, packs)):
            first = create_once(request, Campaign, copy_all)
            # They were made under one hold of the campaigns' lock, so no other has an id among theirs.
            for campaign in Campaign.objects.filter(pk__gte=first.pk, from_pack=True).order_by("pk")[: len(offered)]:
                self.message_user(request, format_html("Made the draft campaign {}.", _campaign_link(campaign)))

    def _offered(self, request: HttpRequest, packs: QuerySet[Pack]) -> QuerySet[Pack]:
        """Those that may be made public: their authors agree, and they are as the curator saw them."""
        listed, ready = float(request.POST.get("listed") or time.time()), []
        for pack in Pack.objects.filter(pk__in=packs.values("pk")).select_for_update().order_by("pk"):
            if pack.hidden:
                cause = "it is hidden"
            elif not (pack.offered or pack.built_in):
                cause = "its author has not offered it"
            elif pack.changed.timestamp() > listed:
                cause = "its author has changed it since you opened the list, so look at it again"
            else:
                ready.append(pack.pk)
                continue
            self.message_user(request, f"“{pack}” is left as it was: {cause}.", messages.WARNING)
        return Pack.objects.filter(pk__in=ready)


@admin.register(PackReport)
class PackReportAdmin(ReportAdmin):
    subject_field = "pack"


def _campaign_link(campaign: Campaign) -> str:
    return format_html('<a href="{}">{}</a>', reverse("admin:towers_campaign_change", args=[campaign.pk]), campaign)


def _links(packs: list[Pack]) -> str:
    rows = [
        (reverse("admin:packs_pack_change", args=[pack.pk]), pack.title, " (hidden)" if pack.hidden else "")
        for pack in packs
    ]
    return format_html_join(", ", '<a href="{}">{}</a>{}', rows) or "None"
