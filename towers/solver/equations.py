"""All the solutions of a large system modulo a small number, in which each equation adds up some variables.

The system may be too large to eliminate whole, so it is chased first, and only the equations left over are eliminated.
A vector is bytes, one for each variable. Read as an integer, it is added in one operation, while no byte carries.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from math import gcd, prod
from operator import xor
from typing import NamedTuple

from core import gf2

Equation = Sequence[int]  # the variables that it adds up, which may repeat
FROM_TEXT = bytes.maketrans(b"0123456789", bytes(range(10)))
_TO_TEXT = bytes.maketrans(bytes(range(10)), b"0123456789")
# TIMES[modulus][factor] translates each byte to that multiple of it.
TIMES = {n: [bytes(byte * factor % n for byte in range(256)) for factor in range(n)] for n in range(2, 7)}
_UNITS = {n: [factor for factor in range(n) if gcd(factor, n) == 1] for n in TIMES}
_MOST_TERMS = 50  # so many remainders, and one more, fit in a byte


class Pattern(NamedTuple):
    """A quiet pattern. Adding it 0 to `order` - 1 times gives different solutions."""

    vector: bytes
    order: int


@dataclass(frozen=True)
class Solutions:
    """Each solution of a case is its start plus some multiple of each pattern, in exactly one way."""

    starts: list[bytes | None]  # None where the case has no solution
    patterns: list[Pattern]

    @property
    def count(self) -> int:
        """Of each case that has any."""
        return prod(pattern.order for pattern in self.patterns)


@dataclass(frozen=True)
class Chase:
    """Chasing the lights, for any equations: a few variables stay unknown, and each of the others follows from them.

    On the classic board the unknowns are the top row, and the equations left over are the bottom row's.
    """

    unknowns: list[int]
    steps: list[tuple[int, int]]  # a variable, and the number of the equation that it has to complete
    left_over: list[int]
    equations: Sequence[Equation]

    @classmethod
    def of(cls, variables: Sequence[int], equations: Sequence[Equation]) -> "Chase":
        chase, unseen = cls([], [], [], equations), set(variables)
        for number, equation in enumerate(equations):
            fresh = [variable for variable in equation if variable in unseen] if unseen else []
            unseen.difference_update(fresh)
            # A variable that counts twice need not follow from the others: 2x = 2 has two solutions modulo 4.
            if fresh and fresh.count(fresh[-1]) == 1:
                chase.steps.append((fresh.pop(), number))
            else:
                chase.left_over.append(number)
            if fresh:
                chase.unknowns.extend(dict.fromkeys(fresh))
        chase.unknowns.extend(sorted(unseen))
        return chase

    def follow(
        self, unknowns: Iterable[int], shortfall: Callable[[Iterable[int], int], int]
    ) -> tuple[dict[int, int], Iterable[int]]:
        """Each variable's value, and how far each equation left over is from its total.

        A value holds many cases at once. `shortfall` gives a numbered equation's total less the sum of some values.
        """
        values = dict(zip(self.unknowns, unknowns, strict=True))
        value = values.__getitem__
        for variable, number in self.steps:
            values[variable] = 0  # the equation holds it too
            values[variable] = shortfall(map(value, self.equations[number]), number)
        return values, (shortfall(map(value, self.equations[number]), number) for number in self.left_over)


def solve(
    variables: Sequence[int], equations: Sequence[Equation], cases: Sequence[bytes], modulus: int, wanted: Sequence[int]
) -> Solutions:
    """A case has each equation's total. The solutions hold the `wanted` variables, which must decide the others."""
    chase = Chase.of(variables, equations)
    return _solve_binary(chase, cases, wanted) if modulus == 2 else _solve_modular(chase, cases, modulus, wanted)


def _solve_binary(chase: Chase, cases: Sequence[bytes], wanted: Sequence[int]) -> Solutions:
    """While chasing, a value is a sum of symbols held as bits. The lowest stand for the cases' totals."""
    count, totals = len(cases), [0] * len(chase.equations)
    for number, case in enumerate(cases):
        totals = [earlier | (total << number) for earlier, total in zip(totals, case, strict=True)]

    def shortfall(values: Iterable[int], number: int) -> int:
        return reduce(xor, values, totals[number])

    symbols = range(count, count + len(chase.unknowns))
    pivots = _pivots(chase.follow([1 << bit for bit in symbols], shortfall)[1])
    # Now in new symbols: one for each unknown that no equation decides.
    unknowns, width = [1 << number for number in range(count)], count
    for bit in symbols:
        if bit in pivots:
            unknowns.append(gf2.combine(unknowns, pivots[bit] ^ (1 << bit)))
        else:
            unknowns.append(1 << width)
            width += 1
    values, _ = chase.follow(unknowns[count:], shortfall)
    table = "".join([bin(values[variable] | (1 << width))[3:] for variable in wanted]).encode().translate(FROM_TEXT)
    vectors = [table[width - 1 - symbol :: width] for symbol in range(width)]
    # A row with no unknown in it says 1 = 0 in each of its cases.
    stuck = {case for bit, row in pivots.items() if bit < count for case in gf2.bits(row)}
    starts = [None if case in stuck else vectors[case] for case in range(count)]
    return Solutions(starts, [Pattern(vector, 2) for vector in reversed(vectors[count:])])


def _pivots(rows: Iterable[int]) -> dict[int, int]:
    """The rows in echelon form, by highest bit. That is the latest unknown, so a row seldom has far to go."""
    pivots: dict[int, int] = {}
    for row in rows:
        while pivot := pivots.get(row.bit_length() - 1):
            row ^= pivot
        if row:
            pivots[row.bit_length() - 1] = row
    return pivots


def _solve_modular(chase: Chase, cases: Sequence[bytes], modulus: int, wanted: Sequence[int]) -> Solutions:
    count, size, skip = len(cases), len(chase.unknowns), len(chase.left_over)
    negated = [
        int.from_bytes(each.translate(TIMES[modulus][-1]), "little") for each in transposed(cases, len(chase.equations))
    ]

    def follow(unknowns: Iterable[int], width: int) -> tuple[dict[int, int], Iterable[int]]:
        def shortfall(values: Iterable[int], number: int) -> int:
            terms = list(values)
            while len(terms) > _MOST_TERMS:
                terms[-_MOST_TERMS:] = [_times(sum(terms[-_MOST_TERMS:]), 1, width, modulus)]
            return _times(sum(terms, negated[number]), -1, width, modulus)

        return chase.follow(unknowns, shortfall)

    # The first bytes are the cases with every unknown at 0. Each of the others has one unknown at 1, and no totals.
    _, shortfalls = follow([1 << (8 * (count + number)) for number in range(size)], count + size)
    wrong = transposed([each.to_bytes(count + size, "little") for each in shortfalls], count + size)
    # A row is what its unknowns leave wrong, and then those unknowns. One that leaves nothing wrong is a solution.
    rows = [each + (1 << (8 * number)).to_bytes(size, "little") for number, each in enumerate(wrong[count:])]
    pivots = echelon(rows, modulus)
    starts = [reduced(each + bytes(size), pivots, modulus) for each in wrong[:count]]
    quiet = {column: row for column, row in pivots.items() if column >= skip}
    width, unknowns = count + len(quiet), transposed([*starts, *quiet.values()], skip + size)[skip:]
    values, _ = follow([int.from_bytes(each, "little") for each in unknowns], width)
    vectors = transposed([values[variable].to_bytes(width, "little") for variable in wanted], width)
    orders = [modulus // row[column] for column, row in quiet.items()]
    return Solutions(
        [None if any(start[:skip]) else vector for start, vector in zip(starts, vectors, strict=False)],
        list(map(Pattern, vectors[count:], orders)),
    )


def echelon(rows: Sequence[bytes], modulus: int) -> dict[int, bytes]:
    """Howell's form, by leading column: a sum of rows that is 0 up to some column is a sum of the pivots after it.

    Each pivot leads with a divisor of the modulus.
    """
    length, pivots = max(map(len, rows), default=0), {}
    # A row sheds its lowest byte at each column, and takes its remainders only just before a byte could carry.
    rest = [int.from_bytes(row, "little") for row in rows]
    for column in range(length):
        if not rest:
            break
        if column % _MOST_TERMS == _MOST_TERMS - 1:
            rest = [_times(row, 1, length - column, modulus) for row in rest]
        leads = [(row & 255) % modulus for row in rest]
        if (divisor := gcd(modulus, *leads)) == modulus:
            rest = [row >> 8 for row in rest if row]
            continue
        pivot = _take_pivot(rest, leads, divisor, length - column, modulus)
        pivots[column] = bytes(column) + pivot
        multiples = [int.from_bytes(pivot.translate(table), "little") for table in TIMES[modulus]]
        rest = [
            (row + multiples[-(lead // divisor)] if lead else row) >> 8 for row, lead in zip(rest, leads, strict=True)
        ]
        if divisor > 1:
            # A multiple of the pivot may be 0 here and not further on, as twice (2, 1) is modulo 4.
            rest.append(multiples[modulus // divisor] >> 8)
    return pivots


def _take_pivot(rows: list[int], leads: list[int], divisor: int, length: int, modulus: int) -> bytes:
    """Removes a row and its lead, and returns a row in its stead that leads with `divisor`."""
    for unit in _UNITS[modulus]:
        if (lead := divisor * unit % modulus) in leads:
            row = rows.pop(leads.index(lead)).to_bytes(length, "little")
            leads.remove(lead)
            return row.translate(TIMES[modulus][pow(unit, -1, modulus)])
    # With 6 states the leads may all be 2, 3 and 4. Adding an even one to a 3 makes 5 or 1.
    three, even = leads.index(3), leads.index(2 if 2 in leads else 4)
    rows[three] = _times(_times(rows[three], 1, length, 6) + _times(rows[even], 1, length, 6), 1, length, 6)
    leads[three] = rows[three] & 255
    return _take_pivot(rows, leads, divisor, length, modulus)


def reduced(vector: bytes, pivots: dict[int, bytes], modulus: int) -> bytes:
    """The vector less the multiples of the pivots that leave the least in each one's column."""
    for column, pivot in pivots.items():
        if times := vector[column] // pivot[column]:
            vector = add(vector, pivot, -times, modulus)
    return vector


def transposed(rows: Sequence[bytes], length: int) -> list[bytes]:
    table = b"".join(rows)
    return [table[column::length] for column in range(length)]


def add(first: bytes, second: bytes, times: int, modulus: int) -> bytes:
    """`first` plus `times` of `second`."""
    total = int.from_bytes(first) + int.from_bytes(second) * (times % modulus)
    return total.to_bytes(len(first)).translate(TIMES[modulus][1])


def _times(vector: int, factor: int, length: int, modulus: int) -> int:
    return int.from_bytes(vector.to_bytes(length).translate(TIMES[modulus][factor]))


def packed(vector: bytes) -> int:
    """Four bits for each byte, the first lowest. Two remainders add up to less than 16."""
    return int(b"0" + vector[::-1].translate(_TO_TEXT), 16)
