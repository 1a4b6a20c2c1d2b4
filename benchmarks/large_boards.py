"""Large boards, beside the general elimination and search that towers use."""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks.solver import seconds
from core import gf2
from towers.rules.circuit import effects_of
from towers.rules.shortest import find_shortest
from towers.solver.answer import find_answer
from towers.solver.problem import Problem

MANAGE = Path(__file__).parent.parent / "manage.py"


def all_lit(side: int) -> Problem:
    return Problem(("1" * side,) * side)


def by_chasing(side: int) -> int | None:
    return find_answer(all_lit(side).circuit).par


def by_general_elimination(side: int) -> int | None:
    circuit = all_lit(side).circuit
    shortest = find_shortest(
        gf2.eliminate(effects_of(circuit.switches)), gf2.from_states(circuit.lights), steps=1 << 40
    )
    return shortest.length if shortest else None


def whole_command(side: int) -> tuple[float, int]:
    """Seconds and peak megabytes of `solve`, Python's and Django's start included."""
    command, began = [sys.executable, str(MANAGE), "solve", "-", "--classic", "--json"], time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        assert process.stdin
        process.stdin.write("\n".join(all_lit(side).rows))
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    assert not status
    return time.perf_counter() - began, usage.ru_maxrss >> 10


def large_boards() -> None:
    for side in (30, 50):
        assert by_chasing(side) == by_general_elimination(side)
        chasing, general = (seconds(partial(method, side)) for method in (by_chasing, by_general_elimination))
        times = f"{chasing * 1000:.0f} ms against {general:.2f} s"
        print(f"  all lit {side}×{side}: {times}, {general / chasing:.0f}× faster   target 10×")
    print(f"  all lit 59×59, nullity 22: {seconds(partial(by_chasing, 59)) * 1000:.0f} ms")
    taken, megabytes = whole_command(200)
    print(f"  all lit 200×200, the whole command: {taken:.2f} s, {megabytes} MB   target 3 s, 200 MB")
