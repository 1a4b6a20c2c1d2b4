"""Rows dealt from a name. The same name must deal the same row for ever; golden tests hold that."""

from functools import cache

from core.dice import Dice
from lanterns.puzzle.levels import PRIMES, Level
from lanterns.puzzle.row import Row, flames_of

MAX_NUMBER = 20_000
MAX_FLAMES = 4


def deal_row(name: str, level: Level) -> Row:
    """Builds a row lantern by lantern, from the flames that keep every rule, so there is nothing to retry.

    The first k flames are independent, which a prime by itself always allows. Each later one is not the
    sum of so few others that a square set smaller than the least par would appear. That bars at most
    12 + 66 sets of flames, and every level allows more than it can bar.
    """
    dice = Dice(name, "lanterns")
    allowed = allowed_numbers(level.primes)
    chosen: list[int] = []
    span = {0}
    while len(chosen) < level.lanterns:
        independent = len(chosen) < level.primes
        barred = span if independent else _short_sums(chosen, level.least_par - 2)
        flames = dice.pick([each for each in allowed if each not in barred])
        if independent:
            span |= {flames ^ other for other in span}
        chosen.append(flames)
    # The smaller of two draws leans toward numbers that are easy to read.
    numbers = [min(dice.pick(allowed[flames]), dice.pick(allowed[flames])) for flames in chosen]
    return Row(tuple(dice.sample(numbers, len(numbers))))


@cache
def allowed_numbers(primes: int) -> dict[int, list[int]]:
    """Every number that a lantern may show, by its flames."""
    numbers = [1]
    for prime in PRIMES[:primes]:
        powers = [prime**exponent for exponent in range(4 if prime <= 5 else 3)]
        numbers = [number * power for number in numbers for power in powers if number * power <= MAX_NUMBER]
    allowed: dict[int, list[int]] = {}
    for number in sorted(numbers):
        if 1 <= (flames := flames_of(number)).bit_count() <= MAX_FLAMES:
            allowed.setdefault(flames, []).append(number)
    return allowed


def _short_sums(flames: list[int], most: int) -> set[int]:
    sums = {0}
    for _ in range(most):
        sums |= {total ^ each for total in sums for each in flames}
    return sums
