from uuid import UUID

from django.conf import settings
from django.urls import reverse

from albums.initial_data import load_gallery
from albums.models import KEPT, Report, SavedAlbum
from core.accounts.models import Player
from core.cleanup import CleanupRule
from core.hooks import DashboardFigure, Hooks

UNOPENED_ALBUMS = CleanupRule(
    what="albums",
    when=f"when nobody has opened them for {KEPT.days} days, except the gallery",
    expired=lambda now: SavedAlbum.objects.unopened_for(KEPT, now.date()),
)


def adopt_albums(guest: Player, account: Player) -> None:
    guest.albums.update(owner=account)


def export_albums(player: UUID) -> dict[str, object]:
    albums = SavedAlbum.objects.filter(owner=player).order_by("made")
    fields = ("id", "title", "width", "height", "ovals", "snapshots", "made", "opened", "featured", "hidden", "text")
    rows = list(albums.values(*fields, "puzzle", "hidden_with_puzzle"))
    for row in rows:
        # Only the game, as in "/pack". The rest would give an unlisted pack's link to anybody who copies its album.
        row["puzzle"] = row["puzzle"].rpartition("/")[0]
    return {"albums": rows}


def album_figures() -> list[DashboardFigure]:
    albums, reports = SavedAlbum.objects.count(), Report.objects.count()
    return [
        DashboardFigure(
            "Albums",
            f"{albums:,} of {settings.MAX_ALBUMS:,}",
            link=reverse("admin:albums_savedalbum_changelist"),
            worrying=albums >= settings.MAX_ALBUMS,
        ),
        DashboardFigure(
            "Reports waiting", f"{reports:,}", link=reverse("admin:albums_report_changelist"), worrying=reports > 0
        ),
    ]


hooks = Hooks(
    initial_data={"gallery": load_gallery},
    adopt_guest=adopt_albums,
    export_data=export_albums,
    cleanup_rules=lambda: [UNOPENED_ALBUMS],
    dashboard_figures=album_figures,
)
