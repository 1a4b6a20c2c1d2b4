"""What an owner can set, and the puzzles that each choice stands for."""

import re
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from django.db.models import Q

from core.accounts.models import User
from core.text import counted
from lanterns.game import LANTERNS
from lanterns.puzzle.levels import LEVELS
from towers.catalog import catalog
from towers.game import TOWERS
from towers.grid.game import GRID
from towers.grid.puzzle import DIFFICULTIES, SIZES
from towers.logic.game import LOGIC
from towers.packs.game import PACK_TOWERS
from towers.packs.models import Pack, PackQuerySet, id_in_link
from towers.rules.generators import KINDS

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
