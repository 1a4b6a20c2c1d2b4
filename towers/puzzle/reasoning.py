"""Working a tower out step by step, with no guess.

A switch is open until it is decided: jammed, pressed, or known to be left alone. A step takes a few windows of which
just one open switch flips an odd number. No other can change whether an odd number of them are wrong, so that one is
pressed if they are, and left if they are not. The step's depth is the number of windows.

Deciding other switches never spoils a step, so the order of steps does not matter to how far they get.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from core import gf2
from towers.puzzle.plan import Plan

GRADES = (1, 2, 3)
_Clue = tuple[tuple[int, ...], int]  # some windows, and the bit of the switch that they decide


@dataclass(frozen=True)
class Step:
    windows: int
    switch: int
    press: bool

    @property
    def depth(self) -> int:
        return self.windows.bit_count()


def next_step(plan: Plan, pressed: int = 0, left: int = 0) -> Step | None:
    """Returns the simplest step: fewest windows, then fewest open switches, then the closest together."""
    rows = _open_reachers(plan, plan.pressable & ~pressed & ~left)
    wrong = plan.wrong ^ gf2.combine(plan.reach, pressed)
    found = (
        Step(gf2.mask(windows), gf2.lowest(bit), press=(gf2.mask(windows) & wrong).bit_count() % 2 == 1)
        for windows, bit in _shallowest_clues(rows, GRADES[-1])
    )
    return min(found, key=lambda step: (_effort(plan, rows, step), not step.press, step.windows), default=None)


def undecidable(plan: Plan, open_switches: int, depth: int) -> int:
    """Returns the open switches that steps of up to this depth never decide. The lights play no part in that."""
    while clues := _shallowest_clues(_open_reachers(plan, open_switches), depth):
        for _, bit in clues:
            open_switches &= ~bit
    return open_switches


@lru_cache(maxsize=1024)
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


def _effort(plan: Plan, rows: dict[int, int], step: Step) -> tuple[int, int]:
    windows = list(gf2.bits(step.windows))
    switches = reduce(or_, (rows[window] for window in windows))
    pairs = combinations((plan.places[window] for window in windows), 2)
    return switches.bit_count(), sum(abs(r - row) + abs(c - column) for (r, c), (row, column) in pairs)


def _open_reachers(plan: Plan, open_switches: int) -> dict[int, int]:
    """For each window that is not settled, the open switches that flip it."""
    return {window: row for window, switches in enumerate(plan.reachers) if (row := switches & open_switches)}


def _shallowest_clues(rows: dict[int, int], depth: int) -> list[_Clue]:
    for find in (_singles, _pairs, _triples)[:depth]:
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
