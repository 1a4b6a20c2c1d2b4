"""Keeping albums: saving under the cap, noting when one is opened, and the gallery that a site starts with."""

import tomllib
from importlib.resources import files
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from albums.language import parse
from albums.models import SAFE_FROM_EVICTION, SavedAlbum
from core import clock
from core.accounts.models import Player
from core.guards.exceptions import RefusedError
from core.guards.outage import read_or_default
from core.guards.ratelimits import RateLimit
from core.models import SiteState
from core.upkeep import delete_rows

NEW_ALBUMS = RateLimit("new-albums", "new albums from your network this hour", "NEW_ALBUMS_PER_HOUR")


@transaction.atomic
def save(album: SavedAlbum, player: UUID, network: str) -> None:
    album.owner = Player.lock(player)
    NEW_ALBUMS.consume(network)
    SiteState.lock("albums")
    if (excess := SavedAlbum.objects.count() + 1 - settings.MAX_ALBUMS) > 0:
        _evict(excess)
    album.save(force_insert=True)


def note_opened(album: SavedAlbum) -> None:
    today = clock.today()
    if album.opened < today and read_or_default(0, lambda: SavedAlbum.objects.filter(pk=album.pk).update(opened=today)):
        album.opened = today


def adopt_albums(guest: Player, account: Player, **kwargs: Any) -> None:
    guest.albums.update(owner=account)


def export_albums(player: UUID, **kwargs: Any) -> dict[str, object]:
    albums = SavedAlbum.objects.filter(owner=player).order_by("made")
    return {"albums": list(albums.values("id", "title", "width", "height", "ovals", "made", "text"))}


def gallery_text(name: str, ending: str = "txt") -> str:
    return files("albums").joinpath(f"gallery/{name}.{ending}").read_text("utf-8")


def hang_gallery() -> None:
    for id, fields in reversed(tomllib.loads(gallery_text("index", "toml")).items()):
        text = gallery_text(id)
        SavedAlbum.objects.create(id=id, text=text, snapshots=len(parse(text).snapshots), featured=True, **fields)


def _evict(count: int) -> None:
    idle = SavedAlbum.objects.unopened_for(SAFE_FROM_EVICTION, clock.today())
    in_turn = (
        idle.alias(signed=Q(owner__user__isnull=False))
        .order_by("signed", "opened", "made")
        .values_list("pk", flat=True)
    )
    if delete_rows(idle.filter(pk__in=list(in_turn[:count]))) < count:
        reason = (
            f"The site holds {settings.MAX_ALBUMS:,} albums, and all are in the gallery or were opened this week, so "
            "none can make room. Your text is still here: keep a copy, and try again in a few days."
        )
        raise RefusedError(409, "The shelf is full", reason)
