"""A place in the order as one integer, lower being better: what is ranked in the high bits, seconds in the low."""

from bisect import bisect_right
from typing import NamedTuple

# Where each band of times begins. Tallies are stored by these: after changing one, run `rebuild_standings`.
BANDS = (0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1800)
_SECONDS_MASK = (1 << 32) - 1
_COUNT_LIMIT = 1 << 24


class Score(NamedTuple):
    value: int
    helped: int = 0  # how many of the entries behind it had help


def race_score(helped: bool, presses: int, seconds: int) -> int:
    """Unhelped first, then fewer presses, then fewer seconds."""
    penalty = _COUNT_LIMIT if helped else 0
    return ((penalty + min(presses, _COUNT_LIMIT - 1)) << 32) | seconds


def count_score(count: int, seconds: int = 0) -> int:
    """More stars or days first, then fewer seconds."""
    return ((_COUNT_LIMIT - count) << 32) | seconds


def seconds_in(score: int) -> int:
    return score & _SECONDS_MASK


def presses_in(score: int) -> int:
    return (score >> 32) % _COUNT_LIMIT


def count_in(score: int) -> int:
    return _COUNT_LIMIT - (score >> 32)


def band_floor(score: int) -> int:
    """The best score in the same band."""
    return (score & ~_SECONDS_MASK) | BANDS[bisect_right(BANDS, seconds_in(score)) - 1]
