from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.html import format_html

from albums.models import Report, Reportable, SavedAlbum
from core import clock
from core.admin import ModerationAdmin


def thumbnail(subject: Reportable) -> str:
    picture = '<a href="{}"><img class="thumbnail" src="{}" alt="Open {}" loading="lazy"></a>'
    return format_html(picture, subject.get_absolute_url(), subject.get_thumbnail_url(), subject.title)


@admin.register(SavedAlbum)
class AlbumAdmin(ModerationAdmin[SavedAlbum]):
    curator_permissions = ("view", "change", "delete")
    list_display = ("picture", "title", "owner", "snapshots", "featured", "hidden", "opened")
    list_display_links = ("title",)
    list_filter = ("featured", "hidden")
    list_select_related = ("owner__user",)
    list_per_page = 25
    search_fields = ("title", "=id", "=owner__user__username", "text")
    ordering = ("-made",)
    readonly_fields = ("picture", "saved_by", "made", "opened")
    actions = ("feature", "unfeature", "hide", "show")

    def save_model(self, request: HttpRequest, obj: SavedAlbum, form: ModelForm[SavedAlbum], change: bool) -> None:
        if "featured" in form.changed_data:
            obj.opened = clock.today()
        obj.save()

    @admin.display(description="Picture")
    def picture(self, album: SavedAlbum) -> str:
        return thumbnail(album)

    @admin.display(description="Saved by")
    def saved_by(self, album: SavedAlbum) -> str:
        return str(album.owner or "the site")

    @admin.action(description="Feature in the gallery", permissions=["change"])
    def feature(self, request: HttpRequest, albums: QuerySet[SavedAlbum]) -> None:
        self.message_user(request, f"Featured: {albums.update(featured=True, hidden=False)}.")

    @admin.action(description="Take out of the gallery", permissions=["change"])
    def unfeature(self, request: HttpRequest, albums: QuerySet[SavedAlbum]) -> None:
        # Its 90 days begin now, or tonight's prune might take it.
        self.message_user(request, f"Taken out: {albums.update(featured=False, opened=clock.today())}.")

    @admin.action(description="Hide", permissions=["change"])
    def hide(self, request: HttpRequest, albums: QuerySet[SavedAlbum]) -> None:
        self.message_user(request, f"Hidden: {albums.update(hidden=True)}.")

    @admin.action(description="Show again", permissions=["change"])
    def show(self, request: HttpRequest, albums: QuerySet[SavedAlbum]) -> None:
        self.message_user(request, f"Shown again: {albums.update(hidden=False)}.")


@admin.register(Report)
class ReportAdmin(ModerationAdmin[Report]):
    """A queue: dealing with a report removes it."""

    curator_permissions = ("view", "delete")
    list_display = ("picture", "reported", "reason", "made")
    list_display_links = None
    list_select_related = ("album", "pack")
    fields = readonly_fields = ("reported", "reason")
    actions = ("uphold", "dismiss")

    @admin.display(description="Picture")
    def picture(self, report: Report) -> str:
        return thumbnail(report.subject)

    @admin.display(description="Reported")
    def reported(self, report: Report) -> str:
        return f"{'Album' if report.album else 'Pack'}: {report.subject.title}"

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["albums.change_savedalbum", "albums.delete_report"])

    @admin.action(description="Hide what was reported, and close its reports", permissions=["hide"])
    def uphold(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        if not request.user.has_perm("packs.change_pack"):
            reports = reports.filter(pack=None)
        subjects = {report.subject for report in reports}
        for subject in subjects:
            subject.hide()
        self.message_user(request, f"Hidden: {len(subjects)}.")

    @admin.action(description="Dismiss", permissions=["delete"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.message_user(request, f"Dismissed: {reports.delete()[0]}.")
