"""The solver for any size and number of states, against slow methods that share nothing with it."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import gf2
from tests.sampling import sampled
from towers.rules import tower
from towers.rules.circuit import Circuit
from towers.rules.plan import CUSTOM, Plan
from towers.rules.wiring import WIRINGS
from towers.solver import search
from towers.solver.answer import find_answer, find_proof
from towers.solver.equations import Equation, solve
from towers.solver.problem import Problem


def scrambled(height, width, presses, seed=0, **rules):
    blank, rng = Problem(("0" * width,) * height, **rules), random.Random(seed)
    digits = "".join(map(str, blank.circuit.after(rng.choices(range(blank.windows), k=presses))))
    return replace(blank, rows=tuple(digits[start : start + width] for start in range(0, len(digits), width)))


def is_solved_by(problem, presses):
    return bytes(problem.circuit.after(presses)) in problem.circuit.targets


@st.composite
def small_problems(draw):
    states = draw(st.integers(2, 6))
    most = {2: 9, 3: 8, 4: 6, 5: 5, 6: 5}[states]
    height = draw(st.integers(1, 3))
    width = draw(st.integers(1, most // height))
    wiring, goal = draw(st.sampled_from(list(WIRINGS))), draw(st.sampled_from(["dark", "same"]))
    if draw(st.booleans()):
        return scrambled(height, width, 20, draw(st.integers(0, 99)), wiring=wiring, goal=goal, states=states)
    row = st.text("012345"[:states], min_size=width, max_size=width)
    return Problem(tuple(draw(row) for _ in range(height)), wiring, goal, states=states)


@given(small_problems())
def test_with_any_number_of_states_par_and_the_count_are_those_of_brute_force(problem):
    reached_by = [problem.circuit.switches[cell] for cell in range(problem.windows)]  # every named wiring is symmetric
    lengths = []
    for counts in product(range(problem.states), repeat=problem.windows):
        ends = {
            (value + sum(counts[switch] for switch in switches)) % problem.states
            for value, switches in zip(problem.circuit.lights, reached_by, strict=True)
        }
        if len(ends) == 1 and (problem.goal == "same" or ends == {0}):
            lengths.append(sum(counts))
    answer = find_answer(problem.circuit)
    assert (answer.par, answer.solutions) == (min(lengths, default=None), len(lengths))
    assert answer.presses is None or is_solved_by(problem, answer.presses)


@pytest.mark.parametrize("seed", sampled(*range(200), quick=40))
def test_a_list_of_switches_needs_no_grid_and_may_have_any_goal(seed):
    rng = random.Random(seed)
    states, count = rng.randint(2, 6), rng.randint(1, 5)
    switches = tuple(tuple(rng.sample(range(count), rng.randint(0, count))) for _ in range(rng.randint(1, 4)))
    lights, goal = (bytes(rng.choices(range(states), k=count)) for _ in range(2))
    circuit = Circuit(lights, switches, rng.choice([goal, None]), states)
    tries = (list(Counter(dict(enumerate(each))).elements()) for each in product(range(states), repeat=len(switches)))
    solutions = [presses for presses in tries if bytes(circuit.after(presses)) in circuit.targets]
    answer = find_answer(circuit)
    assert (answer.par, answer.solutions) == (min(map(len, solutions), default=None), len(solutions))
    if solutions:
        assert answer.presses in solutions
    else:
        proof = find_proof(circuit)
        assert proof.now != proof.wanted
        assert not any(sum(proof.weights[light] for light in reach) % states for reach in switches)


@pytest.mark.parametrize(("states", "side"), [(2, 5), (2, 9), (3, 5), (4, 4), (4, 5), (5, 4), (6, 4), (6, 5)])
@pytest.mark.parametrize("wiring", WIRINGS)
@pytest.mark.parametrize("goal", ["dark", "same"])
def test_a_board_gets_either_presses_that_work_or_a_proof_that_holds(states, side, wiring, goal):
    rng = random.Random(side)
    rows = tuple("".join(rng.choices("012345"[:states], k=side)) for _ in range(side))
    problem = Problem(rows, wiring, goal, states=states)
    if (presses := find_answer(problem.circuit, gf2.FREE_STEPS).presses) is not None:
        assert is_solved_by(problem, presses)
        return
    weights = find_proof(problem.circuit).weights
    assert all(sum(weights[cell] for cell in reach) % states == 0 for reach in problem.circuit.switches)
    now = sum(weight * value for weight, value in zip(weights, problem.circuit.lights, strict=True))
    assert all((now - target[0] * sum(weights)) % states for target in problem.circuit.targets)


@pytest.mark.parametrize("seed", sampled(*range(60), quick=28))
def test_chasing_agrees_with_general_elimination_on_walls_jams_and_any_wiring(seed):
    rng = random.Random(seed)
    height, width, wiring = rng.randint(1, 9), rng.randint(17, 20), [*WIRINGS, CUSTOM][seed % 7]
    marks = rng.choice([".o", "....oooo#x*", ".o#"])
    plan = Plan(tuple("".join(rng.choices(marks, k=width)) for _ in range(height)), wiring)
    if wiring == CUSTOM:
        plan = replace(plan, wires=tuple(gf2.mask(rng.choices(range(plan.windows), k=3)) for _ in plan.places))
    if seed % 4:
        plan = plan.flipped(plan.wrong).pressed(rng.getrandbits(plan.windows) & plan.pressable & 0xFFFFFF)
    answer, shortest = find_answer(Problem.of(plan).circuit), tower.solve(plan)
    assert (answer.nullity, answer.par) == (plan.system.nullity, shortest and shortest.length)
    assert answer.presses is None or not plan.pressed(gf2.mask(answer.presses)).wrong


def test_lit_squares_have_their_published_pars():
    # OEIS A075464
    pars = {9: 25, 11: 55, 16: 104, 19: 141, 30: 376, 50: 1220}
    assert {side: find_answer(Problem(("1" * side,) * side).circuit).par for side in pars} == pars


@pytest.mark.parametrize(("states", "side"), [(2, 9), (2, 5), (3, 5), (4, 4), (4, 2), (5, 2), (6, 2)])
@pytest.mark.parametrize("wiring", ["plus", "ring", "rook"])
def test_searching_and_weighing_in_batches_find_what_a_walk_does(states, side, wiring, monkeypatch):
    monkeypatch.setattr(search, "MAX_LANES", 20)
    circuit = scrambled(side, side, 500, wiring=wiring, states=states).circuit
    found = solve(range(side * side), list(map(Equation, circuit.switches, circuit.lights)), states)
    start, patterns = found.start, found.patterns[:5]
    walked = [start]
    for vector, order in patterns:
        walked = [
            bytes((a + n * b) % states for a, b in zip(each, vector, strict=True))
            for each in walked
            for n in range(order)
        ]
    least = min(map(sum, walked))
    lightest = [
        search.by_weighing_all(start, patterns, states),
        search.by_branch_and_bound(start, patterns, states, gf2.Budget(10**7))[0],
    ]
    if states == 2 and patterns:
        lightest.append(search.by_information_sets(start, patterns, gf2.Budget(10**7))[0])
    assert all(each in walked and sum(each) == least for each in lightest)


@pytest.mark.operations
def test_par_is_exact_at_nullity_22():
    answer = find_answer(scrambled(59, 59, 9000).circuit)
    assert (answer.nullity, answer.proved) == (22, True)


@pytest.mark.parametrize(("side", "rules"), [(39, {}), (8, {"wiring": "ring", "states": 4})])
def test_past_the_bound_a_solution_is_given_but_not_called_par_unless_it_is_very_short(side, rules):
    hard = scrambled(side, side, 5000, **rules)
    answer = find_answer(hard.circuit, gf2.FREE_STEPS)
    assert answer.par is None
    assert is_solved_by(hard, answer.presses)
    assert find_answer(scrambled(side, side, 1, **rules).circuit).par == hard.states - 1


def test_a_rook_reaches_across_a_board_of_any_size():
    assert Counter(Problem(("0" * 40,) * 30, "rook").circuit.after([0])) == {1: 69, 0: 1131}


@pytest.mark.parametrize(("states", "nullity"), [(2, 2), (3, 3), (4, 2), (6, 3)])
def test_nullity_is_the_fewest_quiet_patterns_that_give_the_rest(states, nullity):
    # The 5×5 board has 2 independent quiet patterns with two states, and 3 with three, as in Lights Out 2000.
    assert find_answer(Problem(("00000",) * 5, states=states).circuit).nullity == nullity
