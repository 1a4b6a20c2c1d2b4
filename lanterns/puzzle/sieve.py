"""The quadratic sieve in miniature, to show where the lanterns come from."""

from itertools import count
from math import gcd, isqrt, prod
from typing import NamedTuple

from core import gf2
from lanterns.puzzle.row import Row, factorise


class Sieved(NamedTuple):
    number: int
    bases: list[int]  # each lantern is base² − number
    row: Row
    chosen: int
    left: int  # left² and right² leave the same remainder when divided by the number
    right: int
    factor: int

    @property
    def cofactor(self) -> int:
        return self.number // self.factor


def sieve(number: int) -> Sieved:
    """Factorises a small odd number that has two different prime factors."""
    bases: list[int] = []
    for base in count(isqrt(number) + 1):
        value = base * base - number
        if prod(prime**power for prime, power in factorise(value).items()) != value:
            continue
        bases.append(base)
        row = Row(tuple(each * each - number for each in bases))
        for chosen in row.square_sets:
            left, right = prod(bases[index] for index in gf2.bits(chosen)), isqrt(prod(row.chosen(chosen)))
            if 1 < (factor := gcd(left - right, number)) < number:
                return Sieved(number, bases, row, chosen, left, right, factor)
    raise AssertionError("count() never ends")
