"""A puzzle as the page has it: the lights, the rules and the step of the answer, which together make its address."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from towers.rules.plan import Plan
from towers.rules.wiring import Place
from towers.solver import sheets
from towers.solver.presets import Preset
from towers.solver.problem import PATTERN, ParsedProblem, Problem, SwitchList
from towers.solver.wording import Wording

MAX_MARK = 32  # an emoji may be several characters, or a :name:
MAX_PACKED = 3000  # characters of wires, which leaves room in a request line for the lights and the steps
MAX_WIRES = 30_000  # beyond this, the equations are costly before any search begins
_TAP = re.compile(r"([a-z]?)([0-9]{1,3})-([0-9]{1,3})")


@dataclass(frozen=True)
class Setup(ABC):
    """The sheets have all that was painted, so a smaller size or fewer states hide some of it and lose none."""

    preset: Preset
    board: str = ""
    wanted: str = ""  # the goal, where that is a pattern
    rows: int = 0
    columns: int = 0
    states: int = 2
    first: int = 0  # the digit that shows for the lowest state
    goal: str = "dark"
    on: str = ""  # the marks of the text that it came from
    off: str = ""
    source: str = ""  # "text" or "flip", or empty for a puzzle that was tapped in
    notes: str = ""  # on how that text was read, signed
    step: int = 0  # presses of the answer that have been made

    @property
    @abstractmethod
    def places(self) -> Collection[Place]:
        """Where the sheets have a digit that shows, in the order of the lights."""

    @property
    @abstractmethod
    def problem(self) -> Problem | SwitchList: ...

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.parsed, self.preset)

    @property
    def parsed(self) -> ParsedProblem:
        return ParsedProblem(self.problem, on=self.on, off=self.off, is_flip=self.source == "flip", first=self.first)

    @property
    def plan(self) -> Plan | None:
        """The puzzle as a tower, if it can be one."""
        return None

    @cached_property
    def marks(self) -> str:
        return sheets.read(self.board, self.places, self.states)

    @property
    def light_places(self) -> list[Place]:
        return [place for place, mark in zip(self.places, self.marks, strict=True) if mark != sheets.HOLE]

    @property
    def goal_in_force(self) -> str:
        return "dark" if self.goal == "lit" and self.states > 2 else self.goal

    @property
    def problem_goal(self) -> str:
        if self.goal == PATTERN:
            return sheets.read(self.wanted, self.light_places, self.states)
        return self.goal_in_force

    @property
    def query(self) -> dict[str, Any]:
        """The fields that differ from their defaults, and so have to be in the address."""
        usual = {each.name: each.default for each in fields(self) if each.name != "preset"}
        usual |= self.preset.defaults | self.preset.sizes_of(self.board)
        return {name: getattr(self, name) for name in usual if getattr(self, name) != usual[name]}

    def changed(self, **settings: Any) -> Self:
        return replace(self, **{"step": 0, **settings})

    def after(self, step: str) -> Self:
        """Takes a step such as `0-1` or `swap`, or stays as it is if the step makes no sense."""
        if tap := _TAP.fullmatch(step):
            return self.tapped(tap[1], (int(tap[2]), int(tap[3])))
        if step == "swap":
            return self.changed(board=sheets.swap(self.board, self.places), on=self.off, off=self.on)
        if step == "clear":
            return self.changed(board=sheets.clear(self.board), on="", off="", source="", notes="")
        return self

    def tapped(self, prefix: str, place: Place) -> Self:
        """The prefix is "" for a light and "g" for its goal."""
        if place not in self.places or prefix not in ("", "g"):
            return self
        sheet = "wanted" if prefix else "board"
        return self.changed(**{sheet: sheets.advance(getattr(self, sheet), place, self.states)})
