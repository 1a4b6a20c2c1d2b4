"""The fewest presses, among all the solutions of each part and for each target.

No one method suits every circuit, and it is hard to tell in advance which will, so they take turns. Weighing every
solution suits a small nullity, information sets a short solution, and the trellis switches that each reach few lights.
"""

from heapq import heappop, heappush

from core import gf2
from towers.solver.equations import add
from towers.solver.information_sets import by_information_sets
from towers.solver.part import NEVER, Rounds, Search
from towers.solver.trellis import by_trellis
from towers.solver.weighing import by_weighing_all

# A step counts this much against a method's turn. Weighing all is sure to finish, so the others only get a chance to
# be far quicker. Among those, one that has proved less than another gets a smaller share.
SURE, LEADING, LAGGING = 1, 8, 40


def fewest_presses(targets: list[list[Search]], budget: gf2.Budget) -> tuple[list[int], bool]:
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
        had += cost * (SURE if rank == 0 else LEADING if proved >= search.at_least else LAGGING)
        heappush(queues[target], (had, part, rank, cost, rounds))
    best = targets[lengths.index(min(lengths))]
    counts = (each for search in best for each in zip(search.part.switches, search.best, strict=True))
    return sorted([switch for switch, times in counts for _ in range(times)]), min(bounds) >= min(lengths)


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
