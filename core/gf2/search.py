"""Two exact ways to find every lightest vector among `start + span(basis)`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb

from core.gf2.bits import lowest

# A step weighs one vector. FREE_STEPS take about as long as drawing a few pages; MAX_STEPS about a second.
FREE_STEPS = 1 << 15
MAX_STEPS = 1 << 23
MAX_TIES = 1 << 14


class TooCostlyError(Exception):
    """The search would pass its bound. No answer is given, because an unproved one is not par."""


@dataclass
class Budget:
    steps: int

    def spend(self, steps: int) -> None:
        if steps > self.steps:
            raise TooCostlyError("it has too many solutions to prove which is the shortest")
        self.steps -= steps


def walk(start: int, basis: Sequence[int]) -> Iterator[int]:
    """All 2^k vectors in Gray-code order, so that each costs one addition."""
    yield start
    for step in range(1, 1 << len(basis)):
        start ^= basis[(step & -step).bit_length() - 1]
        yield start


def lightest_by_walk(start: int, basis: Sequence[int]) -> tuple[int, ...]:
    best, ties = start.bit_count(), []
    for vector in walk(start, basis):
        weight = vector.bit_count()
        if weight < best:
            best, ties = weight, [vector]
        elif weight == best:
            ties.append(vector)
    return tuple(ties)


@dataclass
class _InformationSet:
    """Some columns, and the basis rearranged so that a vector's weight on them can be dictated.

    `start` and the `free` vectors are zero on the columns, and each of the `rows` holds exactly one of them.
    """

    columns: int
    start: int
    rows: list[int]
    free: list[int]
    weight: int = 0  # every vector that is lighter than this on the columns has been seen

    @property
    def cost(self) -> int:
        return comb(len(self.rows), self.weight) << len(self.free)

    def batches(self) -> Iterator[tuple[int, list[int]]]:
        """The vectors of exactly `weight` on the columns, as (head, tails): long tails keep Python's loop tight."""
        depth = min(self.weight, 2)
        sums = [total for total, _ in _sums(self.rows, depth, 0)]
        # Those that use only the last rows come last.
        tails = [sums[len(sums) - comb(count, depth) :] for count in range(len(self.rows), -1, -1)]
        heads = _sums(self.rows, self.weight - depth, 0)
        for head, after in heads:
            if tails[after]:
                for base in walk(self.start ^ head, self.free):
                    yield base, tails[after]


def _sums(rows: list[int], count: int, first: int) -> Iterator[tuple[int, int]]:
    """Each sum of `count` rows from `first` on, with the index after its last row."""
    if not count:
        yield 0, first
        return
    for index in range(first, len(rows)):
        for total, after in _sums(rows, count - 1, index + 1):
            yield total ^ rows[index], after


def _information_set(start: int, basis: Sequence[int], taken: int) -> _InformationSet:
    rows: dict[int, int] = {}
    free = []
    for vector in basis:
        for bit, row in rows.items():
            if vector & bit:
                vector ^= row
        if not vector & ~taken:
            free.append(vector)
            continue
        new = 1 << lowest(vector & ~taken)
        rows = {bit: row ^ vector if row & new else row for bit, row in rows.items()}
        rows[new] = vector
        if start & new:
            start ^= vector
    return _InformationSet(sum(rows), start, list(rows.values()), free)


def information_sets(start: int, basis: Sequence[int]) -> Iterator[_InformationSet]:
    """Yields disjoint information sets, until every column that the basis touches is in one."""
    taken = 0
    while (found := _information_set(start, basis, taken)).columns:
        yield found
        taken |= found.columns


def lightest_by_information_sets(start: int, basis: Sequence[int], budget: Budget) -> tuple[int, ...]:
    """Brouwer-Zimmermann: enumerate by weight on disjoint sets of columns, the cheapest round first.

    A vector not yet seen weighs at least `weight` on each set. Once those add up to more than the best
    found, no unseen vector can beat or tie it.
    """
    sets = list(information_sets(start, basis))
    taken = sum(each.columns for each in sets)
    best, ties = start.bit_count(), {start}
    # No basis vector touches the columns that are left, so they weigh the same in every candidate.
    fixed = (start & ~taken).bit_count()
    while fixed + sum(each.weight for each in sets) <= best:
        cheapest = min(sets, key=lambda each: each.cost)
        if not cheapest.cost:
            break  # every weight on this set is done, so every vector has been seen
        budget.spend(cheapest.cost)
        for head, tails in cheapest.batches():
            for vector in [head ^ tail for tail in tails if (head ^ tail).bit_count() <= best]:
                if vector.bit_count() < best:
                    best, ties = vector.bit_count(), {vector}
                elif vector.bit_count() == best and len(ties) <= MAX_TIES:
                    ties.add(vector)
        cheapest.weight += 1
    if len(ties) > MAX_TIES:
        raise TooCostlyError("it has too many equally short solutions to keep track of")
    return tuple(sorted(ties))
