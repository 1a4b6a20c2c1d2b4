"""Reading a pack's tower from the database, through a small cache in each worker."""

import re
import time
from typing import NamedTuple

from django.core.cache import cache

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
    author_id: int | None
    hidden: bool
    removed: bool
    siblings: tuple[str, ...] = ()  # the ids of the pack's towers, in order
    kept_for: frozenset[int] = frozenset()  # if it is removed, the accounts in the leagues that it is set for


def find_tower(name: str, mid_run: bool) -> StoredTower | None:
    """Reads a tower afresh when it is opened. Moves use a copy cached for a few seconds."""
    if not _NAME.fullmatch(name):
        return None
    key = f"pack-tower:{name}"
    cached: tuple[StoredTower | None, float] = cache.get(key, (None, 0.0))
    known, read_at = cached
    if known and mid_run and time.monotonic() < read_at + catalog.FRESH_SECONDS:
        return known
    found = _read(name)
    cache.set(key, (found, time.monotonic()), timeout=None)
    return found


def _read(name: str) -> StoredTower | None:
    tower = PackTower.objects.filter(pk=name)
    fields = ("id", "name", "story", "look", "plan", "pack", "pack__title", "pack__author", "pack__hidden", "removed")
    row = tower.values_list(*fields).first()
    if row is None:
        return None
    stored = StoredTower(*row)
    if stored.removed:
        members = tower.values_list("set_as__assignment__league__members", flat=True)
        return stored._replace(kept_for=frozenset(members))
    siblings = tuple(PackTower.objects.present().filter(pack=stored.pack_id).values_list("id", flat=True))
    return stored._replace(siblings=siblings) if name in siblings else None
