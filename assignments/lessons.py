"""The ready lessons: chosen puzzles, from easy to harder, with a note to the pupils."""

from collections.abc import Iterator

from assignments.sources import Source
from core.text import counted
from lanterns.game import LANTERNS
from towers.campaigns.catalog import school_tower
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


def _first_steps() -> Iterator[Source]:
    """It goes without the towers that a curator has withdrawn, and is not offered if most are gone."""
    deals = [deal for slug in _FIRST_STEPS if (deal := school_tower(slug))]
    if len(deals) > len(_FIRST_STEPS) / 2:
        yield Source(
            "lesson:first-steps",
            "First steps",
            TOWERS.slug,
            tuple(deal.name for deal in deals),
            teaches="Spotting shapes, seeing that two flips cancel, and following a first method. Begin here.",
            size=f"{counted(len(deals), 'tower')} of up to {max(deal.puzzle.plan.windows for deal in deals)} windows",
            picture=TOWERS.reverse("preview", deals[0]),
            note="Light every window. Read the tip by each tower first. If a press goes wrong, tap Undo.",
        )


def _reasoning() -> Source:
    return Source(
        "lesson:reasoning",
        "Reasoning without guessing",
        LOGIC.slug,
        _REASONING,
        teaches="Deduction: each press follows from a clue, and hints say why. Best after First steps.",
        size=f"{len(_REASONING)} logic towers of up to 18 windows",
        picture=LOGIC.reverse("preview", name=_REASONING[0]),
        note=(
            "No guessing! Windows with bars cannot be pressed. Find a window that only one switch can still flip. "
            "Is the window dark? Press that switch. Is it lit? Mark that switch, to leave it alone. "
            "If you are stuck, Hint shows you where to look."
        ),
    )


def _squares() -> Source:
    return Source(
        "lesson:squares",
        "Squares and prime factors",
        LANTERNS.slug,
        _SQUARES,
        teaches="A number is a square when its prime factors pair up. Uses only the primes 2, 3, 5 and 7.",
        size=f"{len(_SQUARES)} rows of 5 numbers, none above 42",
        picture=LANTERNS.reverse("preview", name=_SQUARES[0]),
        note=(
            "Light lanterns that multiply to make a square number. A lantern’s flames are its prime factors that "
            "have no partner: 12 is 2 × 2 × 3, so its flame is 3. Give every flame a partner, and you have a square."
        ),
    )
