"""The rules of Square Lanterns: its levels, what wins, how a row is dealt, and what hints say.

A lantern's flames are its primes with an odd exponent, so lighting two lanterns adds their flames modulo 2.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from math import gcd, isqrt, prod
from typing import NamedTuple

from core import gf2
from core.hints import Hint, choose_way
from core.seeded_random import SeededRandom
from core.text import join_with_and
from core.translation import gettext as _
from core.translation import gettext_noop, ngettext

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)
MAX_NUMBER = 20_000
MAX_FLAMES = 4


@dataclass(frozen=True)
class Level:
    name: str
    lanterns: int
    primes: int
    least_par: int

    @property
    def largest_prime(self) -> int:
        return PRIMES[self.primes - 1]


# Addresses depend on these: add one, and never change one.
LEVELS = (
    Level(gettext_noop("Sunset"), 5, 4, 3),
    Level(gettext_noop("Dusk"), 7, 5, 3),
    Level(gettext_noop("Twilight"), 9, 7, 4),
    Level(gettext_noop("Moonrise"), 11, 9, 4),
    Level(gettext_noop("Midnight"), 13, 10, 4),
)
LEVEL_BY_WEEKDAY = (0, 1, 2, 2, 3, 3, 4)


def is_square_set(numbers: Sequence[int]) -> bool:
    """The judge uses plain arithmetic, which does not depend on the flames."""
    return bool(numbers) and split(prod(numbers))[1] == 0


def split(product: int) -> tuple[int, int]:
    """(root, remainder), where product = root² + remainder and the root is as large as can be."""
    root = isqrt(product)
    return root, product - root * root


def factors_of(number: int) -> dict[int, int]:
    """The exponent of each of PRIMES that divides it."""
    exponents: dict[int, int] = {}
    for prime in PRIMES:
        while number % prime == 0:
            number //= prime
            exponents[prime] = exponents.get(prime, 0) + 1
    return exponents


def flames_of(number: int) -> int:
    """Returns a bit for each of PRIMES that divides the number an odd number of times."""
    return gf2.mask(PRIMES.index(prime) for prime, exponent in factors_of(number).items() if exponent % 2)


def primes_in(flames: int) -> list[int]:
    return [PRIMES[bit] for bit in gf2.bits(flames)]


def list_flames(flames: int) -> str:
    return join_with_and(primes_in(flames))


@dataclass(frozen=True)
class Row:
    numbers: tuple[int, ...]

    @cached_property
    def flames(self) -> tuple[int, ...]:
        return tuple(map(flames_of, self.numbers))

    @cached_property
    def square_sets(self) -> tuple[int, ...]:
        """The quiet patterns of the flames: sets of lanterns in which every flame has a partner."""
        return tuple(gf2.walk(0, gf2.eliminate(self.flames).quiet_patterns))[1:]

    @cached_property
    def par(self) -> int:
        return min(map(int.bit_count, self.square_sets))

    @property
    def pressable(self) -> int:
        return (1 << len(self.numbers)) - 1

    def lit(self, position: int) -> int:
        return position

    def chosen(self, position: int) -> list[int]:
        return [self.numbers[lantern] for lantern in gf2.bits(position)]

    def unpaired(self, position: int) -> list[int]:
        return primes_in(gf2.combine(self.flames, position))

    def is_won(self, position: int) -> bool:
        return is_square_set(self.chosen(position))

    def goal(self, position: int) -> int:
        """The nearest of the smallest square sets."""
        return min(self.square_sets, key=lambda chosen: (chosen.bit_count(), (chosen ^ position).bit_count(), chosen))

    def remaining(self, position: int) -> int:
        """The lanterns between here and the goal, or a much nearer square set."""
        to_nearest = min((chosen ^ position for chosen in self.square_sets), key=int.bit_count)
        return choose_way(self.goal(position) ^ position, to_nearest)


def deal_row(name: str, level: Level) -> Row:
    """Builds a row lantern by lantern, from the flames that keep every rule, so there is nothing to retry.

    The first k flames are independent, which a prime by itself always allows. Each later one is not the
    sum of so few others that a square set smaller than the least par would appear. That bars at most
    12 + 66 sets of flames, and every level allows more than it can bar.

    A name must deal the same row for ever, and tests compare with recorded ones.
    """
    random = SeededRandom(name, "lanterns")
    allowed = _allowed_numbers(level.primes)
    chosen: list[int] = []
    span = {0}
    while len(chosen) < level.lanterns:
        independent = len(chosen) < level.primes
        barred = span if independent else _short_sums(chosen, level.least_par - 2)
        flames = random.pick([each for each in allowed if each not in barred])
        if independent:
            span |= {flames ^ other for other in span}
        chosen.append(flames)
    # The smaller of two draws leans toward numbers that are easy to read.
    numbers = [min(random.pick(allowed[flames]), random.pick(allowed[flames])) for flames in chosen]
    return Row(tuple(random.sample(numbers, len(numbers))))


@lru_cache(maxsize=len(LEVELS))
def _allowed_numbers(primes: int) -> dict[int, list[int]]:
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
    for _term in range(most):
        sums |= {total ^ each for total in sums for each in flames}
    return sums


def choose_lantern(row: Row, position: int) -> int:
    """For a hint: a wrongly lit lantern, or else one that pairs the flame with the fewest possible partners."""
    remaining = row.remaining(position)
    if wrongly_lit := remaining & position:
        return gf2.lowest(wrongly_lit)
    if not position:
        return gf2.lowest(remaining)
    return gf2.lowest(remaining & _having(row, _scarcest(row, position, gf2.combine(row.flames, position))))


def with_reason(row: Row, position: int, lantern: int, words: str) -> Hint:
    shared = row.flames[lantern] & gf2.combine(row.flames, position)
    if row.is_won(position ^ (1 << lantern)):
        reason = ngettext(
            "That finishes it: nothing is unpaired but its flame %(primes)s.",
            "That finishes it: nothing is unpaired but its flames %(primes)s.",
            shared.bit_count(),
        ) % {"primes": list_flames(shared)}
        return Hint(lantern, f"{words} {reason}")
    if (position >> lantern) & 1:
        return Hint(lantern, f"{words} {_why_put_out(row, lantern, shared)}".strip())
    if not shared:
        own = row.flames[lantern]
        reason = ngettext("Then pair its flame %(primes)s.", "Then pair its flames %(primes)s.", own.bit_count())
        return Hint(lantern, f"{words} {reason % {'primes': list_flames(own)}}")
    flame = _scarcest(row, position, shared)
    holders = _having(row, flame)
    if (holders & ~position).bit_count() == 1:
        reason = _("It is the only dark lantern that can pair the flame %(prime)s.")
    else:
        reason = _("The flame %(prime)s needs a partner, and this one leads to a square.")
    return Hint(lantern, f"{words} {reason % {'prime': PRIMES[flame]}}", because=holders & position)


def _why_put_out(row: Row, lantern: int, unpaired: int) -> str:
    for flame in gf2.bits(row.flames[lantern]):
        if _having(row, flame) == 1 << lantern:
            return _("No other lantern has the flame %(prime)s, so it can never be paired.") % {"prime": PRIMES[flame]}
    reasons = [_("Its flame %(prime)s is unpaired.") % {"prime": primes_in(unpaired)[-1]}] if unpaired else []
    if not any((chosen >> lantern) & 1 for chosen in row.square_sets if chosen.bit_count() == row.par):
        reasons.append(_("No smallest square set has it."))
    return " ".join(reasons)


def _having(row: Row, flame: int) -> int:
    return gf2.mask(lantern for lantern, flames in enumerate(row.flames) if (flames >> flame) & 1)


def _scarcest(row: Row, position: int, flames: int) -> int:
    return min(gf2.bits(flames), key=lambda flame: (_having(row, flame) & ~position).bit_count())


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
    """Factorises a small odd number by the quadratic sieve, which is where the lanterns come from.

    It needs two different prime factors.
    """
    bases: list[int] = []
    for base in count(isqrt(number) + 1):
        value = base * base - number
        if prod(prime**power for prime, power in factors_of(value).items()) != value:
            continue
        bases.append(base)
        row = Row(tuple(each * each - number for each in bases))
        for chosen in row.square_sets:
            left, right = prod(bases[index] for index in gf2.bits(chosen)), isqrt(prod(row.chosen(chosen)))
            if 1 < (factor := gcd(left - right, number)) < number:
                return Sieved(number, bases, row, chosen, left, right, factor)
    raise AssertionError("count() never ends")
