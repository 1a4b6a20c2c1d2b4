"""Everything that a teacher can choose to set, with what it teaches and how big it is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import Max, Min, Q
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from assignments.models import MAX_GENERATED, MAX_PUZZLES
from assignments.sources import Source
from assignments.titles import FIRST_STEPS, LESSON_NOTES, REASONING, SQUARES, kind_label
from core.accounts.models import User
from core.play.game import Game
from core.text import shorten
from core.translation import thousands, translate_stored
from lanterns.game import LANTERNS
from lanterns.rules import LEVELS, MAX_NUMBER
from towers.campaigns.catalog import CampaignListing, catalog, school_tower
from towers.deal import TowerDeal
from towers.game import TOWERS
from towers.grid import GRID
from towers.logic.game import LOGIC
from towers.packs.game import PACK_TOWERS
from towers.packs.models import Pack, PackQuerySet, id_in_link
from towers.rules.generators import DIFFICULTIES, KINDS, SIZES, Kind, deal_grid
from towers.rules.wiring import WIRINGS

PACKS_SHOWN = 50
LONGEST_STORY = 120

# A street's own idea is an instruction to the player. Any street that is not here shows that instead.
_STREET_TEACHES = {
    "Plus Place": gettext_lazy("The rule of the game, and spotting a shape."),
    "Corner Close": gettext_lazy("Recognising a shape when part of it is cut off."),
    "Overlap Alley": gettext_lazy("Taking overlapping shapes apart: two flips cancel."),
    "Twice Terrace": gettext_lazy("Odd and even, and why order does not matter."),
    "Padlock Passage": gettext_lazy("First deductions: finding the only switch that can do it."),
    "Chasers’ Hill": gettext_lazy("Following an algorithm, one floor at a time."),
    "Attic Row": gettext_lazy("Trying cases in order."),
    "Mirror Mews": gettext_lazy("Using symmetry to cut down the cases."),
    "Whisper Walk": gettext_lazy("One problem with several solutions, and finding the shortest."),
    "Neighbours’ Yard": gettext_lazy("Deducing from two clues at once."),
    "Crossed Close": gettext_lazy("Carrying a method over to a new rule."),
    "Far Wires": gettext_lazy("Picturing rules that act at a distance."),
    "Wick Lane": gettext_lazy("Practice at spotting shapes, with little guidance."),
    "Crooked Row": gettext_lazy("Adapting to walls, bars and new rules."),
    "Owl Street": gettext_lazy("Choosing a method, where trial and error fails."),
    "Tinkers’ Walk": gettext_lazy("Keeping a record through a long search."),
    "Rust Quay": gettext_lazy("Perseverance: the hardest towers, for pencil and paper."),
}
_GRADE_TEACHES = {
    1: gettext_lazy("Deduction from one clue at a time."),
    2: gettext_lazy("Deduction by comparing two clues."),
    3: gettext_lazy("Odd and even across three clues."),
}
_DIFFICULTY_TEACHES = {
    "easy": gettext_lazy("Spotting the shapes that a few presses left."),
    "normal": gettext_lazy("Untangling shapes that overlap."),
    "hard": gettext_lazy("Working to a method, on any board that can be solved."),
}
# The ready lessons' puzzles, from easy to harder.
_FIRST_STEPS = [
    f"school-{idea}-{number}" for idea in ("shape", "edges", "overlap", "twice", "chase") for number in (1, 2, 3)
]
# Among the smallest of their kinds. The last needs one step of grade 2, for those who finish early.
_REASONING = (*(f"plus-1-{seed}" for seed in (244, 119, 146, 103, 13, 164, 1)), "plus-2-37")
# Most rows have numbers in the hundreds or thousands. These rare ones do not, and their squares grow from 14².
_SQUARES = tuple(
    f"row-0-{seed}" for seed in (75008, 11675, 29127, 24611, 47878, 38148, 49354, 8741, 63458, 32403, 53263, 59432)
)


@dataclass(frozen=True)
class Group:
    title: str
    about: str
    sources: Sequence[Source]


def groups_for(user: User) -> list[Group]:
    """As the picker shows them, which is also the order in which several are played."""
    own, featured = Pack.objects.visible().filter(author=user), Pack.objects.featured().exclude(author=user)
    groups = [
        Group(_("The ready lessons"), _("The same as above, with a date and a note of your own."), ready_lessons()),
        *_built_in(),
        Group(_("Your packs"), _("Towers that you add later do not join an assignment."), _packs(own)),
        Group(_("Featured packs"), _("Chosen by a curator."), _packs(featured)),
    ]
    return [group for group in groups if group.sources]


def find_source(what: str) -> Source | None:
    """`what` is a source's value, or the address of any pack or campaign."""
    if pack_id := id_in_link(what):
        pack = Pack.objects.visible().filter(pk=pack_id).first()
        return _pack(pack, puzzles=tuple(pack.towers.present().values_list("id", flat=True))) if pack else None
    if campaign := re.search(r"/towers(?:\?campaign=|#)([a-z0-9-]+)", what):
        what = f"campaign:{campaign[1]}"
    sources = [*ready_lessons(), *(source for group in _built_in() for source in group.sources)]
    return next((source for source in sources if source.value == what), None)


def ready_lessons() -> list[Source]:
    """First steps goes without the towers that a curator has withdrawn, and is not offered if most are gone."""
    reasoning = _lesson(
        "reasoning",
        REASONING,
        LOGIC,
        _REASONING,
        teaches=_("Deduction: each press follows from a clue, and hints say why. Best after First steps."),
        size=_("%(count)s logic towers of up to 18 windows") % {"count": len(_REASONING)},
    )
    squares = _lesson(
        "squares",
        SQUARES,
        LANTERNS,
        _SQUARES,
        teaches=_("A number is a square when its prime factors pair up. Uses only the primes 2, 3, 5 and 7."),
        size=_("%(count)s rows of 5 numbers, none above 42") % {"count": len(_SQUARES)},
    )
    deals = [deal for slug in _FIRST_STEPS if (deal := school_tower(slug))]
    if len(deals) <= len(_FIRST_STEPS) / 2:
        return [reasoning, squares]
    first_steps = _lesson(
        "first-steps",
        FIRST_STEPS,
        TOWERS,
        tuple(deal.name for deal in deals),
        teaches=_("Spotting shapes, seeing that two flips cancel, and following a first method. Begin here."),
        size=_towers_size(deals),
    )
    return [first_steps, reasoning, squares]


def _lesson(slug: str, title: str, game: Game[Any], puzzles: tuple[str, ...], **about: Any) -> Source:
    picture, note = game.reverse("preview", name=puzzles[0]), LESSON_NOTES[title]
    return Source(f"lesson:{slug}", _(title), game.slug, puzzles, picture=picture, note=note, site_title=title, **about)


def _towers_size(deals: list[TowerDeal]) -> str:
    size = ngettext(
        "%(count)s tower of up to %(windows)s windows", "%(count)s towers of up to %(windows)s windows", len(deals)
    )
    return size % {"count": len(deals), "windows": max(deal.puzzle.plan.windows for deal in deals)}


def _packs(packs: PackQuerySet) -> list[Source]:
    """For showing only: `find_source` reads a pack's towers once it is chosen."""
    present = Q(towers__removed=False)
    pars = {"least": Min("towers__par", filter=present), "most": Max("towers__par", filter=present)}
    # mypy does not see annotations.
    latest: Iterable[Any] = packs.with_sizes().annotate(**pars).filter(Q(size__gt=0))[:PACKS_SHOWN]
    return [_pack(pack, size=f"{_count_towers(pack.size)} · {_presses(pack.least, pack.most)}") for pack in latest]


def _pack(pack: Pack, puzzles: tuple[str, ...] = (), size: str = "") -> Source:
    title, story = (translate_stored(text) if pack.built_in else text for text in (pack.title, pack.story))
    return Source(
        pack.get_absolute_url(),
        title,
        PACK_TOWERS.slug,
        puzzles,
        teaches=shorten(story, LONGEST_STORY),
        size=size,
        picture=pack.get_thumbnail_url(),
        site_title=pack.title if pack.built_in else "",
    )


def _count_towers(count: int) -> str:
    return ngettext("%(count)s tower", "%(count)s towers", count) % {"count": count}


def _built_in() -> Iterator[Group]:
    for listing in sorted(catalog().public, key=lambda listing: not listing.is_school):
        title, story = translate_stored(listing.campaign.title), translate_stored(listing.campaign.story)
        about = _("One idea to a street, in the order to teach them.") if listing.is_school else story
        yield Group(title, shorten(about, LONGEST_STORY), list(_campaign(listing)))
    yield from _generated(get_language())


def _campaign(listing: CampaignListing) -> Iterator[Source]:
    is_built_in = listing.is_school or listing.campaign.slug == "city"
    for street in filter(lambda street: street.name, listing.streets):
        idea = translate_stored(street.idea)
        teaches = str(_STREET_TEACHES.get(street.name, idea)) if is_built_in else idea
        yield _towers(f"street:{street.deals[0].name}", street.name, teaches, street.deals)
    whole = _("The whole campaign, from its first tower to its last.")
    yield _towers(f"campaign:{listing.campaign.slug}", listing.campaign.title, whole, listing.deals)


def _towers(value: str, title: str, teaches: str, deals: list[TowerDeal]) -> Source:
    pars = [deal.puzzle.par for deal in deals]
    size = f"{_towers_size(deals)} · {_presses(min(pars), max(pars))}"
    if len(deals) > MAX_PUZZLES:
        size = _("%(towers)s, which is too many for one assignment") % {"towers": _count_towers(len(deals))}
    names, label = tuple(deal.name for deal in deals), translate_stored(title)
    picture = TOWERS.reverse("preview", deals[-1])
    return Source(value, label, TOWERS.slug, names, teaches=teaches, size=size, picture=picture, site_title=title)


def _presses(least: int, most: int) -> str:
    if least == most:
        return ngettext("%(count)s press each", "%(count)s presses each", most) % {"count": most}
    return _("%(least)s to %(most)s presses each") % {"least": least, "most": most}


@lru_cache(maxsize=8)
def _generated(language: str) -> tuple[Group, ...]:
    """The active `language` is only for the cache's key."""
    logic = [_logic_towers(kind) for kind in sorted(KINDS.values(), key=lambda kind: kind.grade)]
    grids = [_grids(size, difficulty) for size in SIZES for difficulty in DIFFICULTIES]
    rows = [_lantern_rows(number) for number in range(len(LEVELS))]
    return (
        Group(
            _("Logic towers"), _("New puzzles that never need a guess. A picture shows what one press flips."), logic
        ),
        Group(_("Light Grid"), _("New puzzles of the classic kind: put every lamp out."), grids),
        Group(_("Square Lanterns"), _("New puzzles on squares and prime factors, with large numbers."), rows),
    )


def _logic_towers(kind: Kind) -> Source:
    """None is dealt for the picture, because the hard ones are slow to grow."""
    size = _("1 to %(most)s towers, each of %(low)s to %(high)s floors")
    size %= {"most": MAX_GENERATED, "low": kind.heights[0], "high": kind.heights[1]}
    teaches, lamps = str(_GRADE_TEACHES[kind.grade]), WIRINGS[kind.wiring].example(5)
    return _of_kind(f"logic:{kind.name}", LOGIC.slug, kind.name, teaches=teaches, size=size, lamps=lamps)


def _grids(side: int, difficulty: str) -> Source:
    kind, teaches = f"{side}-{difficulty}", str(_DIFFICULTY_TEACHES[difficulty])
    size = _("1 to %(most)s grids, each of %(lamps)s lamps") % {"most": MAX_GENERATED, "lamps": side * side}
    lamps = [bool(state) for state in deal_grid(side, difficulty, 1).plan.circuit.lights]
    return _of_kind(f"grid:{kind}", GRID.slug, kind, teaches=teaches, size=size, lamps=lamps)


def _lantern_rows(level: int) -> Source:
    teaches = _("Square numbers, from prime factors up to %(prime)s.") % {"prime": LEVELS[level].largest_prime}
    size = _("1 to %(most)s rows, with numbers up to %(largest)s")
    size %= {"most": MAX_GENERATED, "largest": thousands(MAX_NUMBER)}
    picture = LANTERNS.reverse("preview", name=f"row-{level}-0")
    return _of_kind(f"lanterns:{level}", LANTERNS.slug, f"row-{level}", teaches=teaches, size=size, picture=picture)


def _of_kind(value: str, game: str, kind: str, **about: Any) -> Source:
    return Source(value, kind_label(game, kind), game, kind=kind, **about)
