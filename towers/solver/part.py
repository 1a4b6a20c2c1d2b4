"""One independent part of a circuit, and what is known so far of its shortest solution."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import compress, count
from operator import or_

from towers.rules.circuit import Circuit
from towers.solver.equations import Solutions

# A method of search. Before each round of work it yields the presses that it has proved necessary, and that round's
# cost in steps. It is resumed only if the cost is paid, so it ends by asking for NEVER.
Rounds = Iterator[tuple[int, int]]
NEVER = 1 << 62


@dataclass(frozen=True)
class Part:
    circuit: Circuit
    switches: list[int]  # a solution has a byte for each, in this order
    solutions: Solutions

    @cached_property
    def in_doubt(self) -> list[int]:
        """The places in a solution of the switches that some quiet pattern presses."""
        vectors = (int.from_bytes(vector) for vector, _ in self.solutions.patterns)
        return list(compress(count(), reduce(or_, vectors, 0).to_bytes(len(self.switches))))

    @cached_property
    def wires(self) -> tuple[list[list[int]], list[list[int]]]:
        """The lights of each switch in doubt, and the switches of each such light. Both are numbered afresh."""
        numbers: dict[int, int] = {}
        reaches = [
            [numbers.setdefault(light, len(numbers)) for light in self.circuit.switches[self.switches[place]]]
            for place in self.in_doubt
        ]
        reached_by: list[list[int]] = [[] for _ in numbers]
        for switch, reach in enumerate(reaches):
            for light in reach:
                reached_by[light].append(switch)
        return reaches, reached_by


class Search:
    """For one part and one target. Its methods all share the best solution."""

    def __init__(self, part: Part, start: bytes) -> None:
        self.part, self.best, self.length = part, start, sum(start)
        self.fixed = self.length - sum(map(start.__getitem__, part.in_doubt))  # presses that are in every solution
        self.at_least = self.fixed
        self.limit = self.length  # only a solution shorter than this is of use

    @cached_property
    def needs(self) -> bytes:
        """How far the switches in doubt have to advance each of their lights."""
        presses, states = [self.best[place] for place in self.part.in_doubt], self.part.circuit.states
        return bytes([sum(map(presses.__getitem__, switches)) % states for switches in self.part.wires[1]])

    def offer(self, solution: bytes) -> None:
        if sum(solution) < self.length:
            self.best, self.length = solution, sum(solution)
            self.limit = min(self.limit, self.length)
