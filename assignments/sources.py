"""What an owner can set, and how setting it holds its towers for as long as the assignment lasts."""

import re
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from assignments.models import MAX_ASSIGNMENTS, Assignment, SetTower
from core.accounts.models import User
from core.guards.exceptions import RefusedError
from core.models import SiteState
from core.text import counted
from lanterns.game import LANTERNS
from lanterns.rules import LEVELS
from leagues.membership import lock_as_owned
from leagues.models import League
from towers.campaigns.catalog import catalog
from towers.game import TOWERS
from towers.grid import GRID
from towers.logic.game import LOGIC
from towers.models import CampaignTower
from towers.packs.authoring import delete_unneeded_towers
from towers.packs.game import PACK_TOWERS
from towers.packs.models import Pack, PackQuerySet, PackTower, id_in_link
from towers.rules.generators import DIFFICULTIES, KINDS, SIZES

NOUNS = {LOGIC.slug: "logic tower", GRID.slug: "grid", LANTERNS.slug: "lantern row"}  # of the games that generate


@dataclass(frozen=True)
class Source:
    """Either some particular `puzzles`, or a `kind` of which any number can be generated."""

    value: str  # in the form's field `what`
    group: str
    label: str
    game: str
    puzzles: tuple[str, ...] = ()
    kind: str = ""

    def names(self, count: int) -> list[str]:
        if not self.kind:
            return list(self.puzzles)
        # Random, so that nobody has met them. In a row, as `Assignment.name_for` needs.
        first = 100_000 + secrets.randbelow(900_000)
        return [f"{self.kind}-{seed}" for seed in range(first, first + count)]

    def title(self, count: int) -> str:
        return f"{counted(count, NOUNS[self.game])} ({self.label.lower()})" if self.kind else self.label


def choices_for(user: User) -> list[tuple[str, list[tuple[str, str]]]]:
    """Grouped, for a select."""
    groups = {
        "Your packs": _pack_choices(Pack.objects.visible().filter(author=user)),
        "Featured packs": _pack_choices(Pack.objects.featured().exclude(author=user)),
    }
    for source in _built_in():
        groups.setdefault(source.group, []).append((source.value, source.label))
    return [(group, choices) for group, choices in groups.items() if choices]


def find_source(what: str) -> Source | None:
    """`what` is a value of `choices_for`, or the address of a pack or a campaign."""
    if pack_id := id_in_link(what):
        pack = Pack.objects.visible().filter(pk=pack_id).first()
        towers = tuple(pack.towers.present().values_list("id", flat=True)) if pack else ()
        return Source(what, "Packs", pack.title, PACK_TOWERS.slug, towers) if pack else None
    if campaign := re.search(r"/towers(?:\?campaign=|#)([a-z0-9-]+)", what):
        what = f"campaign:{campaign[1]}"
    return next((source for source in _built_in() if source.value == what), None)


def _pack_choices(packs: PackQuerySet) -> list[tuple[str, str]]:
    latest: Iterable[Any] = packs.with_sizes().filter(Q(size__gt=0))[:50]  # mypy does not see `size`
    return [(pack.get_absolute_url(), f"{pack.title} ({counted(pack.size, 'tower')})") for pack in latest]


def _built_in() -> Iterator[Source]:
    for listing in catalog().public:
        campaign, names = listing.campaign, tuple(deal.name for deal in listing.deals)
        yield Source(f"campaign:{campaign.slug}", "Whole campaigns", campaign.title, TOWERS.slug, names)
    for listing in catalog().public:
        for street in filter(lambda street: street.name, listing.streets):
            names = tuple(deal.name for deal in street.deals)
            yield Source(f"street:{names[0]}", f"A street of {listing.campaign}", street.name, TOWERS.slug, names)
    for name, kind in KINDS.items():
        label = f"{kind.wiring.capitalize()} wiring, grade {kind.grade}"
        yield Source(f"logic:{name}", "Logic towers", label, LOGIC.slug, kind=name)
    for size, difficulty in product(SIZES, DIFFICULTIES):
        name = f"{size}-{difficulty}"
        yield Source(f"grid:{name}", "Light Grid", f"{size}×{size}, {difficulty}", GRID.slug, kind=name)
    for number, level in enumerate(LEVELS):
        label = f"{level.name}, {level.lanterns} lanterns"
        yield Source(f"lanterns:{number}", "Lantern rows", label, LANTERNS.slug, kind=f"row-{number}")


@transaction.atomic
def set_assignment(league: League, assignment: Assignment) -> Assignment:
    lock_as_owned(league)
    if league.assignments.count() >= MAX_ASSIGNMENTS:
        reason = f"A league holds {MAX_ASSIGNMENTS} assignments. Download an old one, and then delete it."
        raise RefusedError(409, "Enough assignments", reason)
    League.objects.filter(pk=league.pk).update(last_assignment=F("last_assignment") + 1)
    league.refresh_from_db(fields=["last_assignment"])
    assignment.league, assignment.number = league, league.last_assignment
    assignment.save()
    SetTower.objects.bulk_create(_hold_towers(assignment))
    return assignment


def _hold_towers(assignment: Assignment) -> list[SetTower]:
    """It reads them under the lock that their author or curator takes."""
    names = assignment.puzzles
    if assignment.game == PACK_TOWERS.slug:
        towers = PackTower.objects.present().filter(pk__in=names)
        Pack.objects.select_for_update().filter(pk__in=towers.values("pack")).first()
        held = [SetTower(assignment=assignment, pack_tower=tower, title=tower.name) for tower in towers]
    elif assignment.game == TOWERS.slug:
        SiteState.lock("campaigns")
        rows = CampaignTower.objects.filter(slug__in=names)
        held = [SetTower(assignment=assignment, campaign_tower=tower, title=tower.name) for tower in rows]
    else:
        return []
    if len(held) < len(names):
        raise RefusedError(409, "It has changed", "One of those towers has just been deleted. Set it again.")
    return held


def release_towers(instance: Assignment, **kwargs: Any) -> None:
    """After an assignment is deleted, whether alone or with its league."""
    if instance.game == PACK_TOWERS.slug:
        delete_unneeded_towers()


def delete_assignments(league: League, **kwargs: Any) -> None:
    """When a league is inherited. The heir is likely to be a pupil, who must not see the others' rows."""
    Assignment.objects.filter(league=league).delete()
