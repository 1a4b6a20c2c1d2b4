"""Puzzles of many shapes and sizes for the solver, each made from a seed."""

import random
from dataclasses import replace
from itertools import product

from towers.rules.circuit import Circuit
from towers.rules.wiring import WIRINGS
from towers.solver.problem import STATES, Problem

SWITCHES = (5, 10, 15, 20, 30, 45, 60, 90, 130, 200)
NULLITIES = (0, 2, 5, 10, 15, 20, 30, 40)
Reaches = list[list[int]]


def sparse(rng: random.Random) -> Reaches:
    """Each switch has two to four lights, and no light is left out."""
    switches, lights = _size(rng)
    return [list({switch % lights, *rng.choices(range(lights), k=rng.randint(1, 3))}) for switch in range(switches)]


def dense(rng: random.Random) -> Reaches:
    switches, lights = _size(rng)
    return [[light for light in range(lights) if rng.random() < 0.5] for _ in range(switches)]


def _size(rng: random.Random) -> tuple[int, int]:
    switches, nullity = rng.choice([(s, n) for s, n in product(SWITCHES, NULLITIES) if s - n >= 3])
    return switches, switches - nullity


def circle(rng: random.Random) -> Reaches:
    size, arm = rng.choice(SWITCHES), rng.randint(1, 2)
    return [[(switch + step) % size for step in range(-arm, arm + 1)] for switch in range(size)]


def hexagon(rng: random.Random) -> Reaches:
    radius = rng.randint(1, 7)
    cells = [(q, r) for q, r in product(range(-radius, radius + 1), repeat=2) if abs(q + r) <= radius]
    return [
        [light for light, (q, r) in enumerate(cells) if max(abs(q - a), abs(r - b), abs(q + r - a - b)) <= 1]
        for a, b in cells
    ]


def lines(rng: random.Random) -> Reaches:
    """A switch for each whole row and column."""
    height, width = rng.randint(3, 16), rng.randint(3, 16)
    cells = list(range(height * width))
    return [cells[row * width :][:width] for row in range(height)] + [cells[column::width] for column in range(width)]


LISTS = {shape.__name__: shape for shape in (sparse, dense, circle, hexagon, lines)}
SHAPES = ("sparse", "dense", "grid", "sparse", "dense", "circle", "sparse", "grid", "hexagon", "sparse", "lines")


def puzzle(seed: int) -> tuple[str, Circuit]:
    """A description that starts with the shape, and a circuit that has a solution."""
    rng, shape, states = random.Random(seed), SHAPES[seed % len(SHAPES)], STATES[seed % len(STATES)]
    if shape == "grid":
        side, wiring = rng.randint(3, 14), rng.choice(list(WIRINGS))
        blank, shape = Problem(("0" * side,) * side, wiring, states=states).circuit, f"grid {wiring}"
    else:
        reaches = LISTS[shape](rng)
        size = 1 + max(light for reach in reaches for light in reach)
        blank = Circuit(bytes(size), tuple(map(tuple, reaches)), None, states)
    size, switches = len(blank.lights), range(len(blank.switches))
    goal, scramble = rng.choice(["dark", "same", "pattern"]), rng.choice(["lightly", "fully"])
    ends = {"dark": [0] * size, "same": [rng.randrange(states)] * size, "pattern": rng.choices(range(states), k=size)}
    if scramble == "lightly":
        presses = rng.choices(switches, k=rng.randint(2, 12))
    else:
        presses = [switch for switch in switches for _ in range(rng.randrange(states))]
    lights = bytes((end - change) % states for end, change in zip(ends[goal], blank.after(presses), strict=True))
    name = f"{shape}, {len(switches)} switches, {size} lights, {states} states, {goal}, {scramble} scrambled"
    return name, replace(blank, lights=lights, goal=None if goal == "same" else bytes(ends[goal]))
