"""Making and changing packs. Every change, and every result on a pack's tower, takes the pack's row lock."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from core.accounts.models import Player, User
from core.guards.exceptions import RefusedError
from core.guards.ratelimits import RateLimit
from core.text import shorten
from towers.packs.models import MAX_PACKS, MAX_TOWERS, Pack, PackTower

NEW_PACKS = RateLimit("new-packs", "new packs from your network this hour", "NEW_PACKS_PER_HOUR")
_DESIGN_FIELDS = ("name", "story", "look", "plan", "par", "grade")


@transaction.atomic
def create_pack(author: User, network: str, title: str, story: str, towers: Sequence[PackTower] = ()) -> Pack:
    """Creates a pack with copies of the given towers, which may belong to another pack."""
    if not Player.lock_existing(user=author):
        raise RefusedError(409, "No account", "This account has just been deleted.")
    check_room_for_pack(author)
    NEW_PACKS.consume(network)
    pack = Pack.objects.create(author=author, title=title, story=story, last_number=len(towers))
    PackTower.objects.bulk_create(
        _copy_into_pack(tower, pack, number, number) for number, tower in enumerate(towers, 1)
    )
    return pack


def check_room_for_pack(author: User) -> None:
    if author.packs.count() >= MAX_PACKS:
        raise RefusedError(409, "Enough packs", f"You have {MAX_PACKS} packs, which is the most. Delete one first.")


def copy_pack(pack: Pack, author: User, network: str) -> Pack:
    return create_pack(author, network, shorten(f"Copy of {pack.title}", 80), pack.story, list(pack.towers.all()))


@transaction.atomic
def describe_pack(pack: Pack, title: str, story: str) -> None:
    pack = _lock(pack)
    if (pack.title, pack.story) != (title, story):
        pack.title, pack.story = title, story
        _save_changed(pack, needs_review=True)


@transaction.atomic
def offer_pack(pack: Pack, offered: bool) -> None:
    pack = _lock(pack)
    if offered and pack.hidden:
        raise RefusedError(409, "It is hidden", "A curator has hidden this pack, so it cannot be offered.")
    if offered and not pack.towers.exists():
        raise RefusedError(409, "It is empty", "Add a tower to the pack before you offer it.")
    Pack.objects.filter(pk=pack.pk).update(offered=offered, featured=pack.featured and offered)


@transaction.atomic
def add_tower(pack: Pack, design: PackTower) -> PackTower:
    pack = _lock(pack)
    if pack.towers.count() >= MAX_TOWERS:
        raise RefusedError(409, "This pack is full", f"A pack holds {MAX_TOWERS} towers. Remove one, or start another.")
    pack.last_number += 1
    last_position = pack.towers.aggregate(last=Max("position", default=0))["last"]
    tower = _copy_into_pack(design, pack, pack.last_number, last_position + 1)
    tower.save(force_insert=True)
    _save_changed(pack, needs_review=True)
    return tower


@transaction.atomic
def change_tower(tower: PackTower, design: PackTower) -> None:
    pack = _lock(tower.pack)
    current = pack.towers.filter(pk=tower.pk).first()
    if current is None:
        raise RefusedError(409, "It is gone", "That tower has just been removed from the pack.")
    if design.plan != current.plan:
        if current.frozen:
            reason = "Somebody else has played this tower, so its plan is fixed. Add the new plan as another tower."
            raise RefusedError(409, "Its plan is fixed", reason)
        current.results.all().delete()  # only the author can have one, and it was earned on the old plan
    changed = _copy_into_pack(design, pack, current.number, current.position)
    if _design_of(changed) != _design_of(current):
        changed.save(update_fields=_DESIGN_FIELDS)
        _save_changed(pack, needs_review=True)


@transaction.atomic
def move_tower(tower: PackTower, place: int) -> None:
    """Moves a tower to a place, counted from 1. A place beyond either end means that end."""
    pack = _lock(tower.pack)
    before = list(pack.towers.all())
    towers = [each for each in before if each != tower]
    towers.insert(max(place - 1, 0), tower)
    if tower in before and towers != before:
        for position, each in enumerate(towers, 1):
            each.position = position
        PackTower.objects.bulk_update(towers, ["position"])
        _save_changed(pack)


@transaction.atomic
def remove_tower(tower: PackTower) -> None:
    pack = _lock(tower.pack)
    pack.towers.filter(pk=tower.pk).delete()
    if not pack.towers.exists():
        pack.offered = pack.featured = False
    _save_changed(pack)


def lock_before_deleting(instance: Pack, **kwargs: Any) -> None:
    """Locks a pack that is being deleted, and deletes any towers that were added after Django listed them."""
    Pack.objects.select_for_update().filter(pk=instance.pk).first()
    instance.towers.all().delete()


def _lock(pack: Pack) -> Pack:
    locked = Pack.objects.select_for_update().filter(pk=pack.pk).first()
    if locked is None:
        raise RefusedError(409, "It is gone", "That pack has just been deleted.")
    return locked


def _save_changed(pack: Pack, needs_review: bool = False) -> None:
    """Saves the pack. With `needs_review` it leaves the public list, which shows only what a curator has seen."""
    pack.changed = timezone.now()
    if needs_review:
        pack.featured = False
    pack.save()


def _design_of(tower: PackTower) -> dict[str, Any]:
    return {field: getattr(tower, field) for field in _DESIGN_FIELDS}


def _copy_into_pack(design: PackTower, pack: Pack, number: int, position: int) -> PackTower:
    tower = PackTower(id=f"{pack.id}-{number}", pack=pack, position=position, **_design_of(design))
    tower.name = tower.name or f"Tower {number}"
    return tower
