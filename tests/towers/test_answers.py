"""The solver for any size and number of states, against slow methods that share nothing with it."""

import random
from collections import Counter
from dataclasses import replace
from math import log
from operator import mul

import pytest

from core import gf2
from tests.sampling import sampled
from tests.towers.brute_force import endings, fewest, goals, random_grid, random_list
from towers.rules import tower
from towers.rules.circuit import Circuit
from towers.rules.plan import CUSTOM, Plan
from towers.rules.shortest import FREE_STEPS
from towers.rules.wiring import WIRINGS
from towers.solver import search
from towers.solver.answer import find_answer
from towers.solver.problem import STATES, Problem
from towers.solver.repairs import find_proof


def scrambled(height, width, presses, seed=0, **rules):
    blank, rng = Problem(("0" * width,) * height, **rules), random.Random(seed)
    digits = "".join(map(str, blank.circuit.after(rng.choices(range(blank.windows), k=presses))))
    return replace(blank, rows=tuple(digits[start : start + width] for start in range(0, len(digits), width)))


def is_solved_by(problem, presses):
    return bytes(problem.circuit.after(presses)) in problem.circuit.targets


def assert_proof_holds(circuit):
    proof, states = find_proof(circuit), circuit.states
    assert all(sum(proof.weights[light] for light in reach) % states == 0 for reach in circuit.switches)
    assert sum(map(mul, proof.weights, circuit.lights)) % states == proof.now != proof.wanted
    assert {sum(map(mul, proof.weights, goal)) % states for goal in goals(circuit)} == {proof.wanted}


@pytest.mark.parametrize("make", [random_list, random_grid])
@pytest.mark.parametrize("states", STATES)
@pytest.mark.parametrize("seed", sampled(*range(10)))
def test_par_the_count_and_the_proof_agree_with_brute_force(make, states, seed):
    rng = random.Random(seed)
    for _ in range(40):
        circuit = make(rng, states)
        ends = endings(circuit.lights, circuit.switches, states)
        lengths = [length for goal in goals(circuit) for length in ends.get(goal, [])]
        answer = find_answer(circuit)
        assert (answer.par, answer.solutions) == (min(lengths, default=None), len(lengths)), circuit
        zero = (0,) * len(circuit.lights)
        quiet = {prime: len(endings(zero, circuit.switches, prime)[zero]) for prime in (2, 3, 5) if states % prime == 0}
        assert answer.nullity == max(round(log(count, prime)) for prime, count in quiet.items()), circuit
        if lengths:
            assert tuple(circuit.after(answer.presses)) in goals(circuit)
        else:
            assert_proof_holds(circuit)


@pytest.mark.parametrize("states", STATES)
def test_the_largest_list_may_name_lights_many_times(states):
    rng = random.Random(states)
    switches = tuple(tuple(rng.choices(range(256), k=rng.choice([0, *[300] * 50]))) for _ in range(256))
    start = Circuit(bytes(rng.choices(range(states), k=256)), switches, None, states)
    circuit = replace(start, goal=bytes(start.after([3, 77, 200])))
    assert find_answer(circuit).presses == [switch for switch in (3, 77, 200) if switches[switch]]
    assert_proof_holds(start)


@pytest.mark.parametrize(("states", "side"), [(2, 5), (2, 9), (3, 5), (4, 4), (4, 5), (5, 4), (6, 4), (6, 5)])
@pytest.mark.parametrize("wiring", WIRINGS)
@pytest.mark.parametrize("goal", ["dark", "same"])
def test_a_board_gets_either_presses_that_work_or_a_proof_that_holds(states, side, wiring, goal):
    rng = random.Random(side)
    rows = tuple("".join(rng.choices("012345"[:states], k=side)) for _ in range(side))
    problem = Problem(rows, wiring, goal, states=states)
    if (presses := find_answer(problem.circuit, FREE_STEPS).presses) is not None:
        assert is_solved_by(problem, presses)
    else:
        assert_proof_holds(problem.circuit)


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


@pytest.mark.parametrize("states", STATES)
@pytest.mark.parametrize("seed", sampled(*range(20)))
def test_each_method_alone_finds_the_par_of_a_list_with_many_solutions(states, seed, monkeypatch):
    monkeypatch.setattr(search, "MAX_LANES", 200)
    rng, methods = random.Random(seed), search.METHODS
    lights, nullity = {2: (9, 11), 3: (6, 7), 4: (4, 5), 5: (4, 5), 6: (3, 4)}[states]
    for _ in range(8):
        switches = tuple(tuple(rng.choices(range(lights), k=rng.randint(1, 4))) for _ in range(lights + nullity))
        circuit = Circuit(bytes(rng.choices(range(states), k=lights)), switches, None, states)
        if rng.random() < 0.7:
            circuit = replace(circuit, goal=bytes(circuit.after(rng.choices(range(len(switches)), k=50))))
        par = fewest(circuit)
        for chosen in [methods, *([method] for method in methods)]:
            monkeypatch.setattr(search, "METHODS", chosen)
            answer = find_answer(circuit)
            # Descent proves nothing, and with 4 or 6 states there may be no information set.
            may_give_up = chosen == [search.by_descent] or (chosen == [search.by_information_sets] and states in (4, 6))
            assert answer.par == par or (may_give_up and not answer.proved), (chosen, circuit)
            assert par is None or tuple(circuit.after(answer.presses)) in goals(circuit)


@pytest.mark.parametrize("states", STATES)
def test_whatever_the_budget_an_answer_is_par_or_says_that_it_is_not_proved(states):
    rng = random.Random(states)
    lights = {2: 10, 3: 6, 4: 5, 5: 4, 6: 4}[states]
    switches = tuple(tuple(rng.choices(range(lights), k=3)) for _ in range(30))
    blank = Circuit(bytes(lights), switches, None, states)
    circuit = replace(blank, lights=bytes(blank.after(rng.choices(range(30), k=99))))
    answers = [find_answer(circuit, 2**power - 1) for power in range(20)]
    assert all(tuple(circuit.after(answer.presses)) in goals(circuit) for answer in answers)
    assert {answer.par for answer in answers} == {None, fewest(circuit)}


@pytest.mark.operations
def test_par_is_exact_at_nullity_22():
    answer = find_answer(scrambled(59, 59, 9000).circuit)
    assert (answer.nullity, answer.proved) == (22, True)


@pytest.mark.parametrize(("side", "rules"), [(39, {}), (8, {"wiring": "ring", "states": 4})])
def test_past_the_bound_a_solution_is_given_but_not_called_par_unless_it_is_very_short(side, rules):
    hard = scrambled(side, side, 5000, **rules)
    answer = find_answer(hard.circuit, FREE_STEPS)
    assert answer.par is None
    assert is_solved_by(hard, answer.presses)
    assert find_answer(scrambled(side, side, 1, **rules).circuit).par == hard.states - 1


def test_a_rook_reaches_across_a_board_of_any_size():
    assert Counter(Problem(("0" * 40,) * 30, "rook").circuit.after([0])) == {1: 69, 0: 1131}


@pytest.mark.parametrize(("states", "nullity"), [(2, 2), (3, 3), (4, 2), (6, 3)])
def test_nullity_is_the_fewest_quiet_patterns_that_give_the_rest(states, nullity):
    # The 5×5 board has 2 independent quiet patterns with two states, and 3 with three, as in Lights Out 2000.
    assert find_answer(Problem(("00000",) * 5, states=states).circuit).nullity == nullity
