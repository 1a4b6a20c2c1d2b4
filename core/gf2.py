"""Linear algebra over GF(2). A vector is an integer, and adding two is `^`.

Gauss-Jordan elimination runs once for a set of switches. For any target it then gives one solution, and every other
solution is that one plus some quiet patterns.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

_TO_TEXT = bytes.maketrans(b"\0\1", b"01")
Rows = list[list[int]]  # pairs of a pivot and a vector: the pivot is a bit that no other of the vectors holds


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


def from_states(states: bytes) -> int:
    """The vector whose bit i is byte i, which is 0 or 1."""
    return int(b"0" + states[::-1].translate(_TO_TEXT), 2)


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


def walk(start: int, basis: Sequence[int]) -> Iterator[int]:
    """All 2^k vectors in Gray-code order, so that each costs one addition."""
    yield start
    for step in range(1, 1 << len(basis)):
        start ^= basis[(step & -step).bit_length() - 1]
        yield start


def row_reduce(vectors: Iterable[int], columns: int) -> tuple[Rows, list[int]]:
    """Gauss-Jordan elimination, with pivots among `columns`. Also returns the sums that are left with none of those."""
    rows: Rows = []
    rest = []
    for vector in vectors:
        vector = without_pivots(vector, rows)
        choices = vector & columns
        if not choices:
            rest.append(vector)
            continue
        pivot = choices & -choices
        for pair in rows:
            if pair[1] & pivot:
                pair[1] ^= vector
        rows.append([pivot, vector])
    return rows, rest


def without_pivots(vector: int, rows: Rows) -> int:
    """The vector plus each row whose pivot it holds."""
    for pivot, row in rows:
        if vector & pivot:
            vector ^= row
    return vector


@dataclass(frozen=True, slots=True)
class System:
    effects: tuple[int, ...]
    usable: int
    rows: Rows  # each has a bit for every switch that it presses, and above those the effect of pressing them
    quiet_patterns: tuple[int, ...]

    @property
    def rank(self) -> int:
        return len(self.rows)

    @property
    def nullity(self) -> int:
        return len(self.quiet_patterns)

    def reduce(self, target: int) -> tuple[int, int]:
        """Presses that put every pivot right, and what is left wrong after them."""
        switches = len(self.effects)
        row = without_pivots(target << switches, self.rows)
        return row & ((1 << switches) - 1), row >> switches

    def solve(self, target: int) -> int | None:
        """One set of switches whose effects add up to `target`."""
        presses, left = self.reduce(target)
        return None if left else presses

    def obstruction(self, target: int) -> int | None:
        """Proof that there is no solution: a set that every switch meets evenly and `target` oddly.

        Take a bit that is left wrong, with the pivot of each row that holds it. A row meets that set twice or not at
        all, and every switch is a sum of rows.
        """
        switches = len(self.effects)
        proofs = [
            (1 << stuck) | sum(pivot for pivot, row in self.rows if (row >> stuck) & 1)
            for stuck in bits(self.reduce(target)[1] << switches)
        ]
        return min(proofs, key=int.bit_count) >> switches if proofs else None


def eliminate(effects: Sequence[int], usable: int | None = None) -> System:
    """`effects[i]` is what switch `i` flips. Nothing assumes that the matrix is square or symmetric."""
    switches = len(effects)
    everything = (1 << switches) - 1
    if usable is None:
        usable = everything
    vectors = [(effects[switch] << switches) | (1 << switch) for switch in bits(usable)]
    rows, quiet = row_reduce(vectors, ~everything)
    return System(tuple(effects), usable, rows, tuple(quiet))
