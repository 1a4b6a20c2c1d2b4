"""The lightest of a system's solutions, which is the one with the fewest presses.

If the budget covers every solution, all are weighed at once, at a cost that does not grow with the board. Otherwise a
search runs until it has a proof or the budget is spent: over information sets for two states, and by branch and bound
for more.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from math import prod
from sys import byteorder

from core import gf2
from towers.solver.equations import FROM_TEXT, Pattern, add

MAX_LANES = 1 << 19  # solutions that are weighed at one time, which bounds the memory
NODE_STEPS = 16  # what one node of branch and bound costs, in the budget's steps


def lightest(start: bytes, patterns: tuple[Pattern, ...], modulus: int, budget: gf2.Budget) -> tuple[bytes, bool]:
    """The lightest solution that the budget finds, and whether it is proved the lightest."""
    # About two are weighed in the time of a step. A search may cost far less than that, or far more.
    if budget.spend(prod(pattern.order for pattern in patterns) // 2):
        return by_weighing_all(start, patterns, modulus), True
    if modulus == 2:
        return by_information_sets(start, patterns, budget)
    return by_branch_and_bound(start, patterns, modulus, budget)


def by_weighing_all(start: bytes, patterns: tuple[Pattern, ...], modulus: int) -> bytes:
    if not patterns:
        return start
    if prod(pattern.order for pattern in patterns) > MAX_LANES:
        vector, order = patterns[0]
        starts = (add(start, vector, times, modulus) for times in range(order))
        return min((by_weighing_all(each, patterns[1:], modulus) for each in starts), key=sum)
    weights = _all_weights(start, patterns, modulus)
    place = weights.index(min(weights))
    for vector, order in patterns:
        place, times = divmod(place, order)
        start = add(start, vector, times, modulus)
    return start


def _all_weights(start: bytes, patterns: tuple[Pattern, ...], modulus: int) -> "array[int]":
    """Each solution's sum, with the first pattern's multiple changing fastest.

    This is a fast Fourier transform in spirit, so a solution costs the same on a board of any size. Variables are
    grouped by what the remaining patterns add to them. A group has a table for each amount that those
    may add, and a table is one integer, with a lane for the group's sum under each choice of the patterns so far.
    """
    weights = array("H" if len(start) * (modulus - 1) < 1 << 16 else "I")
    table_bits = weights.itemsize * 8
    groups: dict[tuple[int, ...], list[int]] = defaultdict(lambda: [0] * modulus)
    for (value, *steps), count in Counter(zip(start, *(vector for vector, _ in patterns), strict=True)).items():
        for added in range(modulus):
            groups[tuple(steps)][added] += count * ((value + added) % modulus)
    for _, order in patterns:
        earlier, groups = groups, defaultdict(lambda: [0] * modulus)
        for (step, *steps), tables in earlier.items():
            merged = groups[tuple(steps)]
            for added in range(modulus if steps else 1):
                for times in range(order):
                    merged[added] += tables[(added + times * step) % modulus] << (times * table_bits)
        table_bits *= order
    weights.frombytes(groups[()][0].to_bytes(table_bits // 8, "little"))
    if byteorder == "big":
        weights.byteswap()
    return weights


def by_information_sets(start: bytes, patterns: Sequence[Pattern], budget: gf2.Budget) -> tuple[bytes, bool]:
    first, basis = gf2.from_states(start), [gf2.from_states(vector) for vector, _ in patterns]
    price = 1 + len(start) // 512  # a long vector takes longer to weigh
    # Building the sets may take half of the budget.
    set_cost = 2 * price * len(basis) ** 2
    sets = list(islice(gf2.information_sets(first, basis), budget.steps // 2 // set_cost))
    budget.spend(len(sets) * set_cost)
    (best,), proved = gf2.search(first, basis, sets, budget, all_ties=False, price=price)
    return f"{best:0{len(start)}b}"[::-1].encode().translate(FROM_TEXT), proved


def by_branch_and_bound(
    start: bytes, patterns: Sequence[Pattern], modulus: int, budget: gf2.Budget
) -> tuple[bytes, bool]:
    """Chooses each pattern's multiple in turn. A variable is settled once the last pattern that holds it is chosen."""
    depths = [0] * len(start)
    for depth, (vector, _) in enumerate(patterns, 1):
        depths = [depth if value else earlier for value, earlier in zip(vector, depths, strict=True)]
    settled = [[place for place, each in enumerate(depths) if each == depth] for depth in range(len(patterns) + 1)]
    best = _improved(start, patterns, modulus)
    least = sum(best)

    def descend(vector: bytes, depth: int, weight: int, limit: int) -> bool:
        """False if the budget ran out."""
        nonlocal best, least
        if depth == len(patterns):
            best, least = vector, weight
            return True
        quiet, order = patterns[depth]
        if not budget.spend(order * (NODE_STEPS + len(start) // 32)):
            return False
        choices = [add(vector, quiet, times, modulus) for times in range(order)]
        for more, choice in sorted((sum(each[place] for place in settled[depth + 1]), each) for each in choices):
            if weight + more < min(limit, least) and not descend(choice, depth + 1, weight + more, limit):
                return False
        return True

    # A rising limit finds a very short solution at once, where a plain descent could get lost among long ones.
    limit = fixed = sum(start[place] for place in settled[0])
    while limit < least:
        limit += 1 + (limit - fixed) // 2
        if not descend(start, 0, fixed, limit):
            return best, False
    return best, True


def _improved(vector: bytes, patterns: Sequence[Pattern], modulus: int) -> bytes:
    """A solution that no single pattern makes lighter."""
    earlier = None
    while vector != earlier:
        earlier = vector
        for quiet, _ in patterns:
            vector = min([add(vector, quiet, times, modulus) for times in range(modulus)], key=sum)
    return vector
