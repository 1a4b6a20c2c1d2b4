"""A row of lanterns. A lantern's flames are its primes with an odd exponent, so lighting two adds them mod 2."""

from dataclasses import dataclass
from functools import cached_property

from core import gf2
from core.hints import choose_way
from core.text import join_with_and
from lanterns.puzzle.judge import is_square_set
from lanterns.puzzle.levels import PRIMES


def factorise(number: int) -> dict[int, int]:
    exponents: dict[int, int] = {}
    for prime in PRIMES:
        while number % prime == 0:
            number //= prime
            exponents[prime] = exponents.get(prime, 0) + 1
    return exponents


def flames_of(number: int) -> int:
    """Returns a bit for each of PRIMES that divides the number an odd number of times."""
    return gf2.mask(PRIMES.index(prime) for prime, exponent in factorise(number).items() if exponent % 2)


def primes_in(flames: int) -> list[int]:
    return [PRIMES[bit] for bit in gf2.bits(flames)]


def name_flames(flames: int) -> str:
    return f"{'flame' if flames.bit_count() == 1 else 'flames'} {join_with_and(primes_in(flames))}"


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

    def lit(self, at: int) -> int:
        return at

    def chosen(self, at: int) -> list[int]:
        return [self.numbers[lantern] for lantern in gf2.bits(at)]

    def unpaired(self, at: int) -> list[int]:
        return primes_in(gf2.combine(self.flames, at))

    def is_won(self, at: int) -> bool:
        return is_square_set(self.chosen(at))

    def goal(self, at: int) -> int:
        """The nearest of the smallest square sets."""
        return min(self.square_sets, key=lambda chosen: (chosen.bit_count(), (chosen ^ at).bit_count(), chosen))

    def remaining(self, at: int) -> int:
        """The lanterns between here and the goal, or a much nearer square set."""
        to_nearest = min((chosen ^ at for chosen in self.square_sets), key=int.bit_count)
        return choose_way(self.goal(at) ^ at, to_nearest)
