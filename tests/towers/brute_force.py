"""Small random circuits, and where every way of pressing leaves them. Nothing here comes from the solver."""

from collections import defaultdict
from dataclasses import replace

from towers.rules.circuit import Circuit
from towers.rules.plan import WALL
from towers.rules.wiring import WIRINGS
from towers.solver.problem import Problem

MOST_SWITCHES = {2: 9, 3: 6, 4: 5, 5: 4, 6: 4}


def endings(lights, switches, states):
    """For each way that the lights can end, the length of every way of pressing that leaves them so."""
    ends = {tuple(lights): [0]}
    for reach in switches:
        earlier, ends = ends, defaultdict(list)
        for end, lengths in earlier.items():
            for times in range(states):
                ends[_pressed(end, reach, times, states)] += [length + times for length in lengths]
    return dict(ends)


def fewest(circuit):
    """Par, by a breadth-first search over the lights, or None."""
    seen, latest, presses = set(), {tuple(circuit.lights)}, 0
    while latest and latest.isdisjoint(goals(circuit)):
        seen |= latest
        latest = {_pressed(lights, reach, 1, circuit.states) for lights in latest for reach in circuit.switches} - seen
        presses += 1
    return presses if latest else None


def _pressed(lights, reach, times, states):
    return tuple((state + times * reach.count(light)) % states for light, state in enumerate(lights))


def goals(circuit):
    alike = [(state,) * len(circuit.lights) for state in range(circuit.states)]
    return [tuple(circuit.goal)] if circuit.goal else alike


def random_list(rng, states):
    """A switch may name a light several times, or none at all."""
    lights, switches = rng.randint(1, 5), rng.randint(1, MOST_SWITCHES[states])
    reaches = tuple(tuple(rng.choices(range(lights), k=rng.randint(0, lights + 2))) for _ in range(switches))
    return _with_start_and_goal(rng, Circuit(bytes(lights), reaches, None, states))


def random_grid(rng, states):
    height, width = rng.randint(1, 3), rng.randint(1, 3)
    cells = rng.sample(range(height * width), min(height * width, rng.randint(2, MOST_SWITCHES[states])))
    rows = tuple("".join("0" if r * width + c in cells else WALL for c in range(width)) for r in range(height))
    return _with_start_and_goal(rng, Problem(rows, rng.choice(list(WIRINGS)), states=states).circuit)


def _with_start_and_goal(rng, circuit):
    lights, pattern = (bytes(rng.choices(range(circuit.states), k=len(circuit.lights))) for _ in range(2))
    return replace(circuit, lights=lights, goal=rng.choice([None, pattern, bytes(len(lights))]))
