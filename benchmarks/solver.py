"""The solver, beside the plain ways of doing the same."""

import random
import time
import timeit
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product

from core import gf2
from towers.rules.circuit import Circuit
from towers.rules.generators import cleared
from towers.rules.plan import CUSTOM, Plan
from towers.rules.shortest import FREE_STEPS, MAX_STEPS, find_shortest, lightest_by_walk
from towers.rules.tower import Tower
from towers.solver.answer import find_answer
from towers.solver.problem import MAX_SWITCHES, STATES

WALKED = 18  # quiet patterns; beyond this the walk's time is extrapolated


def seconds(work: Callable[[], object], number: int = 1) -> float:
    return min(timeit.repeat(work, number=number, repeat=5)) / number


def hard_plans() -> dict[str, Plan]:
    rng = random.Random(1)
    wires = tuple(rng.getrandbits(40) for _ in range(64))
    plans = {
        "8×8 ring": Plan(("o" * 8,) * 8, "ring"),
        "7×9 rook": Plan(("o" * 7,) * 9, "rook"),
        "ring, 2×2 rooms": Plan(("oo#oo#oo#oo", "oo#oo#oo#oo", "#" * 11) * 4, "ring"),
        "ring, two floors": Plan(("o" * 14, "o" * 14, "#" * 14) * 2, "ring"),
        "64 cells, dense random wiring": Plan(("o" * 8,) * 8, CUSTOM, "lit", wires),
    }
    return {name: plan.pressed(rng.getrandbits(plan.windows)) for name, plan in plans.items()}


def solver() -> None:
    plan = cleared(5).pressed(0x1ABCDE)
    system = plan.system
    kept = seconds(lambda: find_shortest(system, plan.wrong), 2000)
    afresh = seconds(lambda: find_shortest(gf2.eliminate(plan.reach), plan.wrong), 500)
    print(f"  a 5×5 solve: {kept * 1e6:.1f} µs, {afresh / kept:.1f}× faster than eliminating afresh   target 10×")
    for name, hard in hard_plans().items():
        quiet, start = hard.system.quiet_patterns, hard.system.reduce(hard.wrong)[0]
        par, hint = seconds(partial(Tower.of, hard)), seconds(partial(Tower.of(hard).remaining, 0b1011))
        walk = seconds(partial(lightest_by_walk, start, quiet[:WALKED])) * 2 ** max(0, len(quiet) - WALKED)
        how = "extrapolated" if len(quiet) > WALKED else "measured"
        ours = f"par {par * 1000:.2f} ms, then a hint {hint * 1000:.2f} ms"
        print(f"  {name}, nullity {len(quiet)}: {ours}; the walk {walk:.3g} s ({how})")


def random_list(rng: random.Random, switches: int, lights: int, reach: int, states: int) -> Circuit:
    """Fully scrambled, with the goal of all alike, which costs the most."""
    reaches = tuple(tuple(rng.sample(range(lights), reach)) for _ in range(switches))
    blank = Circuit(bytes(lights), reaches, None, states)
    return replace(blank, lights=bytes(blank.after(rng.choices(range(switches), k=switches * states))))


def cpu_seconds(circuits: list[Circuit], steps: int) -> float:
    began = time.process_time()
    for circuit in circuits:
        find_answer(circuit, steps)
    return time.process_time() - began


def lists() -> None:
    rng = random.Random(1)
    small = [replace(random_list(rng, rng.randint(4, 13), 10, 4, 2), goal=bytes(10)) for _ in range(200)]
    print(f"  200 lists of a contest's size: {cpu_seconds(small, MAX_STEPS) * 1000:.0f} ms")
    largest = [
        random_list(rng, MAX_SWITCHES, lights, reach, states)
        for lights, states in product((24, 128, 240), STATES)
        for reach in (3, lights // 2)
    ]
    for name, steps in (("FREE_STEPS", FREE_STEPS), ("MAX_STEPS", MAX_STEPS)):
        slowest = max(cpu_seconds([circuit], steps) for circuit in largest)
        print(f"  the slowest of {len(largest)} lists of {MAX_SWITCHES} switches, at {name}: {slowest * 1000:.0f} ms")
