"""Switches, lights, states and a goal: what a tower and a solver's board both are, with no grid in it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import xor
from typing import Protocol

from core import gf2


class Switches(Hashable, Protocol):
    """For each switch, the lights that it advances by one, or by more if repeated. A tuple of tuples will do."""

    def __len__(self) -> int: ...

    def __getitem__(self, switch: int, /) -> tuple[int, ...]: ...


def goal_states(goal: str, lights: int) -> bytes | None:
    """`goal` is "dark", "lit", "same", or a digit for each light."""
    if goal == "same":
        return None
    return bytes(map(int, goal)) if goal.isdigit() else bytes([goal == "lit"]) * lights


@dataclass(frozen=True)
class Circuit:
    lights: bytes  # each light's state at the start
    switches: Switches
    goal: bytes | None  # each light's state at the end, or None if they only have to be alike
    states: int = 2
    jammed: frozenset[int] = frozenset()
    # Each light's row and column, if switch i advances the row and column of light i. That allows a quicker method.
    lines: Sequence[tuple[int, int]] = ()

    @property
    def working(self) -> list[int]:
        return [switch for switch in range(len(self.switches)) if switch not in self.jammed]

    @property
    def targets(self) -> list[bytes]:
        """The lights at each end that counts as solved."""
        if self.goal is None:
            return [bytes([state]) * len(self.lights) for state in range(self.states)]
        return [self.goal]

    def after(self, presses: Iterable[int]) -> list[int]:
        """Each light's state once these switches have been pressed."""
        lights = list(self.lights)
        for switch, times in Counter(presses).items():
            for light in self.switches[switch]:
                lights[light] = (lights[light] + times) % self.states
        return lights


# Generators, repairs and files of boards try many sets of lights on one wiring.
@lru_cache(maxsize=256)
def effects_of(switches: Switches) -> tuple[int, ...]:
    """The lights that each switch flips, with two states. A light that is named twice is flipped back."""
    return tuple(reduce(xor, [1 << light for light in switches[switch]], 0) for switch in range(len(switches)))


system_of = lru_cache(maxsize=256)(gf2.eliminate)
