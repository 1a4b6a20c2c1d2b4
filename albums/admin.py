import re
from collections import Counter
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.html import format_html

from albums.models import BaseReport, Report, SavedAlbum
from core import clock
from core.admin import ModelT, ModerationAdmin
from core.text import counted

_ID_IN_LINK = re.compile(r"(?:\balbum|/savedalbum)/([\w-]+)")


def _thumbnail(subject: Any) -> str:
    picture = '<a href="{}"><img class="thumbnail" src="{}" alt="Open {}" loading="lazy"></a>'
    return format_html(picture, subject.get_absolute_url(), subject.get_thumbnail_url(), subject.title)


class ReportableAdmin(ModerationAdmin[ModelT]):
    """For a model that visitors can report, and that has a `title` and `get_thumbnail_url`."""

    list_display_links = ("title",)
    list_per_page = 25

    @admin.display(description="Picture")
    def picture(self, subject: ModelT) -> str:
        return _thumbnail(subject)

    @admin.action(description="Hide, and close its reports", permissions=["change"])
    def hide(self, request: HttpRequest, subjects: QuerySet[ModelT]) -> None:
        self.change_each(request, subjects, "Hidden", partial(self.take_down, request))

    def take_down(self, request: HttpRequest, subject: ModelT) -> bool:
        """Hides it and closes its reports. Returns False if it was hidden for its own sake already."""
        raise NotImplementedError


@admin.register(SavedAlbum)
class AlbumAdmin(ReportableAdmin[SavedAlbum]):
    curator_permissions = ("view", "change", "delete")
    list_display = ("picture", "title", "state", "saved_by", "snapshots", "opened")
    list_filter = ("featured", "hidden")
    list_select_related = ("owner__user",)
    search_fields = ("title", "=id", "=owner__user__folded_name", "puzzle", "text")
    search_help_text = "Paste an album’s link, or search for a title, an owner’s name or words in the commands."
    ordering = ("-made",)
    fields = ("picture", "title", "saved_by", "game_of", "state", "featured", "hidden", "made", "opened")
    readonly_fields = ("picture", "saved_by", "game_of", "state", "made", "opened")
    actions = ("feature", "unfeature", "hide", "show")

    def save_model(self, request: HttpRequest, obj: SavedAlbum, form: ModelForm[SavedAlbum], change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "featured" in form.changed_data:
            SavedAlbum.objects.filter(pk=obj.pk).update(opened=clock.today())
        if form.cleaned_data.get("hidden"):
            obj.hide()

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[SavedAlbum], search_term: str) -> Any:
        if found := _ID_IN_LINK.search(search_term):
            return queryset.filter(pk=found[1]), False
        return super().get_search_results(request, queryset, search_term)

    @admin.display(description="Saved by", ordering="owner")
    def saved_by(self, album: SavedAlbum) -> str:
        return str(album.owner or "the site")

    @admin.display(description="Game of")
    def game_of(self, album: SavedAlbum) -> str:
        return format_html('<a href="{0}">{0}</a>', album.puzzle) if album.puzzle else "-"

    @admin.display(description="State")
    def state(self, album: SavedAlbum) -> str:
        if album.hidden:
            return "Hidden with its pack" if album.hidden_with_puzzle else "Hidden"
        return "In the gallery" if album.featured else "Unlisted"

    @admin.action(description="Feature in the gallery", permissions=["change"])
    def feature(self, request: HttpRequest, albums: QuerySet[SavedAlbum]) -> None:
        for album in albums.filter(hidden=True):
            self.message_user(
                request, f"“{album}” is left as it was: it is hidden. Show it again first.", messages.WARNING
            )
        self.update_each(request, albums.filter(hidden=False), "Featured", featured=True)

    @admin.action(description="Take out of the gallery", permissions=["change"])
    def unfeature(self, request: HttpRequest, albums: QuerySet[SavedAlbum]) -> None:
        def take_out(album: SavedAlbum) -> int:
            # Its 90 days begin now, or tonight's prune might take it.
            return SavedAlbum.objects.filter(pk=album.pk, featured=True).update(featured=False, opened=clock.today())

        self.change_each(request, albums, "Taken out of the gallery", take_out)

    def take_down(self, request: HttpRequest, album: SavedAlbum) -> bool:
        album.hide()
        return not album.hidden or album.hidden_with_puzzle

    @admin.action(description="Show again", permissions=["change"])
    def show(self, request: HttpRequest, albums: QuerySet[SavedAlbum]) -> None:
        self.update_each(request, albums, "Shown again", hidden=False, hidden_with_puzzle=False)


@admin.register(Report)
class ReportAdmin(ModerationAdmin[Any]):
    """A queue: dealing with a report removes it, so its history is written on what was reported."""

    subject_field = "album"  # the key to what was reported, whose admin is a `ReportableAdmin`
    curator_permissions = ("view", "delete")
    list_display = ("picture", "reported", "reason", "made")
    list_display_links = None
    list_select_related = True
    fields = readonly_fields = ("reported", "reason")
    actions = ("uphold", "dismiss")

    @property
    def subject_admin(self) -> Any:
        return self.admin_site.get_model_admin(self.model._meta.get_field(self.subject_field).related_model)

    @admin.display(description="Picture")
    def picture(self, report: BaseReport) -> str:
        return _thumbnail(self.reported(report))

    @admin.display(description="Reported")
    def reported(self, report: BaseReport) -> Any:
        return getattr(report, self.subject_field)

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return self.has_delete_permission(request) and self.subject_admin.has_change_permission(request)

    @admin.action(description="Hide what was reported, and close its reports", permissions=["hide"])
    @transaction.atomic
    def uphold(self, request: HttpRequest, reports: QuerySet[BaseReport]) -> None:
        self.log_deletions(request, reports)
        counts = Counter(map(self.reported, reports))
        hidden = [subject for subject in counts if self.subject_admin.take_down(request, subject)]
        for subject in hidden:
            self.log_change(request, subject, "Hidden after a report.")
        if hidden:
            self.message_user(request, f"Hidden: {len(hidden):,}.")
        elif counts:
            self.message_user(request, f"Closed {counted(counts.total(), 'report')} of what was hidden already.")

    @admin.action(description="Dismiss", permissions=["delete"])
    @transaction.atomic
    def dismiss(self, request: HttpRequest, reports: QuerySet[BaseReport]) -> None:
        self.log_deletions(request, reports)
        for subject, count in Counter(map(self.reported, reports)).items():
            self.log_change(request, subject, f"Dismissed {counted(count, 'report')}.")
        self.message_user(request, f"Dismissed: {reports.delete()[0]:,}.")
