"""Dynamic programming over the switches in turn, which suits switches that each reach few lights.

A state is a whole solution, in which the first switches are settled. States that leave the lights needing the same are
merged. Prices for the lights bound what the rest must cost, and a state is dropped once it cannot beat the best. Each
pass keeps only so many of the cheapest states, and the next keeps more, until none that matters is left out.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, sqrt
from operator import mul

from core import gf2
from towers.solver.equations import TIMES, echelon, packed
from towers.solver.part import NEVER, Part, Rounds, Search

MAX_SWITCHES = 1024
WIDTHS = (2, 12, 64, 320, 1600, 8000, 40_000)  # the states that each pass keeps; the last bounds the memory
PRESS = 1 << 10  # what a press costs, in the unit of prices
_Wires = Sequence[Sequence[int]]


def by_trellis(search: Search) -> Rounds:
    part, modulus = search.part, search.part.circuit.states
    presses = bytes([search.best[place] for place in part.in_doubt])
    yield search.fixed, 5 * len(presses) if len(presses) <= MAX_SWITCHES else NEVER
    (reaches, reached_by), needs = part.wires, search.needs
    wires = sum(map(len, reaches))
    yield search.fixed + ceil(sum(needs) / max(1, *map(len, reaches))), 10 * wires + 30 * len(needs)
    prices = _prices(reaches, reached_by, needs)
    least = PRESS * search.fixed + sum(map(mul, prices, needs))
    proved = ceil(least / PRESS)
    yield proved, 3 * wires + len(presses) * (100 + len(presses) // 4)

    # A state is one integer. From the top, it has the least that it will cost, and then four bits for each switch's
    # presses and for what each light still needs from the unsettled switches.
    order, lanes = _narrow_order(reached_by, needs, len(presses)), len(needs) + len(presses)
    ones, top, all_needs = packed(b"\1" * lanes), 4 * lanes, (1 << (4 * len(needs))) - 1
    first = (least << top) + packed(needs + bytes([presses[switch] for switch in order]))
    # With this bias, the fourth bit is set wherever a sum has reached the modulus.
    fourths, bias = 8 * ones, (8 - modulus) * ones
    steps = _steps(part, order, prices, bias)

    @lru_cache(maxsize=4096)
    def refund(overflows: int) -> int:
        return (modulus * sum(prices[bit // 4] for bit in gf2.bits(overflows))) << top

    owed = 0
    for width in WIDTHS:
        states = [first]
        ceiling = dropped = (PRESS * (search.limit - 1) + 1) << top
        for shift, wired, moves in steps:
            if len(moves[0]) > 1:
                states.sort(reverse=True)
                states = sorted({state & all_needs: state for state in states}.values())
                dropped = min([dropped, *states[width : width + 1]])
                del states[width:]
            tries, lights = len(states) * len(moves[0]), wired.bit_count()
            owed += 10 + (3 + lanes // 100) * tries + lights * min(tries, 1 << lights)
            if owed > 1000:
                yield proved, owed
                owed = 0
            states = [
                kept - bias - ((total & fourths) >> 3) * modulus
                for state in states
                for move in moves[(state >> shift) & 7]
                if (kept := (total := state + move) - refund(total & wired)) < ceiling
            ]
        if states:
            best, solution = min(states), bytearray(search.best)
            for switch, (shift, _, _) in zip(order, steps, strict=True):
                solution[part.in_doubt[switch]] = (best >> shift) & 7
            search.offer(bytes(solution))
        proved = max(proved, ceil((dropped >> top) / PRESS))
        yield proved, 0
    yield proved, NEVER


def _steps(part: Part, order: list[int], prices: list[int], bias: int) -> list[tuple[int, int, list[list[int]]]]:
    """For each switch: where its presses are in a state, its lights' fourth bits, and the moves for each of its values.

    A move adds a quiet pattern that leaves the earlier switches alone, if there is one, and takes the switch's presses
    off its lights' needs. It does that by adding the complement, so a need that overflows is owed a refund.
    """
    modulus, reaches, lights = part.circuit.states, part.wires[0], len(prices)
    places = [part.in_doubt[switch] for switch in order]
    pivots = echelon([bytes([vector[place] for place in places]) for vector, _ in part.solutions.patterns], modulus)
    top, steps = 4 * (lights + len(order)), []
    for place, switch in enumerate(order):
        units: dict[int, int] = defaultdict(int)  # by the number of wires to a light
        wired = 0
        for light, count in Counter(reaches[switch]).items():
            units[count] += (prices[light] << top) + (1 << (4 * light))
            wired += 8 << (4 * light)
        settle = [bias + ((PRESS * times) << top) for times in range(modulus)]
        for count, unit in units.items():
            settle = [move + (-times * count % modulus) * unit for times, move in enumerate(settle)]
        moves = [[move] for move in settle]
        if pivot := pivots.get(place):
            for times in range(1, modulus // pivot[place]):
                quiet = packed(pivot.translate(TIMES[modulus][times])) << (4 * lights)
                for value, choices in enumerate(moves):
                    choices.append(quiet + settle[(value + times * pivot[place]) % modulus])
        steps.append((4 * (lights + place), wired, moves))
    return steps


def _narrow_order(reached_by: _Wires, needs: bytes, switches: int) -> list[int]:
    """Finishes the light with the fewest switches left, again and again. On a tie, a small need prunes sooner."""
    pending = [gf2.mask(reached_by[light]) for light in sorted(range(len(needs)), key=needs.__getitem__)]
    pending.append((1 << switches) - 1)  # for a switch that reaches nothing
    order: list[int] = []
    while pending:
        chosen = min(pending, key=int.bit_count)
        order += gf2.bits(chosen)
        others = ~chosen
        pending = [left for each in pending if (left := each & others)]
    return order


def _prices(reaches: _Wires, reached_by: _Wires, needs: bytes) -> list[int]:
    """A price for advancing each light, such that no switch gives more than a press's worth.

    Any such prices make the worth of the needs a lower bound. These approach the best, which are the dual of the linear
    relaxation, by multiplicative updates: a switch that gives too much grows in weight, and so cheapens its lights.
    """
    weights, shares = [1.0] * len(reaches), [1.0] * len(needs)
    for _ in range(5):
        supplies = (sum(map(weights.__getitem__, switches)) for switches in reached_by)
        shares = [
            (need + 1) * sqrt(share) / supply for need, share, supply in zip(needs, shares, supplies, strict=True)
        ]
        worths = [sum(map(shares.__getitem__, reach)) for reach in reaches]
        weights = list(map(mul, weights, worths))
    dearest = (max(map(worths.__getitem__, switches)) for switches in reached_by)
    prices = [int(PRESS * share / worth) for share, worth in zip(shares, dearest, strict=True)]
    # What a switch has to spare goes to its neediest light.
    spare = [PRESS - sum(map(prices.__getitem__, reach)) for reach in reaches]
    for light in sorted(range(len(needs)), key=needs.__getitem__, reverse=True):
        more = min(spare[switch] // count for switch, count in Counter(reached_by[light]).items())
        prices[light] += more
        for switch in reached_by[light]:
            spare[switch] -= more
    return prices
