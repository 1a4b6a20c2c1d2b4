"""A problem as equations: for each window, the presses that reach it add up to the change that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from core import modular
from core.gf2 import large
from core.sparse.chase import Equation
from core.sparse.solutions import Solutions
from towers.problems.problem import Problem
from towers.rules.wiring import WIRINGS


@dataclass(frozen=True)
class Equations:
    """Variables are cells. Those from `problem.windows` on are helpers, which the cells decide."""

    variables: list[int]
    equations: list[Equation]


def solve(variables: Sequence[int], equations: Sequence[Equation], states: int) -> Solutions:
    return large.solve(variables, equations) if states == 2 else modular.solve(variables, equations, states)


class Wires:
    """Which switch reaches which window, worked out once for all of a problem's targets."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.by_lines = not problem.wires and WIRINGS[problem.wiring].lines
        self.pressable = [cell for cell in range(problem.windows) if cell not in problem.jammed]
        self.reach = {} if self.by_lines else {switch: tuple(problem.reach(switch)) for switch in self.pressable}
        # Of switches with the same reach, one can take the presses of all.
        switch_by_reach = {reach: switch for switch, reach in self.reach.items()}
        self.switches = self.pressable if self.by_lines else sorted(switch_by_reach.values())
        self.twins = len(self.pressable) - len(self.switches)

    def to_reach(self, target: int) -> Equations:
        """Returns equations whose solutions are the presses that bring every window to the target."""
        needed = [(target - value) % self.problem.states for value in self.problem.values]
        if self.by_lines:
            return self._along_lines(self.switches, dict(enumerate(needed)))
        reached_by: list[list[int]] = [[] for _ in needed]
        for switch in self.switches:
            for window in self.reach[switch]:
                reached_by[window].append(switch)
        return Equations(self.switches, list(map(Equation, reached_by, needed)))

    def to_stay_unchanged(self) -> Equations:
        """Returns equations whose solutions are weights for the windows, with a sum that no press changes."""
        windows = list(range(self.problem.windows))
        if self.by_lines:
            return self._along_lines(windows, dict.fromkeys(self.pressable, 0))
        return Equations(windows, [Equation(self.reach[switch], 0) for switch in self.switches])

    def _along_lines(self, cells: list[int], totals: dict[int, int]) -> Equations:
        """A rook's equations are too long to chase, so a helper stands for minus the sum of each row and column.

        A row and a column hold the cell where they cross twice, so: helper + helper + cell = -total.
        """
        problem, is_variable = self.problem, set(cells)
        first_row, first_column = problem.windows, problem.windows + problem.height
        lines: dict[int, list[int]] = {helper: [] for helper in range(first_row, first_column + problem.width)}
        equations = []
        for cell, (row, column) in enumerate(problem.places):
            helpers = [first_row + row, first_column + column]
            own = [cell] if cell in is_variable else []
            for helper in helpers:
                lines[helper] += own
            if cell in totals:
                equations.append(Equation(helpers + own, -totals[cell] % problem.states))
        equations += [Equation([*line, helper], 0) for helper, line in lines.items()]
        return Equations([*cells, *lines], equations)
