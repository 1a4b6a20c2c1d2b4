import secrets
from datetime import date, timedelta

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from albums.rendering import AlbumRenderer
from core import clock
from core.accounts.models import Player
from core.accounts.visitor import Visitor
from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.models import SiteState, delete_rows
from core.text import shorten
from core.translation import thousands, translate_stored

MAX_TEXT = 65_536  # bytes of UTF-8
VERY_LONG = 250_000  # characters. A kept game is not held to MAX_TEXT, and on a densely wired tower can reach 2 MB.
KEPT = timedelta(days=90)
SAFE_FROM_EVICTION = timedelta(days=7)
NEW_ALBUMS = RateLimit(
    "new-albums",
    gettext_lazy("There have been too many new albums from your network this hour."),
    "NEW_ALBUMS_PER_HOUR",
)
VERY_LONG_GAMES = RateLimit(
    "very-long-games", gettext_lazy("There have been too many very long games kept from your network this hour."), 10
)


def new_id() -> str:
    return secrets.token_hex(10)


class AlbumQuerySet(models.QuerySet["SavedAlbum"]):
    def visible(self) -> "AlbumQuerySet":
        return self.filter(hidden=False)

    def gallery(self) -> "AlbumQuerySet":
        return self.visible().filter(featured=True).order_by("-made", "id")

    def unopened_for(self, span: timedelta, today: date) -> "AlbumQuerySet":
        return self.filter(featured=False, opened__lt=today - span)

    def hide_with_puzzle(self) -> int:
        """Closes their reports too, and returns how many it hid."""
        Report.objects.filter(album__in=self).delete()
        return self.visible().update(hidden=True, hidden_with_puzzle=True)

    def show_with_puzzle(self) -> int:
        """An album that a curator has hidden for its own sake stays hidden."""
        return self.filter(hidden=True, hidden_with_puzzle=True).update(hidden=False, hidden_with_puzzle=False)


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

    @property
    def shown_title(self) -> str:
        """Only the albums that the site came with have no owner."""
        return self.title if self.owner_id else translate_stored(self.title)

    def get_thumbnail_url(self) -> str:
        """Its last snapshot. Showing that in a list does not count as opening the album."""
        return reverse("albums:album_svg", args=[self.id, self.snapshots]) + "?thumbnail"

    def mark_opened(self) -> None:
        """The gallery's albums never expire, and are the only ones that a crawler is led to."""
        if self.opened < clock.today() and not self.featured:
            self.opened = clock.today()
            SavedAlbum.objects.filter(pk=self.pk).update(opened=self.opened)

    def hide(self) -> None:
        SavedAlbum.objects.filter(pk=self.pk).update(hidden=True, hidden_with_puzzle=False)
        self.reports.all().delete()

    @property
    def kept_until(self) -> date:
        return self.opened + KEPT


class BaseReport(models.Model):
    """A visitor's complaint, which waits for a curator. A subclass adds the key to what is reported."""

    reason = models.TextField("what is wrong with it", max_length=500)
    made = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True
        ordering = ["made"]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Report(BaseReport):
    album = models.ForeignKey(SavedAlbum, models.CASCADE, related_name="reports")

    class Meta(BaseReport.Meta):
        verbose_name = "album report"


@transaction.atomic
def save_album(album: SavedAlbum, visitor: Visitor, network: str) -> SavedAlbum:
    """Saves a new album within the rate limits, and makes room for it if the site is full."""
    album.owner = visitor.lock()
    NEW_ALBUMS.consume(network)
    if len(album.text) > VERY_LONG:
        VERY_LONG_GAMES.consume(network)
    SiteState.lock("albums")
    if (excess := SavedAlbum.objects.count() + 1 - settings.MAX_ALBUMS) > 0:
        _evict(excess)
    album.save(force_insert=True)
    return album


def _evict(count: int) -> None:
    idle = SavedAlbum.objects.unopened_for(SAFE_FROM_EVICTION, clock.today())
    first_to_go = (
        idle.alias(has_account=models.Q(owner__user__isnull=False))
        .order_by("has_account", "opened", "made")
        .values_list("pk", flat=True)
    )
    if delete_rows(idle.filter(pk__in=list(first_to_go[:count]))) < count:
        reason = _(
            "The site holds %(most)s albums, and all are in the gallery or were opened this week, so "
            "none can make room. Keep a copy of your commands, and try again in a few days."
        )
        raise RefusedError(409, _("No room for another album"), reason % {"most": thousands(settings.MAX_ALBUMS)})
