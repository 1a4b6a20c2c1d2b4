"""All the solutions of a system, and the lightest of them. A vector is bytes, one for each variable."""

from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache
from math import prod
from sys import byteorder
from typing import NamedTuple

MAX_LANES = 1 << 19  # solutions that are weighed at one time, which bounds the memory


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


def add(first: bytes, second: bytes, times: int, modulus: int) -> bytes:
    """`first` plus `times` of `second`. The modulus is small, so no byte carries into the next."""
    total = int.from_bytes(first) + int.from_bytes(second) * (times % modulus)
    return total.to_bytes(len(first)).translate(_remainders(modulus))


def subtract_all(first: bytes, others: list[bytes], modulus: int) -> bytes:
    """`first` less all the others, taking as many at a time as no byte can carry with."""
    most = (256 - modulus) // (modulus - 1) ** 2
    for start in range(0, len(others), most):
        total = int.from_bytes(first) + sum(map(int.from_bytes, others[start : start + most])) * (modulus - 1)
        first = total.to_bytes(len(first)).translate(_remainders(modulus))
    return first


@cache
def _remainders(modulus: int) -> bytes:
    return bytes(number % modulus for number in range(256))


def lightest_of_all(start: bytes, patterns: tuple[Pattern, ...], modulus: int) -> bytes:
    """The solution with the least sum, found by weighing every one."""
    if not patterns:
        return start
    if prod(pattern.order for pattern in patterns) > MAX_LANES:
        vector, order = patterns[0]
        starts = (add(start, vector, times, modulus) for times in range(order))
        return min((lightest_of_all(each, patterns[1:], modulus) for each in starts), key=sum)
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
