"""The board, its rules and the step of its answer, which together make the solver's query string."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from django.urls import reverse

from towers.problems.problem import GOAL_NAMES, Problem
from towers.problems.reading import Reading
from towers.rules.plan import CUSTOM
from towers.solver.packed_wires import pack, unpack

MAX_SIDE = 40
MAX_MARK = 32  # an emoji may be several characters, or a :name:
_SWAPPED = str.maketrans("012345", "100000")


@dataclass(frozen=True)
class Rules:
    goal: str
    wiring: str
    states: int

    def __str__(self) -> str:
        return f"{self.states} states, {self.wiring} wiring and {GOAL_NAMES[self.goal]} wanted"


@dataclass(frozen=True)
class BoardSetup:
    """`board` has all that was painted, so a smaller size or fewer states hide some of it and lose none."""

    board: str = "0"  # rows of digits, separated by dots
    rows: int = 5
    columns: int = 5
    states: int = 2
    goal: str = "dark"
    wiring: str = "plus"
    wires: str = ""  # of a Flip game, packed
    on: str = ""  # the marks of the text that it came from
    off: str = ""
    source: str = ""  # "text" or "flip", or empty for a board that was tapped in
    step: int = 0  # presses of the answer that have been made

    @classmethod
    def of(cls, reading: Reading) -> "BoardSetup":
        problem = reading.problem
        return cls(
            board=".".join(problem.rows),
            rows=problem.height,
            columns=problem.width,
            states=problem.states,
            goal=problem.goal,
            wiring=problem.wiring,
            wires=pack(problem.wires),
            on=reading.on[:MAX_MARK],
            off=reading.off[:MAX_MARK],
            source="flip" if reading.is_flip else "text",
        )

    @cached_property
    def problem(self) -> Problem:
        highest = str(self.states - 1)
        rows = ("".join(min(digit, highest) for digit in row[: self.columns]) for row in self._padded()[: self.rows])
        goal = "dark" if self.goal == "lit" and self.states > 2 else self.goal
        wires = unpack(self.wires, self.rows * self.columns) if self.wiring == CUSTOM else ()
        return Problem(tuple(rows), self.wiring, goal, self.states, wires=wires)

    @property
    def reading(self) -> Reading:
        return Reading(self.problem, on=self.on, off=self.off, is_flip=self.source == "flip")

    @property
    def rules_for_a_paste(self) -> Rules:
        """Those that the page shows, except that a Flip game's wires fit no other board."""
        return Rules(self.problem.goal, "plus" if self.wiring == CUSTOM else self.wiring, self.states)

    @property
    def fields(self) -> dict[str, str | int]:
        """The fields that differ from their defaults, and so have to be in the address."""
        painted = self.board.split(".")
        usual = asdict(BoardSetup(board="", rows=len(painted), columns=len(painted[0])))
        return {name: value for name, value in asdict(self).items() if value != usual[name]}

    @property
    def address(self) -> str:
        return reverse("towers:solver", query=self.fields)

    def changed(self, **settings: Any) -> "BoardSetup":
        setup = replace(self, **{"step": 0, **settings})
        # A Flip game lists its wires by cell, so they do not outlast its size.
        same_cells = (setup.rows, setup.columns, setup.states) == (self.rows, self.columns, 2)
        if setup.wiring == CUSTOM and not (setup.wires and same_cells):
            setup = replace(setup, wiring="plus")
        return setup if setup.wiring == CUSTOM else replace(setup, wires="")

    def filled(self) -> "BoardSetup":
        """Pads `board` to the size that shows, and drops the blank rows and columns beyond that."""
        rows = self._padded()
        height = max(self.rows, *(number for number, row in enumerate(rows, 1) if row.strip("0")), 0)
        width = max(self.columns, *(len(row.rstrip("0")) for row in rows))
        return replace(self, board=".".join(row[:width] for row in rows[:height]))

    def tapped(self, row: int, column: int) -> "BoardSetup":
        if row >= self.rows or column >= self.columns:
            return self
        rows = self._padded()
        state = (min(int(rows[row][column]), self.states - 1) + 1) % self.states
        rows[row] = f"{rows[row][:column]}{state}{rows[row][column + 1 :]}"
        return replace(self, board=".".join(rows), step=0)

    def swapped(self) -> "BoardSetup":
        rows = self._padded()
        for number, row in enumerate(rows[: self.rows]):
            rows[number] = row[: self.columns].translate(_SWAPPED) + row[self.columns :]
        return replace(self, board=".".join(rows), on=self.off, off=self.on, step=0)

    def cleared(self) -> "BoardSetup":
        return replace(self, board=".".join(["0" * self.columns] * self.rows), on="", off="", source="", step=0)

    def _padded(self) -> list[str]:
        painted = self.board.split(".")
        width = max(self.columns, *map(len, painted))
        return [row.ljust(width, "0") for row in painted + [""] * (self.rows - len(painted))]
