"""The levels. Addresses depend on these rows: add one, and never change one."""

from dataclasses import dataclass

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)


@dataclass(frozen=True)
class Level:
    name: str
    lanterns: int
    primes: int
    least_par: int

    @property
    def square_sets(self) -> int:
        return (1 << (self.lanterns - self.primes)) - 1

    @property
    def largest_prime(self) -> int:
        return PRIMES[self.primes - 1]


LEVELS = (
    Level("Sunset", 5, 4, 3),
    Level("Dusk", 7, 5, 3),
    Level("Twilight", 9, 7, 4),
    Level("Moonrise", 11, 9, 4),
    Level("Midnight", 13, 10, 4),
)
LEVEL_BY_WEEKDAY = (0, 1, 2, 2, 3, 3, 4)
