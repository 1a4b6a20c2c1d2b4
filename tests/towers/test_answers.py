"""The solver for any size and number of states, against slow methods that share nothing with it."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import gf2, modular
from core.gf2 import large
from core.gf2.search import Budget
from core.sparse import solutions as weighing
from towers.problems.answer import find_answer, find_proof
from towers.problems.equations import Wires, solve
from towers.problems.problem import Problem
from towers.rules import tower
from towers.rules.plan import CUSTOM, Plan
from towers.rules.wiring import WIRINGS


def scrambled(height, width, presses, seed=0, **rules):
    blank, rng = Problem(("0" * width,) * height, **rules), random.Random(seed)
    digits = "".join(map(str, blank.after(rng.choices(range(blank.windows), k=presses))))
    return replace(blank, rows=tuple(digits[start : start + width] for start in range(0, len(digits), width)))


def is_solved_by(problem, presses):
    return set(problem.after(presses)) in ({target} for target in problem.targets)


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
    return Problem(tuple(draw(row) for _ in range(height)), wiring, goal, states)


@settings(max_examples=250)
@given(small_problems())
def test_with_any_number_of_states_par_and_the_count_are_those_of_brute_force(problem):
    reached_by = [problem.reach(cell) for cell in range(problem.windows)]  # every named wiring is symmetric
    lengths = []
    for counts in product(range(problem.states), repeat=problem.windows):
        ends = {
            (value + sum(counts[switch] for switch in switches)) % problem.states
            for value, switches in zip(problem.values, reached_by, strict=True)
        }
        if len(ends) == 1 and (problem.goal == "same" or ends == {0}):
            lengths.append(sum(counts))
    answer = find_answer(problem)
    assert (answer.par, answer.solutions) == (min(lengths, default=None), len(lengths))
    assert answer.presses is None or is_solved_by(problem, answer.presses)


@pytest.mark.parametrize(("states", "side"), [(2, 5), (2, 9), (3, 5), (4, 4), (4, 5), (5, 4), (6, 4), (6, 5)])
@pytest.mark.parametrize("wiring", WIRINGS)
@pytest.mark.parametrize("goal", ["dark", "same"])
def test_a_board_gets_either_presses_that_work_or_a_proof_that_holds(states, side, wiring, goal):
    rng = random.Random(side)
    rows = tuple("".join(rng.choices("012345"[:states], k=side)) for _ in range(side))
    problem = Problem(rows, wiring, goal, states)
    if (presses := find_answer(problem, gf2.FREE_STEPS).presses) is not None:
        assert is_solved_by(problem, presses)
        return
    weights = find_proof(problem)
    assert all(sum(weights[cell] for cell in problem.reach(switch)) % states == 0 for switch in range(side * side))
    now = sum(weight * value for weight, value in zip(weights, problem.values, strict=True))
    assert all((now - target * sum(weights)) % states for target in problem.targets)


@pytest.mark.parametrize("seed", range(60))
def test_chasing_agrees_with_general_elimination_on_walls_jams_and_any_wiring(seed):
    rng = random.Random(seed)
    height, width, wiring = rng.randint(1, 9), rng.randint(17, 20), [*WIRINGS, CUSTOM][seed % 7]
    marks = rng.choice([".o", "....oooo#x*", ".o#"])
    plan = Plan(tuple("".join(rng.choices(marks, k=width)) for _ in range(height)), wiring)
    if wiring == CUSTOM:
        plan = replace(plan, wires=tuple(gf2.mask(rng.choices(range(plan.windows), k=3)) for _ in plan.places))
    if seed % 4:
        plan = plan.flipped(plan.wrong).pressed(rng.getrandbits(plan.windows) & plan.pressable & 0xFFFFFF)
    answer, shortest = find_answer(Problem.of(plan)), tower.solve(plan)
    assert (answer.nullity, answer.par) == (plan.system.nullity, shortest and shortest.length)
    assert answer.presses is None or not plan.pressed(gf2.mask(answer.presses)).wrong


def test_lit_squares_have_their_published_pars():
    # OEIS A075464
    pars = {9: 25, 11: 55, 16: 104, 19: 141, 30: 376, 50: 1220}
    assert {side: find_answer(Problem(("1" * side,) * side)).par for side in pars} == pars


@pytest.mark.parametrize(("states", "side"), [(2, 9), (2, 5), (3, 5), (4, 4), (4, 2), (5, 2), (6, 2)])
@pytest.mark.parametrize("wiring", ["plus", "ring", "rook"])
def test_searching_and_weighing_in_batches_find_what_a_walk_does(states, side, wiring, monkeypatch):
    monkeypatch.setattr(weighing, "MAX_LANES", 20)
    problem = scrambled(side, side, 500, wiring=wiring, states=states)
    system = Wires(problem).to_reach(0)
    found = solve(system.variables, system.equations, states)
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
        weighing.lightest_of_all(start, patterns, states),
        modular.search(start, patterns, states, Budget(10**7))[0],
    ]
    if states == 2 and patterns:
        lightest.append(large.search(start, patterns, Budget(10**7))[0])
    assert all(each in walked and sum(each) == least for each in lightest)


def test_par_is_exact_at_nullity_22():
    answer = find_answer(scrambled(59, 59, 9000))
    assert (answer.nullity, answer.proved) == (22, True)


@pytest.mark.parametrize(("side", "rules"), [(39, {}), (8, {"wiring": "ring", "states": 4})])
def test_past_the_bound_a_solution_is_given_but_not_called_par_unless_it_is_very_short(side, rules):
    hard = scrambled(side, side, 5000, **rules)
    answer = find_answer(hard, gf2.FREE_STEPS)
    assert answer.par is None
    assert is_solved_by(hard, answer.presses)
    assert find_answer(scrambled(side, side, 1, **rules)).par == hard.states - 1


def test_a_rook_reaches_across_a_board_of_any_size():
    assert Counter(Problem(("0" * 40,) * 30, "rook").after([0])) == {1: 69, 0: 1131}


@pytest.mark.parametrize(("states", "nullity"), [(2, 2), (3, 3), (4, 2), (6, 3)])
def test_nullity_is_the_fewest_quiet_patterns_that_give_the_rest(states, nullity):
    # The 5×5 board has 2 independent quiet patterns with two states, and 3 with three, as in Lights Out 2000.
    assert find_answer(Problem(("00000",) * 5, states=states)).nullity == nullity
