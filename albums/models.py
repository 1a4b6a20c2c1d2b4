import secrets
from datetime import date, timedelta
from typing import Any, Protocol

from django.db import models
from django.urls import reverse
from django.utils import timezone

from albums.formats.renderer import AlbumRenderer
from core import clock
from core.accounts.models import Player
from core.text import shorten

MAX_TEXT = 65_536  # bytes of UTF-8
VERY_LONG = 250_000  # characters. A kept game is not held to MAX_TEXT, and on a densely wired tower can reach 2 MB.
KEPT = timedelta(days=90)
SAFE_FROM_EVICTION = timedelta(days=7)


def new_id() -> str:
    return secrets.token_hex(10)


class AlbumQuerySet(models.QuerySet["SavedAlbum"]):
    def visible(self) -> "AlbumQuerySet":
        return self.filter(hidden=False)

    def gallery(self) -> "AlbumQuerySet":
        return self.visible().filter(featured=True).order_by("-made", "id")

    def unopened_for(self, span: timedelta, today: date) -> "AlbumQuerySet":
        return self.filter(featured=False, opened__lt=today - span)


class SavedAlbum(models.Model):
    id = models.CharField(primary_key=True, max_length=40, default=new_id, editable=False)
    owner = models.ForeignKey(Player, models.CASCADE, null=True, editable=False, related_name="albums")
    title = models.CharField(max_length=80)
    width = models.PositiveSmallIntegerField(editable=False)
    height = models.PositiveSmallIntegerField(editable=False)
    ovals = models.CharField(max_length=6, default="centre", editable=False)
    snapshots = models.PositiveSmallIntegerField(editable=False)
    featured = models.BooleanField("in the gallery", default=False)
    hidden = models.BooleanField(default=False, help_text="Its address answers 404 to all but its owner and staff.")
    # For a game, or a copy of one. It is an address, because most puzzles have no row to refer to.
    puzzle = models.TextField(blank=True, editable=False, db_index=True)
    hidden_with_puzzle = models.BooleanField(default=False, editable=False)  # so it comes back when the puzzle does
    made = models.DateTimeField(default=timezone.now, editable=False)
    opened = models.DateField("last opened", default=clock.today, editable=False, db_index=True)
    # Last, because SQLite reads through a long column to reach those behind it.
    text = models.TextField(editable=False)

    objects = AlbumQuerySet.as_manager()

    class Meta:
        verbose_name = "album"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("albums:album", args=[self.id])

    @classmethod
    def from_renderer(cls, renderer: AlbumRenderer, text: str, ovals: str = "centre") -> "SavedAlbum":
        return cls(
            title=shorten(renderer.title, 80),
            width=renderer.width,
            height=renderer.height,
            snapshots=len(renderer.album),
            text=text,
            ovals=ovals,
        )

    def get_thumbnail_url(self) -> str:
        """Its last snapshot. Showing that in a list does not count as opening the album."""
        return reverse("albums:album_svg", args=[self.id, self.snapshots]) + "?thumbnail"

    def hide(self) -> None:
        SavedAlbum.objects.filter(pk=self.pk).update(hidden=True, hidden_with_puzzle=False)
        self.reports.all().delete()

    @property
    def kept_until(self) -> date:
        return self.opened + KEPT


class Reportable(Protocol):
    """What the queue shows of an album or a pack."""

    title: Any
    hidden: Any

    def get_absolute_url(self) -> str: ...
    def get_thumbnail_url(self) -> str: ...
    def hide(self) -> object: ...


class Report(models.Model):
    """Of an album or of a pack, so that curators have one queue."""

    album = models.ForeignKey(SavedAlbum, models.CASCADE, null=True, related_name="reports")
    pack = models.ForeignKey("packs.Pack", models.CASCADE, null=True, related_name="reports")
    reason = models.TextField("what is wrong with it", max_length=500)
    made = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["made"]
        constraints = [
            models.CheckConstraint(condition=models.Q(album=None) ^ models.Q(pack=None), name="report_has_one_subject")
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def subject(self) -> Reportable:
        subject = self.album or self.pack
        assert subject
        return subject
