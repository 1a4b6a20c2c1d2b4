"""Linear systems modulo a small number, prime or not. A vector is bytes, one for each variable."""

from collections.abc import Sequence
from math import gcd

from core.gf2.search import Budget
from core.sparse.chase import Chase, Equation
from core.sparse.solutions import Pattern, Solutions, add, subtract_all

NODE_STEPS = 16  # what one node of the search costs, in the budget's steps


def solve(variables: Sequence[int], equations: Sequence[Equation], modulus: int) -> Solutions:
    chase = Chase.of(variables, equations)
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
        return subtract_all(multiples[total % modulus], values, modulus)

    return chase.follow(unknowns, shortfall)


def _echelon(rows: list[bytes], modulus: int) -> dict[int, bytes]:
    """Howell's form, by leading column: a sum of rows that is 0 up to some column is a sum of the pivots after it."""
    pivots, zero = {}, bytes(len(rows[0]))
    for column in range(len(zero)):
        pivot, rest = zero, []
        for row in rows:
            # Euclid's algorithm, because there may be no dividing.
            while row[column]:
                pivot, row = row, add(pivot, row, -(pivot[column] // row[column]), modulus)
            rest.append(row)
        if pivot[column]:
            pivots[column] = pivot
            # A multiple of the pivot may be 0 here and not further on, as twice (2, 1) is modulo 4.
            rest.append(add(zero, pivot, modulus // gcd(pivot[column], modulus), modulus))
        rows = [row for row in rest if row != zero]
    return pivots


def search(start: bytes, patterns: Sequence[Pattern], modulus: int, budget: Budget) -> tuple[bytes, bool]:
    """The lightest solution that the budget finds, and whether it is proved the lightest.

    Branch and bound over the patterns' multiples. A variable is settled once the last pattern that holds it is chosen.
    """
    depths = [0] * len(start)
    for depth, (vector, _) in enumerate(patterns, 1):
        depths = [depth if value else earlier for value, earlier in zip(vector, depths, strict=True)]
    settled = [[place for place, each in enumerate(depths) if each == depth] for depth in range(len(patterns) + 1)]
    best = _improved(start, patterns, modulus)
    least = sum(best)

    def descend(vector: bytes, depth: int, weight: int, limit: int) -> bool:
        """False if the budget ran out."""
        nonlocal best, least
        if depth == len(patterns):
            best, least = vector, weight
            return True
        quiet, order = patterns[depth]
        if budget.steps < (cost := order * (NODE_STEPS + len(start) // 32)):
            return False
        budget.spend(cost)
        choices = [add(vector, quiet, times, modulus) for times in range(order)]
        for more, choice in sorted((sum(each[place] for place in settled[depth + 1]), each) for each in choices):
            if weight + more < min(limit, least) and not descend(choice, depth + 1, weight + more, limit):
                return False
        return True

    # A rising limit finds a very short solution at once, where a plain descent could get lost among long ones.
    limit = fixed = sum(start[place] for place in settled[0])
    while limit < least:
        limit += 1 + (limit - fixed) // 2
        if not descend(start, 0, fixed, limit):
            return best, False
    return best, True


def _improved(vector: bytes, patterns: Sequence[Pattern], modulus: int) -> bytes:
    """A solution that no single pattern makes lighter."""
    earlier = None
    while vector != earlier:
        earlier = vector
        for quiet, _ in patterns:
            vector = min([add(vector, quiet, times, modulus) for times in range(modulus)], key=sum)
    return vector
