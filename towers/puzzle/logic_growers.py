"""Logic towers, grown from a name to have exactly one grade. Golden tests hold each name to its tower for ever."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from core import gf2
from core.dice import Dice
from towers.puzzle.growers import ANY_OUTLINE
from towers.puzzle.outlines import lit_outline
from towers.puzzle.plan import Plan
from towers.puzzle.reasoning import undecidable
from towers.puzzle.tower import Tower

TRIES = 200


@dataclass(frozen=True)
class Kind:
    wiring: str
    grade: int
    heights: tuple[int, int]
    widths: tuple[int, int]

    @property
    def name(self) -> str:
        return f"{self.wiring}-{self.grade}"


# Rook has no grade 1: it would need most of the tower jammed.
KINDS = {
    kind.name: kind
    for kind in (
        Kind("plus", 1, (4, 6), (4, 5)),
        Kind("plus", 2, (5, 6), (4, 6)),
        Kind("plus", 3, (5, 7), (5, 6)),
        Kind("diagonal", 1, (4, 6), (4, 5)),
        Kind("diagonal", 2, (5, 6), (4, 6)),
        Kind("diagonal", 3, (5, 7), (5, 6)),
        Kind("wrap", 1, (4, 6), (4, 5)),
        Kind("wrap", 2, (5, 6), (4, 5)),
        Kind("wrap", 3, (5, 6), (5, 6)),
        Kind("ring", 1, (4, 6), (4, 5)),
        Kind("ring", 2, (5, 6), (4, 6)),
        Kind("ring", 3, (4, 7), (4, 7)),
        Kind("knight", 1, (4, 5), (4, 5)),
        Kind("knight", 2, (4, 6), (4, 5)),
        Kind("knight", 3, (5, 6), (5, 6)),
        Kind("rook", 2, (4, 5), (4, 5)),
        Kind("rook", 3, (4, 5), (4, 5)),
    )
}
# From Monday. The grade never falls, and within a grade the wirings grow harder to picture.
_WEEK = (
    ("plus-1",),
    ("diagonal-1", "wrap-1", "knight-1"),
    ("plus-2",),
    ("diagonal-2", "ring-2"),
    ("wrap-2", "knight-2", "rook-2"),
    ("plus-3", "diagonal-3"),
    ("wrap-3", "ring-3", "knight-3", "rook-3"),
)


def daily_kind(day: date) -> Kind:
    return KINDS[Dice(f"daily-{day.isoformat()}", "logic kind").pick(_WEEK[day.weekday()])]


@lru_cache(maxsize=4)
def grow_daily_logic(day: date) -> Tower:
    return grow_logic(daily_kind(day), f"daily-{day.isoformat()}")


def grow_logic(kind: Kind, name: str) -> Tower:
    """Grows the tower for a name. If every try fails, it is the kind's first tower, which golden tests prove."""
    plan = _first_good_plan(kind, name) or _first_good_plan(kind, f"{kind.name}-1")
    assert plan
    return Tower.of(plan)


def graded_towers(lit: Plan, grade: int, pars: tuple[int, int], dice: Dice, tries: int) -> Iterator[Tower]:
    """Yields towers of one outline, wiring and grade, as suggestions for a curator."""
    for _ in range(tries):
        if plan := _scrambled(jam_to_grade(lit, grade, dice), grade, dice.between(*pars), dice):
            yield Tower.of(plan)


def jam_to_grade(lit: Plan, grade: int, dice: Dice) -> Plan:
    """Jams enough switches for steps of that depth to decide the rest, and none that could be freed."""
    jams, stuck = [], undecidable(lit, lit.everything, grade)
    while stuck:
        jams.append(dice.pick(list(gf2.bits(stuck))))
        stuck = undecidable(lit, stuck ^ (1 << jams[-1]), grade)
    working = lit.everything ^ gf2.mask(jams)
    # One pass is enough: a jam that is needed stays needed as others are freed.
    for jam in jams:
        if not undecidable(lit, working | (1 << jam), grade):
            working |= 1 << jam
    return lit.with_jammed(lit.everything ^ working)


def _first_good_plan(kind: Kind, name: str) -> Plan | None:
    dice = Dice(name, "logic")
    for _ in range(TRIES):
        rows = lit_outline(dice.pick(ANY_OUTLINE), dice.between(*kind.heights), dice.between(*kind.widths))
        lit = jam_to_grade(Plan(rows, kind.wiring), kind.grade, dice)
        working = lit.pressable.bit_count()
        if 5 * working < 3 * lit.windows:
            continue
        if plan := _scrambled(lit, kind.grade, dice.between(max(3, (working + 2) // 3), working // 2), dice):
            return plan
    return None


def _scrambled(lit: Plan, grade: int, par: int, dice: Dice) -> Plan | None:
    """Presses `par` switches. Returns None if shallower steps could find them all, as that would be too easy."""
    presses = gf2.mask(dice.sample(list(gf2.bits(lit.pressable)), min(par, lit.pressable.bit_count())))
    return lit.pressed(presses) if presses & undecidable(lit, lit.pressable, grade - 1) else None
