"""Every shortest solution of a tower, which hints need in order to lead to the nearest.

They are found exactly: by visiting all solutions if those are few, and otherwise by searching each independent part
over information sets. The solver has its own search, which takes any size and number of states but finds only one.
"""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import comb
from operator import or_

from core.gf2 import System, bits, lowest, mask, row_reduce, walk, without_pivots
from core.translation import gettext

# A step weighs one vector. FREE_STEPS take about as long as drawing a few pages; MAX_STEPS about a second.
FREE_STEPS = 1 << 15
MAX_STEPS = 1 << 23
MAX_TIES = 1 << 14
WALK_UP_TO = 9  # quiet patterns


class TooCostlyError(Exception):
    """The search would pass its bound. No answer is given, because an unproved one is not par."""


@dataclass
class Budget:
    steps: int

    def spend(self, steps: int) -> bool:
        """Returns False, and spends nothing, if too few steps are left."""
        if steps > self.steps:
            return False
        self.steps -= steps
        return True


@dataclass(frozen=True, eq=False)
class Shortest:
    """Every shortest solution, in product form, because there may be billions.

    A solution takes one choice from each of the `parts`. Each of the `twins` is a set of switches with the
    same effect; the choices name its lowest switch, and any other would do as well.
    """

    parts: tuple[Sequence[int], ...]
    twins: tuple[int, ...] = ()

    @property
    def length(self) -> int:
        return sum(choices[0].bit_count() for choices in self.parts)

    @property
    def used(self) -> int:
        """The switches that are in at least one shortest solution."""
        named = reduce(or_, (choice for choices in self.parts for choice in choices), 0)
        return reduce(or_, (group for group in self.twins if group & named), named)

    def nearest(self, position: int = 0) -> int:
        """The shortest solution that differs least from `position`. A tie goes to the smaller number."""
        pressed_twin = {group & -group: 1 << lowest(position & group) for group in self.twins if position & group}
        wanted = position | sum(pressed_twin)
        # All choices of a part are equally long, so the nearest is the one that shares most.
        solution = sum(max(choices, key=lambda c: ((c & wanted).bit_count(), -c)) for choices in self.parts)
        for named, pressed in pressed_twin.items():
            if solution & named:
                solution ^= named ^ pressed
        return solution


def find_shortest(system: System, target: int, steps: int = MAX_STEPS) -> Shortest | None:
    """Returns None if there is no solution. Raises TooCostlyError rather than take more than `steps`."""
    start, left = system.reduce(target)
    if left:
        return None
    if len(system.quiet_patterns) <= WALK_UP_TO:
        return Shortest((lightest_by_walk(start, system.quiet_patterns),))
    groups = twin_groups({switch: system.effects[switch] for switch in bits(system.usable)})
    # Elimination never makes a pivot of a later twin, so that is only in its own quiet pattern, which is left out.
    later_twins = mask(switch for group in groups for switch in group[1:])
    quiet = [pattern for pattern in system.quiet_patterns if not pattern & later_twins]
    in_doubt, budget = reduce(or_, quiet, 0), Budget(steps)
    parts: list[Sequence[int]] = [(start & ~in_doubt,)]
    for switches, patterns in independent_parts(list(bits(in_doubt)), [list(bits(pattern)) for pattern in quiet]):
        parts.append(_all_lightest(start & mask(switches), [quiet[number] for number in patterns], budget))
    return Shortest(tuple(parts), tuple(mask(group) for group in groups if len(group) > 1))


def _all_lightest(start: int, basis: Sequence[int], budget: Budget) -> Sequence[int]:
    if len(basis) <= WALK_UP_TO:
        return lightest_by_walk(start, basis)
    ties = lightest_by_search(start, basis, budget)
    if len(ties) > MAX_TIES:
        raise TooCostlyError(gettext("it has too many equally short solutions to keep track of"))
    # There may be thousands, and caches keep them: an array takes a sixth of the memory.
    return array("Q", ties) if max(ties).bit_length() <= 64 else tuple(ties)


def twin_groups(effects: Mapping[int, Hashable]) -> list[list[int]]:
    """The switches in groups that have the same effect. One of a group can take the presses of all."""
    groups = defaultdict(list)
    for switch, effect in effects.items():
        groups[effect].append(switch)
    return list(groups.values())


def independent_parts(members: Sequence[int], links: Sequence[Sequence[int]]) -> list[tuple[list[int], list[int]]]:
    """Splits the members into parts that no link joins. Returns each part's members and the indexes of its links."""
    leaders = {member: member for member in members}

    def leader(member: int) -> int:
        while leaders[member] != member:
            leaders[member] = leaders[leaders[member]]
            member = leaders[member]
        return member

    for link in filter(None, links):
        first = leader(link[0])
        for member in link[1:]:
            leaders[leader(member)] = first
    # Empty links make a part of their own.
    parts: dict[int | None, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for member in members:
        parts[leader(member)][0].append(member)
    for index, link in enumerate(links):
        parts[leader(link[0]) if link else None][1].append(index)
    return list(parts.values())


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
class InformationSet:
    """Some columns, and the basis rearranged so that a vector's weight on them can be dictated.

    `start` and the `free` vectors are zero on the columns, and each of the `rows` holds exactly one of them.
    """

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
        sums = [total for total, _ in _sums(self.rows, depth)]
        # Those that use only the last rows come last.
        tails = [sums[len(sums) - comb(count, depth) :] for count in range(len(self.rows), -1, -1)]
        for head, after in _sums(self.rows, self.weight - depth):
            if tails[after]:
                for base in walk(self.start ^ head, self.free):
                    yield base, tails[after]


def _sums(rows: list[int], count: int, first: int = 0) -> Iterator[tuple[int, int]]:
    """Each sum of `count` rows from `first` on, with the index after its last row."""
    if not count:
        yield 0, first
        return
    for index in range(first, len(rows)):
        for total, after in _sums(rows, count - 1, index + 1):
            yield total ^ rows[index], after


def information_sets(start: int, basis: Sequence[int]) -> Iterator[InformationSet]:
    """Yields disjoint information sets, until every column that the basis touches is in one."""
    untaken = reduce(or_, basis)
    while untaken:
        rows, free = row_reduce(basis, untaken)
        yield InformationSet(without_pivots(start, rows), [row for _, row in rows], free)
        untaken ^= sum(pivot for pivot, _ in rows)


def lightest_by_search(start: int, basis: Sequence[int], budget: Budget) -> set[int]:
    """The lightest vectors of `start + span(basis)`. Raises TooCostlyError if the budget cannot prove them so.

    This is Brouwer-Zimmermann: enumerate by weight on disjoint sets of columns, the cheapest round first. A vector
    not yet seen weighs at least `weight` on each set, so it is of no interest once those add up to more than `best`.
    """
    best, found, sets = start.bit_count(), {start}, list(information_sets(start, basis))
    # The columns that no basis vector touches weigh the same in every candidate.
    fixed = (start & ~reduce(or_, basis)).bit_count()
    while fixed + sum(each.weight for each in sets) <= best:
        cheapest = min(sets, key=lambda each: each.cost)
        if not budget.spend(cheapest.cost):
            raise TooCostlyError(gettext("it has too many solutions to prove which is the shortest"))
        if not cheapest.cost:
            break  # every weight on this set is done, so every vector has been seen
        for head, tails in cheapest.batches():
            for vector in [head ^ tail for tail in tails if (head ^ tail).bit_count() <= best]:
                if vector.bit_count() < best:
                    best, found = vector.bit_count(), {vector}
                elif vector.bit_count() == best and len(found) <= MAX_TIES:
                    found.add(vector)
        cheapest.weight += 1
    return found
