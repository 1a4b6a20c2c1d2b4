"""Random numbers that are the same on every machine and every Python, so that a name deals one puzzle for ever."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
_RANGE = 1 << 128


class SeededRandom:
    """Roll number `i` is BLAKE2b(name, stream, i). Separate streams keep looks from disturbing deals."""

    def __init__(self, name: str, stream: str) -> None:
        self._prefix = f"{name}\0{stream}\0".encode()
        self._index = 0

    def below(self, bound: int) -> int:
        # Rolls in the last, partial lap of `bound` are thrown away: they would favour small numbers.
        fair = _RANGE - _RANGE % bound
        while True:
            digest = blake2b(b"%s%d" % (self._prefix, self._index), digest_size=16).digest()
            self._index += 1
            if (roll := int.from_bytes(digest, "big")) < fair:
                return roll % bound

    def between(self, low: int, high: int) -> int:
        """Returns a number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        pool = list(options)
        return [pool.pop(self.below(len(pool))) for _ in range(count)]
