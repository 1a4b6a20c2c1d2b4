"""A grid as the page has it, with its holes and its wiring."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, Self

from core.translation import gettext as _
from towers.rules.formats import read_matrix, write_matrix
from towers.rules.plan import CUSTOM, WALL, Plan, PlanError
from towers.rules.wiring import Place
from towers.solver import sheets
from towers.solver.base_setup import MAX_PACKED, Setup
from towers.solver.presets import GRID
from towers.solver.problem import Problem


@dataclass(frozen=True)
class GridSetup(Setup):
    wiring: str = "plus"
    wires: str = ""  # of a Flip game, packed
    brush: str = "light"  # or "hole": what a tap changes

    @classmethod
    def of(cls, problem: Problem) -> Self:
        """Raises PlanError."""
        wires = sheets.pack(write_matrix(problem.wires)) if problem.wires else ""
        if len(wires) > MAX_PACKED:
            raise PlanError(_("this game has more wires than an address can hold"))
        board = ".".join(problem.rows).replace(WALL, sheets.HOLE)
        return cls(GRID, board, rows=problem.height, columns=problem.width, wiring=problem.wiring, wires=wires)

    @property
    def places(self) -> Collection[Place]:
        return _places(self.rows, self.columns)

    @cached_property
    def problem(self) -> Problem:
        marks = self.marks.replace(sheets.HOLE, WALL)
        rows = tuple(marks[start : start + self.columns] for start in range(0, len(marks), self.columns))
        try:
            wires = read_matrix(sheets.unpack(self.wires), len(marks)) if self.wiring == CUSTOM else ()
        except PlanError:
            raise PlanError(_(sheets.BROKEN)) from None
        return Problem(rows, self.wiring, self.problem_goal, wires, self.states)

    @property
    def plan(self) -> Plan | None:
        return self.problem.as_plan()

    def changed(self, **settings: Any) -> Self:
        setup = super().changed(**settings)
        # A Flip game lists its wires by cell, so they do not outlast its shape.
        same_cells = (setup.rows, setup.columns, setup.states) == (self.rows, self.columns, 2)
        if setup.wiring == CUSTOM and not (setup.wires and same_cells and sheets.HOLE not in setup.board):
            setup = replace(setup, wiring="plus")
        return setup if setup.wiring == CUSTOM else replace(setup, wires="")

    def tapped(self, prefix: str, place: Place) -> Self:
        if self.brush == "light" or prefix or place not in self.places:
            return super().tapped(prefix, place)
        is_hole = sheets.read(self.board, [place], self.states) == sheets.HOLE
        return self.changed(board=sheets.write(self.board, {place: "0" if is_hole else sheets.HOLE}))


@lru_cache(maxsize=4)  # every step of an address asks again
def _places(rows: int, columns: int) -> Collection[Place]:
    return dict.fromkeys(product(range(rows), range(columns)))
