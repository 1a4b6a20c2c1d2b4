"""The fewest presses, among all the solutions of each part and for each target.

No one method suits every circuit, and it is hard to tell in advance which will, so they take turns. Weighing every
solution suits a small nullity, information sets a short solution, and the trellis switches that each reach few lights.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from math import gcd, prod

from core import gf2
from towers.rules.shortest import Budget
from towers.solver.equations import Pattern, add, transposed
from towers.solver.information_sets import by_information_sets
from towers.solver.part import NEVER, Rounds, Search
from towers.solver.trellis import by_trellis

# A step counts this much against a method's turn. Weighing all is sure to finish, so the others only get a chance to
# be far quicker. Among those, one that has proved less than another gets a smaller share.
SURE, LEADING, LAGGING = 1, 8, 40
MAX_LANES = 1 << 19  # solutions that are weighed at one time, which bounds the memory


def fewest_presses(targets: list[list[Search]], budget: Budget) -> tuple[list[int], bool]:
    """The shortest solution that the budget finds, and whether it is proved so. A target has a search for each part."""
    lengths = [sum(search.length for search in searches) for searches in targets]
    bounds = [sum(search.at_least for search in searches) for searches in targets]
    # Within a target, the next round is that of the method which will then have had the least.
    queues = [
        [
            (0, part, rank, 0, method(search))
            for part, search in enumerate(searches)
            if search.at_least < search.length
            for rank, method in enumerate(METHODS)
        ]
        for searches in targets
    ]
    # A proof has to raise the lowest bound, and that target is also the likeliest to be the best.
    while waiting := [(bounds[target], queue[0][0], target) for target, queue in enumerate(queues) if queue]:
        *_, target = min(waiting)
        had, part, rank, cost, rounds = heappop(queues[target])
        search = targets[target][part]
        length, at_least = search.length, search.at_least
        # With the least that the other parts need, this one has to beat the best of any target.
        search.limit = min(length, min(lengths) - (bounds[target] - at_least))
        if at_least >= search.limit or not budget.spend(cost):
            continue
        proved, cost = next(rounds)
        search.at_least = max(at_least, min(proved, search.limit))
        lengths[target] += search.length - length
        bounds[target] += search.at_least - at_least
        share = LEADING if proved >= search.at_least else LAGGING
        had += cost * (SURE if METHODS[rank] is by_weighing_all else share)
        heappush(queues[target], (had, part, rank, cost, rounds))
    best = targets[lengths.index(min(lengths))]
    counts = (each for search in best for each in zip(search.part.switches, search.best, strict=True))
    return sorted([switch for switch, times in counts for _ in range(times)]), min(bounds) >= min(lengths)


def by_weighing_all(search: Search) -> Rounds:
    """Weighs every solution at once, at a cost for each that does not grow with the board."""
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


def by_descent(search: Search) -> Rounds:
    """Adds single patterns while that helps. It proves nothing, but shortens a solution where par is out of reach."""
    patterns, modulus, earlier = search.part.solutions.patterns, search.part.circuit.states, None
    while search.best != earlier:
        yield search.fixed, len(patterns) * (modulus - 1) * (8 + len(search.best) // 12)
        earlier = search.best
        for vector, _ in patterns:
            search.offer(min((add(search.best, vector, times, modulus) for times in range(1, modulus)), key=sum))
    yield search.fixed, NEVER


METHODS = (by_weighing_all, by_information_sets, by_trellis, by_descent)
