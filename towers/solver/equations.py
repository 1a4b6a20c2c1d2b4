"""All the solutions of a large system modulo a small number, in which each equation adds up a few variables.

The system is too large to eliminate whole, so it is chased first, and only the equations left over are eliminated.
A vector is bytes, one for each variable.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import gcd, prod
from operator import xor
from typing import NamedTuple, TypeVar

from core import gf2

Value = TypeVar("Value")
FROM_TEXT = bytes.maketrans(b"01", b"\0\1")
_REMAINDERS = {modulus: bytes(number % modulus for number in range(256)) for modulus in range(2, 7)}


class Equation(NamedTuple):
    """The variables add up to `total`."""

    variables: Sequence[int]
    total: int


class Pattern(NamedTuple):
    """A quiet pattern. Adding it 0 to `order` - 1 times gives different solutions."""

    vector: bytes
    order: int


@dataclass(frozen=True)
class Solutions:
    """Each solution is `start` plus some multiple of each pattern, in exactly one way."""

    start: bytes | None  # None where there is no solution
    patterns: tuple[Pattern, ...]
    modulus: int

    @property
    def count(self) -> int:
        return 0 if self.start is None else prod(pattern.order for pattern in self.patterns)

    def cropped(self, length: int) -> "Solutions":
        """Keeps only the first `length` variables, which must be enough to decide the others."""
        patterns = tuple(Pattern(vector[:length], order) for vector, order in self.patterns)
        return replace(self, start=self.start and self.start[:length], patterns=patterns)


@dataclass(frozen=True)
class Chase:
    """Chasing the lights, for any equations: a few variables stay unknown, and each of the others follows from them.

    On the classic board the unknowns are the top row, and the equations left over are the bottom row's.
    """

    unknowns: list[int]
    steps: list[tuple[int, Equation]]  # a variable, and the equation of the earlier ones that it has to complete
    left_over: list[Equation]

    @classmethod
    def of(cls, variables: Sequence[int], equations: Sequence[Equation]) -> "Chase":
        chase, unseen = cls([], [], []), set(variables)
        for equation in equations:
            fresh = sorted(unseen.intersection(equation.variables))
            unseen.difference_update(fresh)
            # A variable that counts twice need not follow from the others: 2x = 2 has two solutions modulo 4.
            if fresh and equation.variables.count(fresh[-1]) == 1:
                last = fresh.pop()
                chase.steps.append((last, Equation([v for v in equation.variables if v != last], equation.total)))
            else:
                chase.left_over.append(equation)
            chase.unknowns.extend(fresh)
        chase.unknowns.extend(sorted(unseen))
        return chase

    def follow(
        self, unknowns: Sequence[Value], shortfall: Callable[[list[Value], int], Value]
    ) -> tuple[dict[int, Value], list[Value]]:
        """Each variable's value, and how far each equation left over is from its total.

        `shortfall` gives a total less the sum of some values. A value may be a vector, to follow many cases at once.
        """
        values = dict(zip(self.unknowns, unknowns, strict=True))
        for variable, (others, total) in self.steps:
            values[variable] = shortfall([values[other] for other in others], total)
        return values, [shortfall([values[each] for each in variables], total) for variables, total in self.left_over]


def solve(variables: Sequence[int], equations: Sequence[Equation], modulus: int) -> Solutions:
    chase = Chase.of(variables, equations)
    return _solve_binary(variables, chase) if modulus == 2 else _solve_modular(variables, chase, modulus)


def _solve_binary(variables: Sequence[int], chase: Chase) -> Solutions:
    """While chasing, a value is a sum of symbols held as bits, and bit 0 is the constant 1."""

    def shortfall(values: list[int], total: int) -> int:
        return reduce(xor, values, total % 2)

    symbols = [2 << number for number in range(len(chase.unknowns))]
    pivots = _pivots(chase.follow(symbols, shortfall)[1])
    # Now in new symbols: one for each unknown that no equation decides.
    unknowns, free = [1], 0
    for bit in range(1, len(symbols) + 1):
        if bit in pivots:
            unknowns.append(gf2.combine(unknowns, pivots[bit] ^ (1 << bit)))
        else:
            free += 1
            unknowns.append(1 << free)
    values, _ = chase.follow(unknowns[1:], shortfall)
    table = "".join(f"{values[variable]:0{free + 1}b}" for variable in variables).encode().translate(FROM_TEXT)
    *quiet, start = (table[symbol :: free + 1] for symbol in range(free + 1))
    # A pivot at bit 0 is the equation 1 = 0.
    return Solutions(None if 0 in pivots else start, tuple(Pattern(vector, 2) for vector in quiet), 2)


def _pivots(rows: list[int]) -> dict[int, int]:
    """The rows in echelon form, by highest bit. That is the latest unknown, so a row seldom has far to go."""
    pivots: dict[int, int] = {}
    for row in rows:
        while row and row.bit_length() - 1 in pivots:
            row ^= pivots[row.bit_length() - 1]
        if row:
            pivots[row.bit_length() - 1] = row
    return pivots


def _solve_modular(variables: Sequence[int], chase: Chase, modulus: int) -> Solutions:
    # The first case has the equations' totals and every unknown at 0. Each of the others has one unknown at 1.
    size = len(chase.unknowns) + 1
    cases = [bytes(case == other for other in range(size)) for case in range(size)]
    _, shortfalls = _follow(chase, cases, modulus)
    # A row is what its case leaves wrong, and then the case. Those that come to leave nothing wrong are solutions.
    rows = [bytes(shortfall[number] for shortfall in shortfalls) + case for number, case in enumerate(cases)]
    skip = len(shortfalls)
    found = {column - skip: row[skip:] for column, row in _echelon(rows, modulus).items() if column >= skip}
    start = found.pop(0, bytes(size))
    solvable = gcd(start[0], modulus) == 1
    start = add(bytes(size), start, pow(start[0], -1, modulus) if solvable else 0, modulus)
    values, _ = _follow(chase, [bytes(column) for column in zip(start, *found.values(), strict=True)], modulus)
    table, count = b"".join(values[variable] for variable in variables), len(found) + 1
    start, *quiet = (table[case::count] for case in range(count))
    orders = (modulus // gcd(row[column], modulus) for column, row in found.items())
    return Solutions(start if solvable else None, tuple(map(Pattern, quiet, orders)), modulus)


def _follow(chase: Chase, columns: list[bytes], modulus: int) -> tuple[dict[int, bytes], list[bytes]]:
    """Chases several cases at once. The first column multiplies the totals, and the others give the unknowns."""
    totals, *unknowns = columns
    multiples = [add(bytes(len(totals)), totals, times, modulus) for times in range(modulus)]

    def shortfall(values: list[bytes], total: int) -> bytes:
        return _subtract_all(multiples[total % modulus], values, modulus)

    return chase.follow(unknowns, shortfall)


def _echelon(rows: list[bytes], modulus: int) -> dict[int, bytes]:
    """Howell's form, by leading column: a sum of rows that is 0 up to some column is a sum of the pivots after it."""
    pivots, zero = {}, bytes(len(rows[0]))
    for column in range(len(zero)):
        pivot, rest = zero, []
        for row in rows:
            # Euclid's algorithm, because with 4 or 6 states there may be no dividing.
            while row[column]:
                pivot, row = row, add(pivot, row, -(pivot[column] // row[column]), modulus)
            rest.append(row)
        if pivot[column]:
            pivots[column] = pivot
            # A multiple of the pivot may be 0 here and not further on, as twice (2, 1) is modulo 4.
            rest.append(add(zero, pivot, modulus // gcd(pivot[column], modulus), modulus))
        rows = [row for row in rest if row != zero]
    return pivots


def add(first: bytes, second: bytes, times: int, modulus: int) -> bytes:
    """`first` plus `times` of `second`. The modulus is small, so no byte carries into the next."""
    total = int.from_bytes(first) + int.from_bytes(second) * (times % modulus)
    return total.to_bytes(len(first)).translate(_REMAINDERS[modulus])


def _subtract_all(first: bytes, others: list[bytes], modulus: int) -> bytes:
    """`first` less all the others, taking as many at a time as no byte can carry with."""
    most = (256 - modulus) // (modulus - 1) ** 2
    for start in range(0, len(others), most):
        total = int.from_bytes(first) + sum(map(int.from_bytes, others[start : start + most])) * (modulus - 1)
        first = total.to_bytes(len(first)).translate(_REMAINDERS[modulus])
    return first
