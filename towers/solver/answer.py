"""The fewest presses for a circuit, or the proof that none will do.

For each light, the presses that reach it must add up to the change that it needs. Twin switches are merged, and those
equations are split into independent parts. `equations` then finds all of a part's solutions, and `search` the lightest.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from math import floor, log10, prod
from typing import cast

from core import gf2
from core.translation import gettext, ngettext, thousands
from towers.rules.circuit import Circuit, effects_of, system_of
from towers.rules.plan import MAX_WINDOWS
from towers.rules.shortest import MAX_STEPS, Budget, TooCostlyError, find_shortest, independent_parts, twin_groups
from towers.solver.equations import TIMES, Equation, Pattern, add, solve
from towers.solver.part import Part, Search
from towers.solver.search import fewest_presses

_Reach = dict[int, tuple[int, ...]]  # the lights that each of some switches advances


@dataclass(frozen=True)
class Answer:
    nullity: int
    solutions: int
    presses: list[int] | None  # a switch once for each press, or None where there is no solution
    proved: bool = True  # that no fewer presses will do

    @property
    def par(self) -> int | None:
        return len(self.presses) if self.presses is not None and self.proved else None

    @property
    def solutions_in_words(self) -> str:
        if self.solutions < 10**20:
            words = ngettext("%(count)s solution", "%(count)s solutions", self.solutions)
            return words % {"count": thousands(self.solutions)}
        return gettext("over 10^%(power)s solutions") % {"power": floor(log10(self.solutions))}


def find_answer(circuit: Circuit, steps: int = MAX_STEPS) -> Answer:
    """If `steps` are too few to prove par, the answer holds the shortest solution found."""
    # What could be a tower uses the towers' search, so that both give the same one of several shortest solutions.
    if circuit.states == 2 and circuit.goal and len(circuit.lights) == len(circuit.switches) <= MAX_WINDOWS:
        with suppress(TooCostlyError):
            return _as_a_tower(circuit, steps)
    reach, states = _reach_without_twins(circuit), circuit.states
    twins = len(circuit.working) - len(reach)
    needs = [add(target, circuit.lights, -1, states) for target in circuit.targets]
    parts = solve_parts(circuit, reach, needs)
    nullity = twins + _nullity([part.solutions.patterns for part in parts], states)
    by_target = ([part.solutions.starts[case] for part in parts] for case in range(len(needs)))
    solvable = [list(map(Search, parts, cast(list[bytes], starts))) for starts in by_target if None not in starts]
    if not solvable:
        return Answer(nullity, 0, None)
    count = len(solvable) * prod(part.solutions.count for part in parts) * states**twins
    return Answer(nullity, count, *fewest_presses(solvable, Budget(steps)))


def _as_a_tower(circuit: Circuit, steps: int) -> Answer:
    system = system_of(effects_of(circuit.switches), gf2.mask(circuit.working))
    wrong = gf2.from_states(circuit.lights) ^ gf2.from_states(circuit.targets[0])
    if shortest := find_shortest(system, wrong, steps):
        return Answer(system.nullity, 1 << system.nullity, list(gf2.bits(shortest.nearest())))
    return Answer(system.nullity, 0, None)


def invariants(circuit: Circuit) -> list[bytes]:
    """Weights for the lights whose weighted sum no press changes. All such weights are sums of these."""
    return _invariants(replace(circuit, lights=bytes(len(circuit.lights)), goal=None))


# A proof and its repairs need the same ones, and so does the next tap on that board.
@lru_cache(maxsize=4)
def _invariants(circuit: Circuit) -> list[bytes]:
    lights = list(range(len(circuit.lights)))
    if circuit.lines:
        variables, equations = _along_lines(circuit, lights, circuit.working)
    else:
        variables, equations = lights, list(_reach_without_twins(circuit).values())
    return [
        weights for weights, _ in solve(variables, equations, [bytes(len(equations))], circuit.states, lights).patterns
    ]


def _reach_without_twins(circuit: Circuit) -> _Reach:
    if circuit.lines:
        return dict.fromkeys(circuit.working, ())  # too long to list, and `_along_lines` does without
    reach = {switch: circuit.switches[switch] for switch in circuit.working}
    return {switch: reach[switch] for switch in sorted(group[-1] for group in twin_groups(reach))}


def solve_parts(circuit: Circuit, reach: _Reach, needs: Sequence[bytes]) -> list[Part]:
    """Each of the `needs` is a case, and says how far each light has to advance."""
    lights = range(len(circuit.lights))
    if circuit.lines:
        variables, equations = _along_lines(circuit, list(reach), lights)
        needs = [need.translate(TIMES[circuit.states][-1]).ljust(len(equations), b"\0") for need in needs]
    else:
        reached_by: list[list[int]] = [[] for _ in lights]
        for switch, reached in reach.items():
            for light in reached:
                reached_by[light].append(switch)
        variables, equations = list(reach), list(reached_by)
    parts = []
    for members, indexes in independent_parts(variables, equations):
        switches = members[: bisect_left(members, len(circuit.switches))]  # without the helpers
        cases = [bytes([need[index] for index in indexes]) for need in needs]
        solutions = solve(members, [equations[index] for index in indexes], cases, circuit.states, switches)
        parts.append(Part(circuit, switches, solutions))
    return parts


def _along_lines(circuit: Circuit, cells: Sequence[int], summed: Iterable[int]) -> tuple[list[int], list[Equation]]:
    """A rook's equations are too long to chase, so a helper variable stands for minus the sum of each row and column.

    A row and a column hold the cell where they cross twice, so: helper + helper + cell = -total. There is such an
    equation for each cell in `summed`, and then one with a total of 0 for each helper.
    """
    is_variable, first_row = set(cells), len(circuit.lines)
    first_column = first_row + 1 + max(row for row, _ in circuit.lines)
    lines: dict[int, list[int]] = defaultdict(list)
    crossings = []
    for cell, (row, column) in enumerate(circuit.lines):
        helpers = [first_row + row, first_column + column]
        own = [cell] if cell in is_variable else []
        for helper in helpers:
            lines[helper] += own
        crossings.append(helpers + own)
    equations: list[Equation] = [crossings[cell] for cell in summed]
    return [*cells, *sorted(lines)], equations + [[*lines[helper], helper] for helper in sorted(lines)]


def _nullity(by_part: list[list[Pattern]], states: int) -> int:
    """The fewest quiet patterns that give all the others: the largest nullity modulo a prime factor of the states."""
    orders = [order for patterns in by_part for _, order in patterns]
    if states != 4:
        return max(sum(order % prime == 0 for order in orders) for prime in (2, 3, 5))
    # Of the fewest, each gives a factor 2 of the count, and those that are not even throughout give a second.
    odd = ([gf2.from_states(vector.translate(TIMES[2][1])) for vector, _ in patterns] for patterns in by_part)
    return sum(orders) // 2 - sum(gf2.eliminate(vectors).rank for vectors in odd)
