"""Reading a pack's tower from the database, through a small cache in each worker."""

import re
import time
from typing import NamedTuple

from django.core.cache import cache

from core.guards.outage import read_quickly
from towers import catalog
from towers.packs.models import ID_PATTERN, PackTower

_NAME = re.compile(f"{ID_PATTERN}-[0-9]{{1,18}}")


class StoredTower(NamedTuple):
    """All that a deal is made from."""

    id: str
    name: str
    story: str
    look: str
    plan: str
    pack_id: str
    pack_title: str
    author_id: int
    hidden: bool
    siblings: tuple[str, ...]  # the ids of the pack's towers, in order


def find_tower(name: str, mid_run: bool) -> StoredTower | None:
    """Reads a tower afresh when it is opened. Moves use a copy cached for a few seconds, or longer in an outage."""
    if not _NAME.fullmatch(name):
        return None
    key = f"pack-tower:{name}"
    cached: tuple[StoredTower | None, float] = cache.get(key, (None, 0.0))
    known, read_at = cached
    if known and mid_run and time.monotonic() < read_at + catalog.FRESH_SECONDS:
        return known
    found: StoredTower | None = read_quickly(cached[0], lambda: _read(name)) if known else _read(name)
    cache.set(key, (found, time.monotonic()), timeout=None)
    return found


def _read(name: str) -> StoredTower | None:
    row = (
        PackTower.objects.filter(pk=name)
        .values_list("id", "name", "story", "look", "plan", "pack", "pack__title", "pack__author", "pack__hidden")
        .first()
    )
    siblings = tuple(PackTower.objects.filter(pack=name.partition("-")[0]).values_list("id", flat=True))
    return StoredTower(*row, siblings) if row and name in siblings else None
