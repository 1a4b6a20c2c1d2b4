"""Working a tower out as a person would: by deductions, by elimination on paper, and by chasing the lights.

A switch is open until it is decided: jammed, pressed, or known to be left alone. A deduction takes a few windows of
which just one open switch flips an odd number. No other can change whether an odd number of them are wrong, so that one
is pressed if they are, and left if they are not. The deduction's depth is the number of windows.

Deciding other switches never spoils a deduction, so their order does not matter to how far they get.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple

from core import gf2
from towers.rules.plan import Plan

GRADES = (1, 2, 3)
_Clue = tuple[tuple[int, ...], int]  # some windows, and the bit of the switch that they decide


@dataclass(frozen=True)
class Deduction:
    windows: int
    switch: int
    press: bool

    @property
    def depth(self) -> int:
        return self.windows.bit_count()


def next_deduction(plan: Plan, pressed: int = 0, left: int = 0) -> Deduction | None:
    """Returns the simplest deduction: fewest windows, then fewest open switches, then the closest together."""
    return next(_simplest_first(plan, pressed, left), None)


def forced_press(plan: Plan, pressed: int, among: int) -> Deduction | None:
    """Returns the simplest deduction that presses one of these switches, and needs no switch to be left first."""
    presses = (each for each in _simplest_first(plan, pressed, 0) if each.press)
    return next((each for each in presses if (among >> each.switch) & 1), None)


def undecidable(plan: Plan, open_switches: int, depth: int) -> int:
    """Returns the open switches that deductions of up to this depth never decide. The lights play no part in that."""
    while clues := _shallowest_clues(_open_reachers(plan, open_switches), depth):
        for _, bit in clues:
            open_switches &= ~bit
    return open_switches


@lru_cache(maxsize=256)  # it can take milliseconds, and every move asks
def grade(plan: Plan) -> int | None:
    """The least depth that decides every switch. A plan that has a grade has at most one solution."""
    open_switches = plan.pressable
    for depth in GRADES:
        open_switches = undecidable(plan, open_switches, depth)
        if not open_switches:
            return depth
    return None


def settled(plan: Plan, decided: int) -> int:
    """The windows that no open switch can still change."""
    reachable = reduce(or_, (plan.reach[switch] for switch in gf2.bits(plan.pressable & ~decided)), 0)
    return plan.everything & ~reachable


def _simplest_first(plan: Plan, pressed: int, left: int) -> Iterator[Deduction]:
    return (each for depth in GRADES for each in _deductions(plan, pressed, left, depth))


@lru_cache(maxsize=128)  # choosing a hint, wording it and every view of its page ask about the same position
def _deductions(plan: Plan, pressed: int, left: int, depth: int) -> tuple[Deduction, ...]:
    """Simplest first, and only the simplest for each conclusion, since custom wires can give thousands."""
    rows = _open_reachers(plan, plan.pressable & ~pressed & ~left)
    wrong = plan.wrong ^ gf2.combine(plan.reach, pressed)
    clues = {gf2.mask(windows): bit for windows, bit in _FINDERS[depth - 1](rows)}
    found = (
        Deduction(windows, gf2.lowest(bit), press=(windows & wrong).bit_count() % 2 == 1)
        for windows, bit in clues.items()
    )
    simplest: dict[tuple[int, bool], Deduction] = {}
    for deduction in sorted(found, key=lambda each: (_effort(plan, rows, each), not each.press, each.windows)):
        simplest.setdefault((deduction.switch, deduction.press), deduction)
    return tuple(simplest.values())


def _effort(plan: Plan, rows: dict[int, int], deduction: Deduction) -> tuple[int, int]:
    windows = list(gf2.bits(deduction.windows))
    switches = reduce(or_, (rows[window] for window in windows))
    pairs = combinations((plan.places[window] for window in windows), 2)
    return switches.bit_count(), sum(abs(r - row) + abs(c - column) for (r, c), (row, column) in pairs)


def _open_reachers(plan: Plan, open_switches: int) -> dict[int, int]:
    """For each window that is not settled, the open switches that flip it."""
    return {window: row for window, switches in enumerate(plan.reachers) if (row := switches & open_switches)}


def _shallowest_clues(rows: dict[int, int], depth: int) -> list[_Clue]:
    for find in _FINDERS[:depth]:
        if clues := list(find(rows)):
            return clues
    return []


def _singles(rows: dict[int, int]) -> Iterator[_Clue]:
    return (((window,), row) for window, row in rows.items() if row.bit_count() == 1)


def _pairs(rows: dict[int, int]) -> Iterator[_Clue]:
    for (first, one), (second, other) in combinations(rows.items(), 2):
        if (one ^ other).bit_count() == 1:
            yield (first, second), one ^ other


def _triples(rows: dict[int, int]) -> Iterator[_Clue]:
    """Two of the three must share a switch for any to drop out, so most pairs are skipped."""
    for (first, one), (second, other) in combinations(rows.items(), 2):
        if one & other:
            both = one ^ other
            for third, last in rows.items():
                if (both ^ last).bit_count() == 1 and third not in (first, second):
                    yield (first, second, third), both ^ last


_FINDERS = (_singles, _pairs, _triples)


class Step(NamedTuple):
    """An equation has a bit for each switch in it, and one more for its right-hand side."""

    equations: tuple[int, ...]
    pivot: int | None = None
    swapped_with: int | None = None
    added_to: tuple[int, ...] = ()


def elimination(plan: Plan) -> Iterator[Step]:
    """The equations of a plan with one solution, and then their state after each switch is singled out."""
    size = plan.windows
    rows = [switches | (((plan.wrong >> window) & 1) << size) for window, switches in enumerate(plan.reachers)]
    yield Step(tuple(rows))
    for pivot in range(size):
        found = next(row for row in range(pivot, size) if (rows[row] >> pivot) & 1)
        rows[pivot], rows[found] = rows[found], rows[pivot]
        others = tuple(row for row in range(size) if row != pivot and (rows[row] >> pivot) & 1)
        for row in others:
            rows[row] ^= rows[pivot]
        yield Step(tuple(rows), pivot, found if found != pivot else None, others)


def chased(plan: Plan) -> Plan:
    """A rectangle after pressing under every lamp that is on, row by row from the top."""
    for row in range(plan.height - 1):
        on = plan.lit & (((1 << plan.width) - 1) << (row * plan.width))
        plan = plan.pressed(on << plan.width)
    return plan


def chase_table(cleared: Plan) -> dict[int, int]:
    """For each bottom row that a chase can leave, the fewest presses in the top row that undo it."""
    table: dict[int, int] = {}
    for top in sorted(range(1 << cleared.width), key=int.bit_count):
        table.setdefault(chased(cleared.pressed(top)).lit >> (cleared.windows - cleared.width), top)
    del table[0]
    return table
