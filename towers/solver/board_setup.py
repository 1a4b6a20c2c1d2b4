"""The board, its rules and the step of its answer, which together make the solver's query string."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from towers.rules.formats import read_matrix, write_matrix
from towers.rules.plan import CUSTOM, PlanError
from towers.solver.problem import ParsedProblem, Problem

MAX_SIDE = 40
MAX_MARK = 32  # an emoji may be several characters, or a :name:
MAX_PACKED = 3000  # characters of wires, which leaves room in a request line for the board and its steps
_MAX_UNPACKED = 1 << 16
_SWAPPED = str.maketrans("012345", "100000")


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
    def of(cls, parsed: ParsedProblem) -> "BoardSetup":
        problem = parsed.problem
        return cls(
            board=".".join(problem.rows),
            rows=problem.height,
            columns=problem.width,
            states=problem.states,
            goal=problem.goal,
            wiring=problem.wiring,
            wires=pack_wires(problem.wires),
            on=parsed.on[:MAX_MARK],
            off=parsed.off[:MAX_MARK],
            source="flip" if parsed.is_flip else "text",
        )

    @cached_property
    def problem(self) -> Problem:
        highest = str(self.states - 1)
        rows = ("".join(min(digit, highest) for digit in row[: self.columns]) for row in self._padded()[: self.rows])
        goal = "dark" if self.goal == "lit" and self.states > 2 else self.goal
        wires = _unpack_wires(self.wires, self.rows * self.columns) if self.wiring == CUSTOM else ()
        return Problem(tuple(rows), self.wiring, goal, wires, self.states)

    @property
    def parsed(self) -> ParsedProblem:
        return ParsedProblem(self.problem, on=self.on, off=self.off, is_flip=self.source == "flip")

    @property
    def paste_settings(self) -> dict[str, str]:
        """The rules that the page shows, except that a Flip game's wires fit no other board."""
        wiring = "plus" if self.wiring == CUSTOM else self.wiring
        return {"goal": self.problem.goal, "wiring": wiring, "states": str(self.states)}

    @property
    def fields(self) -> dict[str, str | int]:
        """The fields that differ from their defaults, and so have to be in the address."""
        painted = self.board.split(".")
        usual = asdict(BoardSetup(board="", rows=len(painted), columns=len(painted[0])))
        return {name: value for name, value in asdict(self).items() if value != usual[name]}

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


def pack_wires(wires: tuple[int, ...]) -> str:
    """The wires of a Flip game, as a word that fits in an address."""
    if not wires:
        return ""
    word = urlsafe_b64encode(zlib.compress(write_matrix(wires).encode(), 9)).decode().rstrip("=")
    if len(word) > MAX_PACKED:
        raise PlanError("this game has more wires than an address can hold")
    return word


def _unpack_wires(word: str, cells: int) -> tuple[int, ...]:
    try:
        digits = zlib.decompressobj().decompress(urlsafe_b64decode(word + "=="), _MAX_UNPACKED).decode()
        return read_matrix(digits, cells)
    except (ValueError, zlib.error):
        raise PlanError("its wires are broken; the address may have been cut short when it was copied") from None
