"""The ready lessons: chosen puzzles, from easy to harder, with a note to the pupils."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assignments.sources import Source
from assignments.titles import FIRST_STEPS, LESSON_NOTES, REASONING, SQUARES
from lanterns.game import LANTERNS
from towers.campaigns.catalog import school_tower
from towers.deal import TowerDeal
from towers.game import TOWERS
from towers.logic.game import LOGIC

_FIRST_STEPS = [
    f"school-{idea}-{number}" for idea in ("shape", "edges", "overlap", "twice", "chase") for number in (1, 2, 3)
]
# Among the smallest of their kinds. The last needs one step of grade 2, for those who finish early.
_REASONING = (*(f"plus-1-{seed}" for seed in (244, 119, 146, 103, 13, 164, 1)), "plus-2-37")
# Most rows have numbers in the hundreds or thousands. These rare ones do not, and their squares grow from 14².
_SQUARES = tuple(
    f"row-0-{seed}" for seed in (75008, 11675, 29127, 24611, 47878, 38148, 49354, 8741, 63458, 32403, 53263, 59432)
)


def ready_lessons() -> list[Source]:
    return [*_first_steps(), _reasoning(), _squares()]


def towers_size(deals: list[TowerDeal]) -> str:
    size = ngettext(
        "%(count)s tower of up to %(windows)s windows", "%(count)s towers of up to %(windows)s windows", len(deals)
    )
    return size % {"count": len(deals), "windows": max(deal.puzzle.plan.windows for deal in deals)}


def _first_steps() -> Iterator[Source]:
    """It goes without the towers that a curator has withdrawn, and is not offered if most are gone."""
    deals = [deal for slug in _FIRST_STEPS if (deal := school_tower(slug))]
    if len(deals) > len(_FIRST_STEPS) / 2:
        yield Source(
            "lesson:first-steps",
            _(FIRST_STEPS),
            TOWERS.slug,
            tuple(deal.name for deal in deals),
            teaches=_("Spotting shapes, seeing that two flips cancel, and following a first method. Begin here."),
            size=towers_size(deals),
            picture=TOWERS.reverse("preview", deals[0]),
            note=LESSON_NOTES[FIRST_STEPS],
            site_title=FIRST_STEPS,
        )


def _reasoning() -> Source:
    return Source(
        "lesson:reasoning",
        _(REASONING),
        LOGIC.slug,
        _REASONING,
        teaches=_("Deduction: each press follows from a clue, and hints say why. Best after First steps."),
        size=_("%(count)s logic towers of up to 18 windows") % {"count": len(_REASONING)},
        picture=LOGIC.reverse("preview", name=_REASONING[0]),
        note=LESSON_NOTES[REASONING],
        site_title=REASONING,
    )


def _squares() -> Source:
    return Source(
        "lesson:squares",
        _(SQUARES),
        LANTERNS.slug,
        _SQUARES,
        teaches=_("A number is a square when its prime factors pair up. Uses only the primes 2, 3, 5 and 7."),
        size=_("%(count)s rows of 5 numbers, none above 42") % {"count": len(_SQUARES)},
        picture=LANTERNS.reverse("preview", name=_SQUARES[0]),
        note=LESSON_NOTES[SQUARES],
        site_title=SQUARES,
    )
