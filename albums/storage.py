"""Saving an album under the site's cap, making room for it, and noting when one is opened."""

from collections.abc import Collection

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from albums.models import SAFE_FROM_EVICTION, VERY_LONG, Report, SavedAlbum
from core import clock
from core.accounts.visitor import Visitor
from core.batches import delete_rows
from core.guards.exceptions import RefusedError
from core.guards.ratelimits import RateLimit
from core.models import SiteState

NEW_ALBUMS = RateLimit("new-albums", "new albums from your network this hour", "NEW_ALBUMS_PER_HOUR")
VERY_LONG_GAMES = RateLimit("very-long-games", "very long games kept from your network this hour", 10)


@transaction.atomic
def save_album(album: SavedAlbum, visitor: Visitor, network: str) -> SavedAlbum:
    album.owner = visitor.lock()
    NEW_ALBUMS.consume(network)
    if len(album.text) > VERY_LONG:
        VERY_LONG_GAMES.consume(network)
    SiteState.lock("albums")
    if (excess := SavedAlbum.objects.count() + 1 - settings.MAX_ALBUMS) > 0:
        _evict(excess)
    album.save(force_insert=True)
    return album


@transaction.atomic
def hide_albums_of(puzzles: Collection[str]) -> int:
    """Hides the albums of the puzzles with these addresses, closes their reports, and returns how many it hid."""
    albums = SavedAlbum.objects.filter(puzzle__in=puzzles)
    Report.objects.filter(album__in=albums).delete()
    return albums.visible().update(hidden=True, hidden_with_puzzle=True)


def show_albums_of(puzzles: Collection[str]) -> int:
    """Undoes `hide_albums_of`. An album that a curator has hidden for its own sake stays hidden."""
    albums = SavedAlbum.objects.filter(puzzle__in=puzzles, hidden=True, hidden_with_puzzle=True)
    return albums.update(hidden=False, hidden_with_puzzle=False)


def mark_opened(album: SavedAlbum) -> None:
    today = clock.today()
    if album.opened < today:
        SavedAlbum.objects.filter(pk=album.pk).update(opened=today)
        album.opened = today


def _evict(count: int) -> None:
    idle = SavedAlbum.objects.unopened_for(SAFE_FROM_EVICTION, clock.today())
    first_to_go = (
        idle.alias(has_account=Q(owner__user__isnull=False))
        .order_by("has_account", "opened", "made")
        .values_list("pk", flat=True)
    )
    if delete_rows(idle.filter(pk__in=list(first_to_go[:count]))) < count:
        reason = (
            f"The site holds {settings.MAX_ALBUMS:,} albums, and all are in the gallery or were opened this week, so "
            "none can make room. Keep a copy of your commands, and try again in a few days."
        )
        raise RefusedError(409, "No room for another album", reason)
