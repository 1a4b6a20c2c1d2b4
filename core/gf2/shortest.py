"""All the shortest solutions of a system, exactly, at any nullity."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from core.gf2.bits import bits, lowest
from core.gf2.search import MAX_STEPS, Budget, lightest_by_information_sets, lightest_by_walk
from core.gf2.system import System, eliminate

WALK_UP_TO = 9


@dataclass(frozen=True, eq=False)
class Shortest:
    """Every shortest solution, in product form, because there may be billions.

    A solution takes one choice from each of the `parts`. Each of the `twins` is a set of switches with the
    same effect; the choices name its lowest switch, and any other would do as well.
    """

    parts: tuple[Sequence[int], ...]
    twins: tuple[int, ...] = ()

    @property
    def length(self) -> int:
        return sum(choices[0].bit_count() for choices in self.parts)

    @property
    def used(self) -> int:
        """The switches that are in at least one shortest solution."""
        named = reduce(or_, (choice for choices in self.parts for choice in choices), 0)
        return reduce(or_, (group for group in self.twins if group & named), named)

    def nearest(self, position: int = 0) -> int:
        """The shortest solution that differs least from `position`. A tie goes to the smaller number."""
        pressed_twin = {group & -group: 1 << lowest(position & group) for group in self.twins if position & group}
        wanted = position | sum(pressed_twin)
        # All choices of a part are equally long, so the nearest is the one that shares most.
        solution = sum(max(choices, key=lambda c: ((c & wanted).bit_count(), -c)) for choices in self.parts)
        for named, pressed in pressed_twin.items():
            if solution & named:
                solution ^= named ^ pressed
        return solution


def shortest(system: System, target: int, steps: int = MAX_STEPS) -> Shortest | None:
    """Returns None if there is no solution. Raises TooCostlyError rather than take more than `steps`."""
    start, left = system.reduce(target)
    if left:
        return None
    if len(system.quiet_patterns) <= WALK_UP_TO:
        return Shortest((lightest_by_walk(start, system.quiet_patterns),))
    groups: dict[int, int] = {}
    for switch in bits(system.usable):
        if effect := system.effects[switch]:
            groups[effect] = groups.get(effect, 0) | (1 << switch)
    budget = Budget(steps)
    parts: list[Sequence[int]] = []
    for reach, switches in _independent_parts(groups):
        part = eliminate(system.effects, switches)
        start = part.reduce(target & reach)[0]
        if part.nullity <= WALK_UP_TO:
            parts.append(lightest_by_walk(start, part.quiet_patterns))
        else:
            ties = lightest_by_information_sets(start, part.quiet_patterns, budget)
            # There may be thousands, and caches keep them: an array takes a sixth of the memory.
            parts.append(array("Q", ties) if switches.bit_length() <= 64 else ties)
    return Shortest(tuple(parts), tuple(group for group in groups.values() if group.bit_count() > 1))


def _independent_parts(groups: dict[int, int]) -> list[tuple[int, int]]:
    """(reach, switches) for sets of switches that flip nothing in common, one switch standing for each group."""
    parts: list[tuple[int, int]] = []
    for effect, group in groups.items():
        reach, switches = effect, group & -group
        for other_reach, other_switches in parts:
            if other_reach & effect:
                reach |= other_reach
                switches |= other_switches
        parts = [*(part for part in parts if not part[0] & effect), (reach, switches)]
    return parts
