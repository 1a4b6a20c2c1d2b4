"""Integers as sets of small numbers."""

from collections.abc import Iterable, Iterator, Sequence


def bits(vector: int) -> Iterator[int]:
    """Yields the numbers of the bits that are set, smallest first."""
    while vector:
        low = vector & -vector
        yield low.bit_length() - 1
        vector ^= low


def mask(members: Iterable[int]) -> int:
    vector = 0
    for member in members:
        vector |= 1 << member
    return vector


def lowest(vector: int) -> int:
    return (vector & -vector).bit_length() - 1


def combine(vectors: Sequence[int], chosen: int) -> int:
    """Returns the sum (XOR) of the vectors whose indexes are set in `chosen`."""
    total = 0
    while chosen:
        low = chosen & -chosen
        total ^= vectors[low.bit_length() - 1]
        chosen ^= low
    return total
