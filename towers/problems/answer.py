"""The fewest presses for a problem, or the proof that none will do."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass
from math import floor, log10, prod
from operator import mul

from core import gf2, modular
from core.gf2 import large
from core.gf2.search import Budget
from core.sparse.chase import Equation
from core.sparse.parts import independent_parts
from core.sparse.solutions import Solutions, lightest_of_all
from core.text import counted
from towers.problems.equations import Wires, solve
from towers.problems.problem import Problem
from towers.rules import tower

Part = tuple[list[int], Solutions]  # some switches, and how often each may be pressed


@dataclass(frozen=True)
class Answer:
    nullity: int
    solutions: int
    presses: list[int] | None  # a cell once for each press, or None where there is no solution
    proved: bool = True  # that no fewer presses will do

    @property
    def par(self) -> int | None:
        return len(self.presses) if self.presses is not None and self.proved else None

    @property
    def solutions_in_words(self) -> str:
        if self.solutions < 10**20:
            return counted(self.solutions, "solution")
        return f"over 10^{floor(log10(self.solutions))} solutions"


def find_answer(problem: Problem, steps: int = gf2.MAX_STEPS) -> Answer:
    """Solves a problem. If `steps` are too few to prove par, the answer holds the shortest solution found."""
    # A board that fits a tower uses the towers' search, so that both give the same one of several shortest solutions.
    if plan := problem.as_plan():
        with suppress(gf2.TooCostlyError):
            shortest, nullity = tower.solve(plan, steps), plan.system.nullity
            if shortest is None:
                return Answer(nullity, 0, None)
            return Answer(nullity, 1 << nullity, list(gf2.bits(shortest.nearest())))
    wires, budget = Wires(problem), Budget(steps)
    by_target = [_solve_parts(wires, target, problem.states) for target in problem.targets]
    nullity = _nullity(wires, by_target[0])
    solvable = [parts for parts in by_target if all(solutions.count for _, solutions in parts)]
    if not solvable:
        return Answer(nullity, 0, None)
    count = len(solvable) * prod(solutions.count for _, solutions in solvable[0]) * problem.states**wires.twins
    found = [_fewest_presses(parts, budget) for parts in solvable]
    presses = min((presses for presses, _ in found), key=len)
    return Answer(nullity, count, presses, not presses or all(proved for _, proved in found))


def find_proof(problem: Problem) -> bytes:
    """For a problem with no solution: weights for the windows, whose sum no press changes and no goal has."""
    system, states = Wires(problem).to_stay_unchanged(), problem.states
    # Weights that add up to 0 give every board that is all alike the same sum.
    alike = [Equation(range(problem.windows), 0)] if problem.goal == "same" else []
    solutions = solve(system.variables, system.equations + alike, states).cropped(problem.windows)
    wrong = [value - problem.targets[0] for value in problem.values]
    proofs = (vector for vector, _ in solutions.patterns if sum(map(mul, vector, wrong)) % states)
    return max(proofs, key=lambda vector: vector.count(0))


def _solve_parts(wires: Wires, target: int, modulus: int) -> list[Part]:
    system, parts = wires.to_reach(target), []
    for variables, equations in independent_parts(system.variables, system.equations):
        switches = variables[: bisect_left(variables, wires.problem.windows)]
        parts.append((switches, solve(variables, equations, modulus).cropped(len(switches))))
    return parts


def _nullity(wires: Wires, parts: list[Part]) -> int:
    """The fewest quiet patterns that give all the others: the largest nullity modulo a prime factor of the states."""
    primes = [prime for prime in (2, 3, 5) if wires.problem.states % prime == 0]
    by_prime = (parts if prime == wires.problem.states else _solve_parts(wires, 0, prime) for prime in primes)
    return wires.twins + max(sum(len(solutions.patterns) for _, solutions in each) for each in by_prime)


def _fewest_presses(parts: list[Part], budget: Budget) -> tuple[list[int], bool]:
    presses, all_proved = [], True
    # The cheapest first, so that a part which is past the bound leaves the others their share.
    for switches, solutions in sorted(parts, key=lambda part: part[1].count):
        counts, proved = _lightest(solutions, budget)
        presses += [switch for switch, times in zip(switches, counts, strict=True) for _ in range(times)]
        all_proved &= proved
    return sorted(presses), all_proved


def _lightest(solutions: Solutions, budget: Budget) -> tuple[bytes, bool]:
    """Weighing every solution has a known cost. A search may cost far less, or far more."""
    start, patterns, modulus = solutions.start, solutions.patterns, solutions.modulus
    assert start is not None
    cost = solutions.count // 2  # they are weighed in bulk, about two in the time of a step
    if cost <= budget.steps:
        budget.spend(cost)
        return lightest_of_all(start, patterns, modulus), True
    return large.search(start, patterns, budget) if modulus == 2 else modular.search(start, patterns, modulus, budget)
