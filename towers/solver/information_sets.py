"""The search of `lightest_by_search`, a round at a time and for any number of states.

On an information set of switches the presses can be dictated. Once every solution with fewer than w presses there has
been seen, any other has at least w. Over sets that share no switch, those bounds add up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb, gcd, prod, sqrt
from typing import TypeAlias

from core import gf2
from towers.rules.shortest import InformationSet, information_sets
from towers.solver.equations import FROM_TEXT, TIMES, Pattern, add, packed
from towers.solver.part import NEVER, Rounds, Search

HEAD_STEPS = 24  # what it costs to make a head or a tail, where weighing their sum costs 1
_Set: TypeAlias = "InformationSet | _ModularSet"


def by_information_sets(search: Search) -> Rounds:
    basis, size = [vector for vector, _ in search.part.solutions.patterns], len(search.best)
    modulus = search.part.circuit.states
    # A long vector takes longer to weigh and to add.
    if modulus == 2:
        price = addition = 1 + size // 512
    else:
        price, addition = 1 + size // 100, 6 + size // 32
    set_cost = size + addition * len(basis) ** 2
    yield search.fixed, set_cost
    coming: Iterator[_Set]
    if modulus == 2:
        coming = information_sets(gf2.from_states(search.best), list(map(gf2.from_states, basis)))
    else:
        coming = _modular_sets(search.best, basis, _unlikeliest_first(search), modulus)
    sets: list[_Set] = []
    for newest in coming:
        sets.append(newest)
        yield from _enumerate(search, sets, price, up_to=set_cost)
        yield _proved(search, sets), set_cost
    yield from _enumerate(search, sets, price, up_to=NEVER)
    yield _proved(search, sets), NEVER


def _enumerate(search: Search, sets: Sequence[_Set], price: int, up_to: int) -> Rounds:
    """Takes the cheapest round of any set, for as long as that costs no more than `up_to`."""
    while sets and price * (cheapest := min(sets, key=lambda each: each.cost)).cost <= up_to:
        yield _proved(search, sets), price * (cheapest.cost + HEAD_STEPS) + len(sets)
        if isinstance(cheapest, _ModularSet):
            cheapest.offer_to(search)
        else:
            _offer_binary(cheapest, search)
        cheapest.weight += 1


def _proved(search: Search, sets: Sequence[_Set]) -> int:
    """Once every weight on a set is done, every solution has been seen."""
    return search.fixed + sum(each.weight if each.cost else search.limit for each in sets)


def _offer_binary(columns: InformationSet, search: Search) -> None:
    for head, tails in columns.batches():
        limit = search.limit
        if lighter := [head ^ tail for tail in tails if (head ^ tail).bit_count() < limit]:
            digits = f"{min(lighter, key=int.bit_count):0{len(search.best)}b}"
            search.offer(digits[::-1].encode().translate(FROM_TEXT))


@dataclass
class _ModularSet:
    """`start` and the `free` patterns are 0 on the set's switches. Each of the `rows` presses one of those, once."""

    start: bytes
    rows: list[bytes]
    free: list[Pattern]
    modulus: int
    weight: int = 0

    @property
    def depth(self) -> int:
        """How many of the rows go into a tail."""
        return min(3, (self.weight + 1) // 2)

    @property
    def cost(self) -> int:
        if self.weight > len(self.rows) * (self.modulus - 1):
            return 0
        for_each_base = self._count(self.weight) + HEAD_STEPS * self._count(self.weight - self.depth)
        return for_each_base * prod(order for _, order in self.free) + HEAD_STEPS * self._count(self.depth)

    def offer_to(self, search: Search) -> None:
        """Weighs each solution with `weight` presses on the set, as a head plus a tail.

        Their sum weighs as much as both, less the modulus for each switch where they reach it. With a bias, those are
        the switches whose fourth bit is set, so one addition finds them all.
        """
        modulus, ones = self.modulus, packed(b"\1" * len(self.start))
        fourths, bias = 8 * ones, (8 - modulus) * ones
        vectors = [vector for vector, _ in self._sums(bytes(len(self.start)), self.depth)]
        tails = [(sum(vector), packed(vector) + bias) for vector in vectors]
        for base in self._spanned(self.start, self.free):
            for head, last in self._sums(base, self.weight - self.depth):
                # Those that use only the rows from `last` on come last.
                skip, bits = len(tails) - self._count(self.depth, last), packed(head)
                weights = [weight - modulus * ((bits + tail) & fourths).bit_count() for weight, tail in tails[skip:]]
                if sum(head) + (least := min(weights)) < search.limit:
                    search.offer(add(head, vectors[skip + weights.index(least)], 1, modulus))

    def _sums(self, base: bytes, count: int, first: int = 0) -> Iterator[tuple[bytes, int]]:
        """`base` plus each choice of `count` rows from `first` on, which may repeat, with the index of the last."""
        if not count:
            yield base, first
            return
        for index in range(first, len(self.rows)):
            yield from self._sums(add(base, self.rows[index], 1, self.modulus), count - 1, index)

    def _count(self, count: int, first: int = 0) -> int:
        return comb(len(self.rows) - first + count - 1, count)

    def _spanned(self, base: bytes, patterns: list[Pattern]) -> Iterator[bytes]:
        if not patterns:
            yield base
            return
        for times in range(patterns[0].order):
            yield from self._spanned(add(base, patterns[0].vector, times, self.modulus), patterns[1:])


def _unlikeliest_first(search: Search) -> list[int]:
    """A short solution seldom presses a switch whose lights need little, so a set of those tends to find it at once."""
    needs, reaches = search.needs, search.part.wires[0]
    likelihoods = [sum(sqrt(needs[light]) for light in reach) / (len(reach) or 1) for reach in reaches]
    return [place for _, place in sorted(zip(likelihoods, search.part.in_doubt, strict=True))]


def _modular_sets(start: bytes, basis: list[bytes], untaken: list[int], modulus: int) -> Iterator[_ModularSet]:
    """Only a switch where some vector is prime to the modulus can be dictated, so there may be no set at all."""
    vectors = [start, *basis]
    while True:
        pivots = []
        for index in range(1, len(vectors)):
            vector = vectors[index]
            column = next((column for column in untaken if gcd(vector[column], modulus) == 1), None)
            if column is not None:
                untaken.remove(column)
                row = vector.translate(TIMES[modulus][pow(vector[column], -1, modulus)])
                vectors = [add(each, row, -each[column], modulus) if each[column] else each for each in vectors]
                vectors[index] = row
                pivots.append(index)
        if not pivots:
            return
        others = (vector for index, vector in enumerate(vectors) if index and index not in pivots)
        free = [Pattern(vector, modulus // gcd(modulus, *set(vector))) for vector in others if any(vector)]
        yield _ModularSet(vectors[0], [vectors[index] for index in pivots], free, modulus)
