"""A problem is a board that somebody wants solved. Unlike a plan, it need not fit a tower."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from core import gf2
from core.text import counted
from towers.rules.plan import DARK, GOALS, JAMMED_DARK, JAMMED_LIT, LIT, MAX_SIDE, MAX_WINDOWS, WALL, Plan, PlanError
from towers.rules.wiring import WIRINGS, Place

LARGEST_SIDE = 256
LARGEST_SIDE_WITH_STATES = 32
STATES = range(2, 7)
GOAL_NAMES = {"dark": "all off", "lit": "all on", "same": "all alike"}

_TO_DIGITS = str.maketrans({DARK: "0", LIT: "1", JAMMED_DARK: "0", JAMMED_LIT: "1"})
_TO_MARKS = str.maketrans({"0": DARK, "1": LIT})


@dataclass(frozen=True)
class Problem:
    rows: tuple[str, ...]  # a digit for each window, or WALL
    wiring: str = "plus"
    goal: str = "dark"
    states: int = 2
    jammed: frozenset[int] = frozenset()
    wires: tuple[int, ...] = ()  # for the custom wiring only

    @classmethod
    def of(cls, plan: Plan) -> "Problem":
        marks = "".join(plan.rows).replace(WALL, "")
        jammed = frozenset(cell for cell, mark in enumerate(marks) if mark in (JAMMED_DARK, JAMMED_LIT))
        return cls(tuple(row.translate(_TO_DIGITS) for row in plan.rows), plan.wiring, plan.goal, 2, jammed, plan.wires)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def cells(self) -> dict[Place, int]:
        places = ((r, c) for r, row in enumerate(self.rows) for c, mark in enumerate(row) if mark != WALL)
        return {place: cell for cell, place in enumerate(places)}

    @cached_property
    def places(self) -> list[Place]:
        return list(self.cells)

    @cached_property
    def values(self) -> bytes:
        return bytes(int(self.rows[r][c]) for r, c in self.places)

    @property
    def windows(self) -> int:
        return len(self.cells)

    @property
    def targets(self) -> range:
        """The states that every window may end in."""
        return {"dark": range(1), "lit": range(1, 2), "same": range(self.states)}[self.goal]

    @property
    def rule(self) -> str:
        if self.wires:
            return "Each light is wired in its own way, as in the Flip game. Another size or wiring replaces that."
        change = "flips" if self.states == 2 else f"adds 1, with 0 after {self.states - 1}, to"
        return f"A press {change} that light and {WIRINGS[self.wiring].rule.replace('floor', 'row')}."

    def reach(self, switch: int) -> list[int]:
        if self.wires:
            return list(gf2.bits(self.wires[switch]))
        ends = WIRINGS[self.wiring].reach(self.places[switch], self.height, self.width)
        return sorted(self.cells[end] for end in ends if end in self.cells)

    def after(self, presses: list[int]) -> list[int]:
        """Each window's state once these switches have been pressed."""
        values = list(self.values)
        for switch, times in Counter(presses).items():
            for cell in self.reach(switch):
                values[cell] = (values[cell] + times) % self.states
        return values

    def as_plan(self) -> Plan | None:
        """Returns the problem as a plan, or None if it does not fit a tower."""
        fits = self.windows <= MAX_WINDOWS and max(self.height, self.width) <= MAX_SIDE
        if not fits or self.states != 2 or self.goal not in GOALS:
            return None
        plan = Plan(tuple(row.translate(_TO_MARKS) for row in self.rows), self.wiring, self.goal, self.wires)
        return plan.with_jammed(gf2.mask(self.jammed))

    def check(self, side: int = LARGEST_SIDE, line: int | None = None) -> None:
        if not any(row.strip(WALL) for row in self.rows):
            raise PlanError("the board has no windows, only wall", line)
        size = f"the board has {counted(self.height, 'row')} of {counted(self.width, 'cell')}"
        longest = max(self.height, self.width)
        if self.states > 2 and longest > LARGEST_SIDE_WITH_STATES:
            raise PlanError(f"{size}; with more than two states the most is {LARGEST_SIDE_WITH_STATES} of each", line)
        if longest > side:
            raise PlanError(f"{size}; the most is {side} of each", line)
        if self.states > 2 and self.goal == "lit":
            raise PlanError("with more than two states the goal is dark (all 0) or same (all alike)", line)
