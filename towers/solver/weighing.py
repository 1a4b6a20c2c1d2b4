"""Weighing every solution at once, at a cost for each that does not grow with the board."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import gcd, prod

from core import gf2
from towers.solver.equations import Pattern, add, transposed
from towers.solver.part import NEVER, Rounds, Search

MAX_LANES = 1 << 19  # solutions that are weighed at one time, which bounds the memory


def by_weighing_all(search: Search) -> Rounds:
    solutions = search.part.solutions
    yield 0, solutions.count // 3
    _weigh(search, search.best, solutions.patterns)
    yield search.limit, NEVER


def _weigh(search: Search, start: bytes, patterns: Sequence[Pattern]) -> None:
    modulus, count = search.part.circuit.states, prod(pattern.order for pattern in patterns)
    if count > MAX_LANES:
        for times in range(patterns[0].order):
            _weigh(search, add(start, patterns[0].vector, times, modulus), patterns[1:])
        return
    size = (len(start) * (modulus - 1)).bit_length() // 8 + 1  # a lane's bytes, with a top bit to spare
    ones = int.from_bytes((1).to_bytes(size) * count)
    tops = ones << (8 * size - 1)
    spare = tops - _all_weights(start, patterns, modulus, 8 * size)

    def at_most(weight: int) -> int:
        """The top bit of each lane that weighs no more."""
        return (spare + weight * ones) & tops

    if at_most(search.limit - 1):
        least = bisect_left(range(search.limit), True, key=lambda weight: bool(at_most(weight)))
        lane = gf2.lowest(at_most(least)) // (8 * size)
        for vector, order in patterns:
            lane, times = divmod(lane, order)
            start = add(start, vector, times, modulus)
        search.offer(start)


def _all_weights(start: bytes, patterns: Sequence[Pattern], modulus: int, table_bits: int) -> int:
    """Each solution's sum in a lane of `table_bits`, with the first pattern's multiple changing fastest.

    This is a fast Fourier transform in spirit. Variables are grouped by what the remaining patterns add to them. A
    group has a table for each amount that those may add, and a table is one integer, with a lane for the group's sum
    under each choice of the patterns so far.
    """
    groups: dict[bytes, list[int]] = defaultdict(lambda: [0] * modulus)
    for column, count in Counter(transposed([start, *(vector for vector, _ in patterns)], len(start))).items():
        tables = groups[column[1:]]
        for added in range(modulus):
            tables[added] += count * ((column[0] + added) % modulus)
    for _, order in patterns:
        earlier, groups = groups, defaultdict(lambda: [0] * modulus)
        multiples = range(order - 2, -1, -1)
        for column, tables in earlier.items():
            step, later = column[0], column[1:]
            merged = groups[later]
            # Only multiples of a common factor can still be added, and with no pattern left only 0.
            for added in range(0, modulus, gcd(modulus, *later)):
                table = tables[(added + (order - 1) * step) % modulus]
                for times in multiples:
                    table = (table << table_bits) | tables[(added + times * step) % modulus]
                merged[added] = merged[added] + table if merged[added] else table
        table_bits *= order
    return groups[b""][0]
