"""Systems that are too large to eliminate whole: chase first, and eliminate only the equations left over."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice
from operator import or_, xor

from core.gf2.bits import combine
from core.gf2.search import Budget, information_sets
from core.sparse.chase import Chase, Equation
from core.sparse.solutions import Pattern, Solutions

_FROM_TEXT = bytes.maketrans(b"01", b"\0\1")
_TO_TEXT = bytes.maketrans(b"\0\1", b"01")


def solve(variables: Sequence[int], equations: Sequence[Equation]) -> Solutions:
    """Returns all solutions. While chasing, a value is a sum of symbols held as bits, and bit 0 is the constant 1."""
    chase = Chase.of(variables, equations)
    symbols = [2 << number for number in range(len(chase.unknowns))]
    pivots = _pivots(chase.follow(symbols, _shortfall)[1])
    # Now in new symbols: one for each unknown that no equation decides.
    unknowns, free = [1], 0
    for bit in range(1, len(symbols) + 1):
        if bit in pivots:
            unknowns.append(combine(unknowns, pivots[bit] ^ (1 << bit)))
        else:
            free += 1
            unknowns.append(1 << free)
    values, _ = chase.follow(unknowns[1:], _shortfall)
    table = "".join(f"{values[variable]:0{free + 1}b}" for variable in variables).encode().translate(_FROM_TEXT)
    *quiet, start = (table[symbol :: free + 1] for symbol in range(free + 1))
    # A pivot at bit 0 is the equation 1 = 0.
    return Solutions(None if 0 in pivots else start, tuple(Pattern(vector, 2) for vector in quiet), 2)


def _shortfall(values: list[int], total: int) -> int:
    return reduce(xor, values, total % 2)


def _pivots(rows: list[int]) -> dict[int, int]:
    """The rows in echelon form, by highest bit. That is the latest unknown, so a row seldom has far to go."""
    pivots: dict[int, int] = {}
    for row in rows:
        while row and row.bit_length() - 1 in pivots:
            row ^= pivots[row.bit_length() - 1]
        if row:
            pivots[row.bit_length() - 1] = row
    return pivots


def search(start: bytes, patterns: Sequence[Pattern], budget: Budget) -> tuple[bytes, bool]:
    """The lightest solution that the budget finds, and whether it is proved the lightest.

    The method is that of `lightest_by_information_sets`, but ties are not sought and the best so far is kept.
    """
    best, basis = _as_integer(start), [_as_integer(vector) for vector, _ in patterns]
    step = 1 + len(start) // 512  # a long vector takes longer to weigh
    fixed = (best & ~reduce(or_, basis)).bit_count()
    # Building the sets may take half of the budget.
    set_cost = 2 * step * len(basis) ** 2
    sets = list(islice(information_sets(best, basis), budget.steps // 2 // set_cost))
    budget.spend(len(sets) * set_cost)
    while not (proved := fixed + sum(each.weight for each in sets) >= best.bit_count()):
        cheapest = min(sets, key=lambda each: each.cost, default=None)
        if cheapest is None or step * cheapest.cost > budget.steps:
            break
        budget.spend(step * cheapest.cost)
        for head, tails in cheapest.batches():
            least = best.bit_count()
            if lighter := [head ^ tail for tail in tails if (head ^ tail).bit_count() < least]:
                best = min(lighter, key=int.bit_count)
        cheapest.weight += 1
    return f"{best:0{len(start)}b}".encode().translate(_FROM_TEXT), proved


def _as_integer(vector: bytes) -> int:
    return int(vector.translate(_TO_TEXT), 2)
