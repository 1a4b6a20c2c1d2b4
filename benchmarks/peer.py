"""The solver beside OR-Tools CP-SAT with one worker, by the CPU clock."""

import gc
import time
from collections import defaultdict
from dataclasses import dataclass
from importlib.util import find_spec
from statistics import median

from benchmarks.puzzles import puzzle
from towers.rules.circuit import Circuit
from towers.solver.answer import find_answer

SEEDS = range(5000, 5220)
LIMIT = 5.0  # seconds for the peer, by the wall clock
TRIVIAL = 0.01  # seconds; the targets are for puzzles that take the peer longer


@dataclass(frozen=True)
class Run:
    seconds: float
    par: int | None  # None if it was not proved


def peer() -> None:
    if not find_spec("ortools"):
        print("  skipped, because OR-Tools is missing: .venv/bin/python -m pip install -e '.[bench]'")
        return
    run_peer(puzzle(0)[1])
    gc.freeze()  # or the solver would pay for sweeping the peer's libraries
    by_shape, past_limit = defaultdict(list), []
    for seed in SEEDS:
        name, circuit = puzzle(seed)
        theirs, ours = run_peer(circuit), run_solver(circuit)
        if theirs.par is None:
            past_limit.append(ours)
            continue
        assert ours.par in (theirs.par, None), f"the pars of seed {seed} differ"
        ratio = 0 if ours.par is None else theirs.seconds / ours.seconds
        if theirs.seconds > TRIVIAL or ours.par is None:
            by_shape[name.split()[0].strip(",")].append(ratio)
            if ratio < 2:
                outcome = "unproved" if ours.par is None else f"{ours.seconds * 1000:.0f} ms"
                print(f"  missed, seed {seed}: {name}: {outcome} against {theirs.seconds * 1000:.0f} ms", flush=True)
    for shape, ratios in [*sorted(by_shape.items()), ("all", [each for some in by_shape.values() for each in some])]:
        print(f"  {shape}, {len(ratios)} puzzles: median {median(ratios):.0f}×, worst {min(ratios):.1f}×")
    print(f"  targets 10× and 2×, for those of {len(SEEDS)} that the peer proves in over {TRIVIAL * 1000:.0f} ms")
    proved = [run.seconds for run in past_limit if run.par is not None]
    print(f"  the peer reached its limit of {LIMIT:.0f} s on {len(past_limit)}, and the solver proved {len(proved)}")
    print(f"  of those: median {median(proved) * 1000:.0f} ms; longest {max(r.seconds for r in past_limit):.1f} s")


def run_solver(circuit: Circuit) -> Run:
    began = time.process_time()
    answer = find_answer(circuit)
    return Run(time.process_time() - began, answer.par)


def run_peer(circuit: Circuit) -> Run:
    """With two states, the faster of two models counts."""
    run = _run_model(circuit, LIMIT, with_xor=False)
    if circuit.states > 2:
        return run
    other = _run_model(circuit, min(LIMIT, 2 * run.seconds), with_xor=True)
    return min(run, other, key=lambda each: (each.par is None, each.seconds))


def _run_model(circuit: Circuit, limit: float, with_xor: bool) -> Run:
    """Building the model is not timed."""
    from ortools.sat.python import cp_model

    model, states = cp_model.CpModel(), circuit.states
    presses = [model.new_int_var(0, states - 1, "") for _ in range(len(circuit.switches))]
    reached_by: list[list[cp_model.IntVar]] = [[] for _ in circuit.lights]
    for switch, times in enumerate(presses):
        for light in circuit.switches[switch]:
            reached_by[light].append(times)
    alike = model.new_int_var(0, 0 if circuit.goal else states - 1, "")
    for start, end, terms in zip(circuit.lights, circuit.targets[0], reached_by, strict=True):
        if with_xor:
            model.add_bool_xor([*terms, alike, *([True] if start == end else [])])
        else:
            turns = model.new_int_var(0, (start + len(terms) * (states - 1)) // states, "")
            model.add(start + sum(terms) == end + alike + states * turns)
    model.minimize(sum(presses))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, limit
    began = time.process_time()
    status = solver.solve(model)
    return Run(time.process_time() - began, round(solver.objective_value) if status == cp_model.OPTIMAL else None)
