"""The solver, beside the plain ways of doing the same."""

import random
import timeit
from collections.abc import Callable
from functools import partial

from core import gf2
from towers.rules.generators import cleared
from towers.rules.plan import CUSTOM, Plan
from towers.rules.tower import Tower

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
    kept = seconds(lambda: gf2.shortest(system, plan.wrong), 2000)
    afresh = seconds(lambda: gf2.shortest(gf2.eliminate(plan.reach), plan.wrong), 500)
    print(f"  a 5×5 solve: {kept * 1e6:.1f} µs, {afresh / kept:.1f}× faster than eliminating afresh   target 10×")
    for name, hard in hard_plans().items():
        quiet, start = hard.system.quiet_patterns, hard.system.reduce(hard.wrong)[0]
        par, hint = seconds(partial(Tower.of, hard)), seconds(partial(Tower.of(hard).remaining, 0b1011))
        walk = seconds(partial(gf2.lightest_by_walk, start, quiet[:WALKED])) * 2 ** max(0, len(quiet) - WALKED)
        how = "extrapolated" if len(quiet) > WALKED else "measured"
        ours = f"par {par * 1000:.2f} ms, then a hint {hint * 1000:.2f} ms"
        print(f"  {name}, nullity {len(quiet)}: {ours}; the walk {walk:.3g} s ({how})")
