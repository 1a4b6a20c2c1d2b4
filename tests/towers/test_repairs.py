"""What would make an unsolvable circuit solvable, against trying every change and every way of pressing."""

import random
from dataclasses import replace

import pytest

from tests.sampling import sampled
from tests.towers.brute_force import endings, goals, random_grid, random_list
from towers.solver.answer import find_answer
from towers.solver.problem import STATES, Problem
from towers.solver.repairs import MAX_WIRE_TRIALS, find_repairs


def is_solvable(circuit):
    return not endings(circuit.lights, circuit.switches, circuit.states).keys().isdisjoint(goals(circuit))


def with_light(circuit, light, state):
    return replace(circuit, lights=circuit.lights[:light] + bytes([state]) + circuit.lights[light + 1 :])


def with_wire(circuit, switch, light, times):
    switches = list(circuit.switches)
    switches[switch] = (*(other for other in switches[switch] if other != light), *[light] * times)
    return replace(circuit, switches=tuple(switches), lines=())


@pytest.mark.parametrize("make", [random_list, random_grid])
@pytest.mark.parametrize("states", STATES)
@pytest.mark.parametrize("seed", sampled(*range(20)))
def test_the_repairs_are_exactly_the_single_changes_that_help(make, states, seed):
    rng, tried = random.Random(seed), 0
    while tried < 10:
        if is_solvable(circuit := make(rng, states)):
            continue
        tried += 1
        lights, ends = range(len(circuit.lights)), endings(circuit.lights, circuit.switches, states)
        starts = [(light, state) for light in lights for state in range(states)]
        wires = {
            (switch, light, times % states)
            for switch, reach in enumerate(circuit.switches)
            for light in lights
            for times in (reach.count(light) - 1, reach.count(light) + 1)
            if times >= 0
        }
        repairs = find_repairs(circuit, with_wires=True)
        assert repairs.lights == [each for each in starts if is_solvable(with_light(circuit, *each))], circuit
        assert repairs.wires == [each for each in sorted(wires) if is_solvable(with_wire(circuit, *each))], circuit
        assert repairs.goals == [state for state in range(states) if (state,) * len(lights) in ends], circuit
        assert find_repairs(circuit) == replace(repairs, wires=[])


def test_a_large_board_gets_every_light_but_only_some_of_the_wires():
    circuit = replace(Problem(("0" * 35,) * 35).circuit, lights=b"\1" + bytes(35 * 35 - 1))
    repairs = find_repairs(circuit, with_wires=True)
    assert (0, 0) in repairs.lights
    assert 0 < len(repairs.wires) < 2 * MAX_WIRE_TRIALS
    assert {light for _, light, _ in repairs.wires} < {light for light, _ in repairs.lights}
    assert find_answer(with_light(circuit, *repairs.lights[-1])).par
    assert find_answer(with_wire(circuit, *repairs.wires[-1])).par
