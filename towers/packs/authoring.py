"""Making, changing and deleting packs.

Every change, and every result on a pack's tower, takes the pack's row lock.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from core.accounts.models import Player, User
from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.text import shorten
from towers.packs.models import COPY_OF, MAX_PACKS, MAX_TOWERS, RELATIVE_HIDDEN, Pack, PackTower, lock_removals

NEW_PACKS = RateLimit(
    "new-packs", gettext_lazy("There have been too many new packs from your network this hour."), "NEW_PACKS_PER_HOUR"
)


@transaction.atomic
def create_pack(pack: Pack, towers: Sequence[PackTower], author: User, network: str) -> Pack:
    """Saves a new pack with copies of the given towers, which may belong to another pack."""
    Player.lock_account(author)
    check_room_for_pack(author)
    if pack.original and _lock(pack.original).hidden:
        raise RefusedError(
            409, pgettext("a pack", "It is hidden"), _("A curator has hidden this pack, so it cannot be copied.")
        )
    NEW_PACKS.consume(network)
    pack.author = author
    store_pack(pack, towers)
    return pack


def store_pack(pack: Pack, towers: Sequence[PackTower]) -> None:
    pack.last_number = len(towers)
    pack.save(force_insert=True)
    PackTower.objects.bulk_create(_copy_into(pack, tower, number, number) for number, tower in enumerate(towers, 1))


def check_room_for_pack(author: User) -> None:
    if author.packs.count() >= MAX_PACKS:
        reason = _("You have %(most)s packs, which is the most. Delete one first.")
        raise RefusedError(409, _("Enough packs"), reason % {"most": MAX_PACKS})


def copy_pack(pack: Pack, author: User, network: str) -> Pack:
    """The copy has the words that its maker read."""
    copy = Pack(title=shorten(_(COPY_OF) % {"title": pack.shown_title}, 80), story=pack.shown_story, original=pack)
    towers = list(pack.towers.present())
    for tower in towers:
        tower.name, tower.story = tower.shown_name, tower.shown_story
    return create_pack(copy, towers, author, network)


def import_pack(pack: Pack, towers: Sequence[PackTower], author: User, network: str) -> Pack:
    """A file that holds the whole of a pack of this site makes a copy of that pack."""
    contents = pack.contents(towers)
    namesakes = Pack.objects.filter(title=pack.title, towers__plan__in=[tower.plan for tower in towers[:1]])
    earliest = namesakes.present().distinct().order_by("made")[:20]
    pack.original = next((each for each in earliest if each.contents() <= contents), None)
    return create_pack(pack, towers, author, network)


@transaction.atomic
def describe_pack(pack: Pack, changes: Mapping[str, str]) -> None:
    pack = _lock(pack)
    title, story = changes.get("title", pack.title), changes.get("story", pack.story)
    if (pack.title, pack.story) != (title, story):
        pack.title, pack.story = title, story
        _save_changed(pack, needs_review=True)


@transaction.atomic
def offer_pack(pack: Pack, offered: bool) -> None:
    pack = _lock(pack)
    if offered and pack.hidden:
        raise RefusedError(
            409, pgettext("a pack", "It is hidden"), _("A curator has hidden this pack, so it cannot be offered.")
        )
    if offered and not pack.towers.present().exists():
        raise RefusedError(409, pgettext("a pack", "It is empty"), _("Add a tower to the pack before you offer it."))
    if offered != pack.offered:
        Pack.objects.filter(pk=pack.pk).update(offered=offered, featured=False, declined=False, revised=False)


@transaction.atomic
def add_tower(pack: Pack, design: PackTower) -> PackTower:
    pack = _lock(pack)
    if pack.towers.present().count() >= MAX_TOWERS:
        reason = _("A pack holds %(most)s towers. Remove one, or start another.")
        raise RefusedError(409, _("This pack is full"), reason % {"most": MAX_TOWERS})
    pack.last_number += 1
    last_position = pack.towers.aggregate(last=Max("position", default=0))["last"]
    tower = _copy_into(pack, design, pack.last_number, last_position + 1)
    tower.save(force_insert=True)
    _save_changed(pack, needs_review=True)
    return tower


@transaction.atomic
def change_tower(tower: PackTower, design: PackTower, fields: Collection[str]) -> PackTower:
    """Gives the tower these fields of the design, and returns it as it then is."""
    pack = _lock(tower.pack)
    current = pack.towers.present().filter(pk=tower.pk).first()
    if current is None:
        raise RefusedError(409, _("It is gone"), _("That tower has just been removed from the pack."))
    changes = {field: getattr(design, field) for field in fields if getattr(design, field) != getattr(current, field)}
    if "plan" in changes:
        if reason := current.why_fixed:
            raise RefusedError(409, _("Its plan is fixed"), f"{reason} " + _("Add the new plan as another tower."))
        current.results.all().delete()  # only the author can have one, and it was earned on the old plan
    if changes:
        pack.towers.filter(pk=tower.pk).update(**changes)
        current.refresh_from_db()
        _save_changed(pack, needs_review=True)
    return current


@transaction.atomic
def move_tower(tower: PackTower, place: int) -> None:
    """Moves a tower to a place, counted from 1. A place beyond either end means that end."""
    pack = _lock(tower.pack)
    before = list(pack.towers.present())
    towers = [each for each in before if each != tower]
    towers.insert(max(place - 1, 0), tower)
    if tower in before and towers != before:
        for position, each in enumerate(towers, 1):
            each.position = position
        PackTower.objects.bulk_update(towers, ["position"])
        _save_changed(pack)


@transaction.atomic
def remove_tower(pack: Pack, number: int) -> bool:
    """Returns whether an assignment keeps it."""
    lock_removals()
    pack = _lock(pack)
    tower = pack.towers.filter(pk=pack.tower_id(number))
    if tower.present().exists():
        _remove(tower)
        if not pack.towers.present().exists():
            pack.offered = pack.featured = False
        _save_changed(pack)
    return tower.exists()


@transaction.atomic
def delete_packs(packs: QuerySet[Pack]) -> None:
    """If assignments keep any of a pack's towers, its row stays with no author, so that it can still be hidden."""
    lock_removals()
    for pk in list(packs.order_by("pk").values_list("pk", flat=True)):
        pack = Pack.objects.select_for_update().get(pk=pk)
        _pass_on_reports(pack)
        if pack.towers.exclude(set_as=None).exists():
            _remove(pack.towers.all())
            pack.author, pack.title, pack.story, pack.offered = None, "A deleted pack", "", False
            pack.built_in = False
            _save_changed(pack, needs_review=True)
        else:
            _delete_row(pack)


@transaction.atomic
def delete_unneeded_towers() -> None:
    """Deletes the removed towers that no assignment holds any more, and the deleted packs that this leaves empty."""
    lock_removals()
    towers = PackTower.objects.filter(removed=True, set_as=None)
    if packs := list(Pack.objects.select_for_update().filter(pk__in=towers.values("pack"))):
        for pack in packs:
            if pack.is_deleted and not pack.towers.exclude(set_as=None).exists():
                _delete_row(pack)
        towers.delete()


def _pass_on_reports(pack: Pack) -> None:
    """What was reported is still up if a relative holds all of the pack. The author's own is the first choice."""
    if reports := list(pack.reports.exclude(reason__endswith=RELATIVE_HIDDEN)):
        first = [pack, *pack.originals()][-1]
        others = [each for each in (first, *first.all_copies()) if each != pack and not each.hidden]
        others.sort(key=lambda each: each.author_id != pack.author_id)
        if holder := next((each for each in others if each.holds_all_of(pack)), None):
            for report in reports:
                holder.reports.create(reason=report.reason, made=report.made)


def _delete_row(pack: Pack) -> None:
    """Its original takes its place, or else a copy does, so that a take-down still finds all."""
    copies = list(pack.copies.order_by("made"))
    heirs = chain(pack.originals(), (copy for copy in copies if copy.holds_all_of(pack)), copies)
    if heir := next(heirs, None):
        pack.copies.exclude(pk=heir.pk).update(original=heir)
    pack.delete()


def _remove(towers: QuerySet[PackTower]) -> None:
    towers.filter(set_as=None).delete()
    towers.update(removed=True)


def _lock(pack: Pack) -> Pack:
    locked = Pack.objects.present().select_for_update().filter(pk=pack.pk).first()
    if locked is None:
        raise RefusedError(409, _("It is gone"), _("That pack has just been deleted."))
    return locked


def _save_changed(pack: Pack, needs_review: bool = False) -> None:
    """Saves the pack. With `needs_review` it leaves the public list, which shows only what a curator has seen."""
    pack.changed = timezone.now()
    if needs_review and pack.featured:
        pack.featured, pack.revised = False, True
    pack.save()


def _copy_into(pack: Pack, design: PackTower, number: int, position: int) -> PackTower:
    fields = {field: getattr(design, field) for field in ("story", "look", "plan", "par", "grade")}
    name = design.name or _("Tower %(number)s") % {"number": number}
    return PackTower(id=pack.tower_id(number), pack=pack, position=position, name=name, **fields)
