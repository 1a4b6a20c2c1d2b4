"""The fewest presses for a circuit, or the proof that none will do.

For each light, the presses that reach it must add up to the change that it needs. Twin switches are merged, and those
equations are split into independent parts. `equations` then finds all of a part's solutions, and `search` the lightest.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import floor, log10, prod
from operator import mul

from core import gf2
from core.text import counted
from towers.rules.circuit import Circuit
from towers.rules.plan import MAX_WINDOWS
from towers.solver.equations import Equation, Solutions, solve
from towers.solver.search import lightest

_Reach = dict[int, tuple[int, ...]]  # the lights that each of some switches advances
_Part = tuple[list[int], Solutions]  # some switches, and how often each may be pressed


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
            return counted(self.solutions, "solution")
        return f"over 10^{floor(log10(self.solutions))} solutions"


@dataclass(frozen=True)
class Proof:
    """Weights for the lights. No press changes the remainder of their weighted sum, and no target has it."""

    weights: bytes
    now: int
    wanted: int

    @property
    def size(self) -> int:
        return len(self.weights) - self.weights.count(0)


def find_answer(circuit: Circuit, steps: int = gf2.MAX_STEPS) -> Answer:
    """If `steps` are too few to prove par, the answer holds the shortest solution found."""
    # What is as small as a tower uses the towers' search, so that both give the same one of several shortest solutions.
    if circuit.states == 2 and circuit.goal and max(len(circuit.lights), len(circuit.switches)) <= MAX_WINDOWS:
        with suppress(gf2.TooCostlyError):
            shortest, nullity = gf2.shortest(circuit.system, circuit.wrong, steps), circuit.system.nullity
            if shortest is None:
                return Answer(nullity, 0, None)
            return Answer(nullity, 1 << nullity, list(gf2.bits(shortest.nearest())))
    reach, budget = _reach_without_twins(circuit), gf2.Budget(steps)
    twins = len(circuit.working) - len(reach)
    by_target = [_solve_parts(circuit, reach, target, circuit.states) for target in circuit.targets]
    nullity = twins + _nullity(circuit, reach, by_target[0])
    solvable = [parts for parts in by_target if all(solutions.count for _, solutions in parts)]
    if not solvable:
        return Answer(nullity, 0, None)
    count = len(solvable) * prod(solutions.count for _, solutions in solvable[0]) * circuit.states**twins
    found = [_fewest_presses(parts, budget) for parts in solvable]
    presses = min((presses for presses, _ in found), key=len)
    return Answer(nullity, count, presses, not presses or all(proved for _, proved in found))


def find_proof(circuit: Circuit) -> Proof:
    """The circuit must have no solution."""
    lights = list(range(len(circuit.lights)))
    if circuit.lines:
        variables, equations = _along_lines(circuit, lights, dict.fromkeys(circuit.working, 0))
    else:
        variables, equations = lights, [Equation(each, 0) for each in _reach_without_twins(circuit).values()]
    if circuit.goal is None:
        # Weights that add up to 0 give every board that is all alike the same sum.
        equations.append(Equation(lights, 0))
    ends = (circuit.lights, circuit.targets[0])
    proofs = (
        Proof(weights, *(sum(map(mul, weights, end)) % circuit.states for end in ends))
        for weights, _ in solve(variables, equations, circuit.states).cropped(len(lights)).patterns
    )
    return min((proof for proof in proofs if proof.now != proof.wanted), key=lambda proof: proof.size)


def _reach_without_twins(circuit: Circuit) -> _Reach:
    if circuit.lines:
        return dict.fromkeys(circuit.working, ())  # too long to list, and `_along_lines` does without
    reach = {switch: circuit.switches[switch] for switch in circuit.working}
    return {switch: reach[switch] for switch in sorted(group[-1] for group in gf2.twins(reach))}


def _solve_parts(circuit: Circuit, reach: _Reach, target: bytes, modulus: int) -> list[_Part]:
    needed = [(end - start) % circuit.states for start, end in zip(circuit.lights, target, strict=True)]
    if circuit.lines:
        variables, equations = _along_lines(circuit, list(reach), dict(enumerate(needed)))
    else:
        reached_by: list[list[int]] = [[] for _ in needed]
        for switch, lights in reach.items():
            for light in lights:
                reached_by[light].append(switch)
        variables, equations = list(reach), list(map(Equation, reached_by, needed))
    parts = []
    for members, indexes in gf2.independent_parts(variables, [equation.variables for equation in equations]):
        switches = members[: bisect_left(members, len(circuit.switches))]  # without the helpers
        solutions = solve(members, [equations[index] for index in indexes], modulus)
        parts.append((switches, solutions.cropped(len(switches))))
    return parts


def _along_lines(circuit: Circuit, cells: Sequence[int], totals: dict[int, int]) -> tuple[list[int], list[Equation]]:
    """A rook's equations are too long to chase, so a helper variable stands for minus the sum of each row and column.

    A row and a column hold the cell where they cross twice, so: helper + helper + cell = -total.
    """
    is_variable, first_row = set(cells), len(circuit.lines)
    first_column = first_row + 1 + max(row for row, _ in circuit.lines)
    lines: dict[int, list[int]] = defaultdict(list)
    equations = []
    for cell, (row, column) in enumerate(circuit.lines):
        helpers = [first_row + row, first_column + column]
        own = [cell] if cell in is_variable else []
        for helper in helpers:
            lines[helper] += own
        if cell in totals:
            equations.append(Equation(helpers + own, -totals[cell] % circuit.states))
    equations += [Equation([*lines[helper], helper], 0) for helper in sorted(lines)]
    return [*cells, *sorted(lines)], equations


def _nullity(circuit: Circuit, reach: _Reach, parts: list[_Part]) -> int:
    """The fewest quiet patterns that give all the others: the largest nullity modulo a prime factor of the states."""
    primes = [prime for prime in (2, 3, 5) if circuit.states % prime == 0]
    by_prime = (parts if p == circuit.states else _solve_parts(circuit, reach, circuit.lights, p) for p in primes)
    return max(sum(len(solutions.patterns) for _, solutions in each) for each in by_prime)


def _fewest_presses(parts: list[_Part], budget: gf2.Budget) -> tuple[list[int], bool]:
    presses, all_proved = [], True
    # The cheapest first, so that a part which is past the bound leaves the others their share.
    for switches, solutions in sorted(parts, key=lambda part: part[1].count):
        counts, proved = lightest(solutions, budget)
        presses += [switch for switch, times in zip(switches, counts, strict=True) for _ in range(times)]
        all_proved &= proved
    return sorted(presses), all_proved
