"""For a circuit with no solution: the proof, each slip in copying that would explain it, and the goals within reach."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import gcd
from operator import mul

from towers.rules.circuit import Circuit
from towers.solver.answer import invariants, solve_parts
from towers.solver.equations import add, echelon

MAX_WIRE_TRIALS = 1 << 14  # of a switch with a repaired light: all of them for 56 lights and switches with 6 states


@dataclass(frozen=True)
class Proof:
    """Weights for the lights. No press changes the remainder of their weighted sum, and no target has it."""

    weights: bytes
    now: int
    wanted: int

    @property
    def size(self) -> int:
        return len(self.weights) - self.weights.count(0)


def find_proof(circuit: Circuit) -> Proof:
    """The circuit must have no solution."""
    states, candidates = circuit.states, invariants(circuit)
    if circuit.goal is None:
        # Weights that add up to 0 give every board that is all alike the same sum.
        pivots = echelon([bytes([sum(each) % states]) + each for each in candidates], states)
        candidates = [row[1:] for column, row in pivots.items() if column]
    ends = (circuit.lights, circuit.targets[0])
    proofs = (Proof(weights, *(_weighted_sum(weights, end, states) for end in ends)) for weights in candidates)
    return min((proof for proof in proofs if proof.now != proof.wanted), key=lambda proof: proof.size)


def _weighted_sum(weights: bytes, lights: bytes, states: int) -> int:
    return sum(map(mul, weights, lights)) % states


@dataclass(frozen=True)
class Repairs:
    """Any one of the `lights` or `wires` makes the circuit solvable."""

    lights: list[tuple[int, int]]  # a light, and another state for it to start in
    wires: list[tuple[int, int, int]]  # a switch, a light, and how far it would advance that with a wire more or fewer
    goals: list[int]  # the states that all the lights can be brought to


def find_repairs(circuit: Circuit, with_wires: bool = False) -> Repairs:
    """A target can be reached exactly when each invariant has the same sum there as at the start."""
    states, weights = circuit.states, invariants(circuit)

    def sums(lights: bytes) -> bytes:
        return bytes(_weighted_sum(each, lights, states) for each in weights)

    zero, now, of_ones = bytes(len(weights)), sums(circuit.lights), sums(b"\1" * len(circuit.lights))
    if_alike = [add(zero, of_ones, state, states) for state in range(states)]
    targets_by_gap = defaultdict(list)
    for target, wanted in zip(circuit.targets, [sums(circuit.goal)] if circuit.goal else if_alike, strict=True):
        targets_by_gap[add(wanted, now, -1, states)].append(target)
    # Advancing a light moves each sum by that light's weight.
    changes = [
        (light, change, target)
        for light, column in enumerate(map(bytes, zip(*weights, strict=True)))
        for change in range(1, states)
        for target in targets_by_gap.get(add(zero, column, change, states), ())
    ]
    return Repairs(
        lights=sorted({(light, (circuit.lights[light] + change) % states) for light, change, _ in changes}),
        wires=sorted(set(_wires(circuit, changes))) if with_wires and changes else [],
        goals=[state for state, wanted in enumerate(if_alike) if wanted == now],
    )


def _wires(circuit: Circuit, changes: list[tuple[int, int, bytes]]) -> Iterator[tuple[int, int, int]]:
    """One more wire to a light advances it by its switch's presses, and one fewer holds it back by as many.

    So a wire helps exactly when that amount repairs the light, in a solution of the circuit so repaired.
    """
    states, changes = circuit.states, changes[: MAX_WIRE_TRIALS // len(circuit.switches) + 1]
    needs = []
    for light, change, target in changes:
        need = bytearray(add(target, circuit.lights, -1, states))
        need[light] = (need[light] - change) % states
        needs.append(bytes(need))
    reach = {switch: circuit.switches[switch] for switch in circuit.working}
    for part in solve_parts(circuit, reach, needs):
        for place, switch in enumerate(part.switches):
            # Over all the solutions, a switch's presses vary by the multiples of this.
            stride = gcd(states, *(vector[place] for vector, _ in part.solutions.patterns))
            for (light, change, _), start in zip(changes, part.solutions.starts, strict=True):
                assert start is not None
                if (start[place] - change) % stride == 0:
                    yield switch, light, (reach[switch].count(light) + 1) % states
                if (start[place] + change) % stride == 0 and light in reach[switch]:
                    yield switch, light, (reach[switch].count(light) - 1) % states
