"""Everything that a teacher can choose to set, with what it teaches and how big it is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from django.db.models import Max, Min, Q

from assignments.lessons import ready_lessons
from assignments.models import MAX_GENERATED, MAX_PUZZLES
from assignments.sources import Source
from core.accounts.models import User
from core.text import counted, counted_presses, shorten
from lanterns.game import LANTERNS
from lanterns.rules import LEVELS, MAX_NUMBER
from towers.campaigns.catalog import CampaignListing, catalog
from towers.deal import TowerDeal
from towers.game import TOWERS
from towers.grid import GRID
from towers.logic.game import LOGIC
from towers.packs.game import PACK_TOWERS
from towers.packs.models import Pack, PackQuerySet, id_in_link
from towers.rules.generators import DIFFICULTIES, KINDS, SIZES, deal_grid
from towers.rules.wiring import WIRINGS

PACKS_SHOWN = 50
LONGEST_STORY = 120

# A street's own idea is an instruction to the player. Any street that is not here shows that instead.
_STREET_TEACHES = {
    "Plus Place": "The rule of the game, and spotting a shape.",
    "Corner Close": "Recognising a shape when part of it is cut off.",
    "Overlap Alley": "Taking overlapping shapes apart: two flips cancel.",
    "Twice Terrace": "Odd and even, and why order does not matter.",
    "Padlock Passage": "First deductions: finding the only switch that can do it.",
    "Chasers’ Hill": "Following an algorithm, one floor at a time.",
    "Attic Row": "Trying cases in order.",
    "Mirror Mews": "Using symmetry to cut down the cases.",
    "Whisper Walk": "One problem with several solutions, and finding the shortest.",
    "Neighbours’ Yard": "Deducing from two clues at once.",
    "Crossed Close": "Carrying a method over to a new rule.",
    "Far Wires": "Picturing rules that act at a distance.",
    "Wick Lane": "Practice at spotting shapes, with little guidance.",
    "Crooked Row": "Adapting to walls, bars and new rules.",
    "Owl Street": "Choosing a method, where trial and error fails.",
    "Tinkers’ Walk": "Keeping a record through a long search.",
    "Rust Quay": "Perseverance: the hardest towers, for pencil and paper.",
}
_GRADE_TEACHES = {
    1: "Deduction from one clue at a time.",
    2: "Deduction by comparing two clues.",
    3: "Odd and even across three clues.",
}
_DIFFICULTY_TEACHES = {
    "easy": "Spotting the shapes that a few presses left.",
    "normal": "Untangling shapes that overlap.",
    "hard": "Working to a method, on any board that can be solved.",
}


@dataclass(frozen=True)
class Group:
    title: str
    about: str
    sources: Sequence[Source]


def groups_for(user: User) -> list[Group]:
    """As the picker shows them, which is also the order in which several are played."""
    own, featured = Pack.objects.visible().filter(author=user), Pack.objects.featured().exclude(author=user)
    groups = [
        Group("The ready lessons", "The same as above, with a date and a note of your own.", ready_lessons()),
        *_built_in(),
        Group("Your packs", "Towers that you add later do not join an assignment.", _packs(own)),
        Group("Featured packs", "Made by players, and chosen by a curator.", _packs(featured)),
    ]
    return [group for group in groups if group.sources]


def find_source(what: str) -> Source | None:
    """`what` is a source's value, or the address of any pack or campaign."""
    if pack_id := id_in_link(what):
        pack = Pack.objects.visible().filter(pk=pack_id).first()
        towers = tuple(pack.towers.present().values_list("id", flat=True)) if pack else ()
        return Source(pack.get_absolute_url(), pack.title, PACK_TOWERS.slug, towers) if pack else None
    if campaign := re.search(r"/towers(?:\?campaign=|#)([a-z0-9-]+)", what):
        what = f"campaign:{campaign[1]}"
    sources = [*ready_lessons(), *(source for group in _built_in() for source in group.sources)]
    return next((source for source in sources if source.value == what), None)


def _packs(packs: PackQuerySet) -> list[Source]:
    """For showing only: `find_source` reads a pack's towers once it is chosen."""
    present = Q(towers__removed=False)
    pars = {"least": Min("towers__par", filter=present), "most": Max("towers__par", filter=present)}
    # mypy does not see annotations.
    latest: Iterable[Any] = packs.with_sizes().annotate(**pars).filter(Q(size__gt=0))[:PACKS_SHOWN]
    return [
        Source(
            pack.get_absolute_url(),
            pack.title,
            PACK_TOWERS.slug,
            teaches=shorten(pack.story, LONGEST_STORY),
            size=f"{counted(pack.size, 'tower')} · {_presses(pack.least, pack.most)}",
            picture=pack.get_thumbnail_url(),
        )
        for pack in latest
    ]


def _built_in() -> Iterator[Group]:
    for listing in sorted(catalog().public, key=lambda listing: not listing.is_school):
        about = "One idea to a street, in the order to teach them." if listing.is_school else listing.campaign.story
        yield Group(listing.campaign.title, shorten(about, LONGEST_STORY), list(_campaign(listing)))
    yield from _generated()


def _campaign(listing: CampaignListing) -> Iterator[Source]:
    is_built_in = listing.is_school or listing.campaign.slug == "city"
    for street in filter(lambda street: street.name, listing.streets):
        teaches = _STREET_TEACHES.get(street.name, street.idea) if is_built_in else street.idea
        yield _towers(f"street:{street.deals[0].name}", street.name, teaches, street.deals)
    whole = "The whole campaign, from its first tower to its last."
    yield _towers(f"campaign:{listing.campaign.slug}", listing.campaign.title, whole, listing.deals)


def _towers(value: str, label: str, teaches: str, deals: list[TowerDeal]) -> Source:
    windows, pars = max(deal.puzzle.plan.windows for deal in deals), [deal.puzzle.par for deal in deals]
    size = f"{counted(len(deals), 'tower')} of up to {counted(windows, 'window')} · {_presses(min(pars), max(pars))}"
    if len(deals) > MAX_PUZZLES:
        size = f"{len(deals)} towers, which is too many for one assignment"
    names = tuple(deal.name for deal in deals)
    picture = TOWERS.reverse("preview", deals[-1])
    return Source(value, label, TOWERS.slug, names, teaches=teaches, size=size, picture=picture)


def _presses(least: int, most: int) -> str:
    return f"{counted_presses(most)} each" if least == most else f"{least} to {most} presses each"


@lru_cache(maxsize=1)
def _generated() -> tuple[Group, ...]:
    """No logic tower is dealt for its picture, because the hard ones are slow to grow."""
    logic = [
        Source(
            f"logic:{kind.name}",
            f"{kind.wiring_label.capitalize()} wiring, grade {kind.grade}",
            LOGIC.slug,
            kind=kind.name,
            teaches=_GRADE_TEACHES[kind.grade],
            size=f"1 to {MAX_GENERATED} towers, each of {kind.heights[0]} to {kind.heights[1]} floors",
            lamps=WIRINGS[kind.wiring].example(5),
        )
        for kind in sorted(KINDS.values(), key=lambda kind: kind.grade)
    ]
    grids = [
        Source(
            f"grid:{size}-{difficulty}",
            f"{size}×{size}, {difficulty}",
            GRID.slug,
            kind=f"{size}-{difficulty}",
            teaches=_DIFFICULTY_TEACHES[difficulty],
            size=f"1 to {MAX_GENERATED} grids, each of {size * size} lamps",
            lamps=[bool(state) for state in deal_grid(size, difficulty, 1).plan.circuit.lights],
        )
        for size, difficulty in product(SIZES, DIFFICULTIES)
    ]
    rows = [
        Source(
            f"lanterns:{number}",
            f"{level.name}, {level.lanterns} lanterns",
            LANTERNS.slug,
            kind=f"row-{number}",
            teaches=f"Square numbers, from prime factors up to {level.largest_prime}.",
            size=f"1 to {MAX_GENERATED} rows, with numbers up to {MAX_NUMBER:,}",
            picture=LANTERNS.reverse("preview", name=f"row-{number}-0"),
        )
        for number, level in enumerate(LEVELS)
    ]
    return (
        Group("Logic towers", "New puzzles that never need a guess. A picture shows what one press flips.", logic),
        Group("Light Grid", "New puzzles of the classic kind: put every lamp out.", grids),
        Group("Square Lanterns", "New puzzles on squares and prime factors, with large numbers.", rows),
    )
