"""Growing logic towers, beside growing the plain random ones."""

from collections.abc import Callable
from functools import partial
from statistics import median
from timeit import timeit

from towers.rules.generators import KINDS, grow_logic, grow_random

NAMES = 200


def milliseconds(grow: Callable[[], object]) -> float:
    return 1000 * timeit(grow, number=1)


def logic() -> None:
    plain = median(milliseconds(partial(grow_random, seed)) for seed in range(NAMES))
    print(f"  a random tower: median {plain:.2f} ms")
    for name, kind in KINDS.items():
        times = [milliseconds(partial(grow_logic, kind, f"{name}-{seed}")) for seed in range(NAMES)]
        typical, slowest = median(times), max(times)
        print(f"  {name}: median {typical:.1f} ms ({typical / plain:.0f}×), slowest {slowest:.0f} ms   target 150 ms")
