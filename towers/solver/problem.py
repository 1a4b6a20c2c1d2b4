"""What somebody wants solved: a grid, which need not fit a tower, or a list of switches. Each gives a circuit."""

from dataclasses import dataclass
from functools import cached_property

from core.translation import gettext, gettext_noop, ngettext, thousands
from towers.rules import formats
from towers.rules.circuit import Circuit, goal_states
from towers.rules.plan import DARK, GOALS, LIT, MAX_SIDE, MAX_WINDOWS, WALL, Layout, Plan, PlanError

LARGEST_SIDE = 256
LARGEST_SIDE_WITH_STATES = 32
MAX_LIGHTS = MAX_SWITCHES = 256  # of a list
MAX_NAME = 40  # of a switch
STATES = range(2, 7)
NAMED_GOALS = ("dark", "lit", "same")
PATTERN = "pattern"  # the page's name for any other goal
SETTINGS = {**formats.SETTINGS, "goal": NAMED_GOALS, "states": tuple(map(str, STATES))}
_FLIPS = {
    "plus": gettext_noop("A press flips that light and the four beside it."),
    "diagonal": gettext_noop("A press flips that light and the four at its corners."),
    "ring": gettext_noop("A press flips that light and all eight around it."),
    "knight": gettext_noop("A press flips that light and those a knight’s move away."),
    "wrap": gettext_noop("A press flips that light and the four beside it, around the edges too."),
    "rook": gettext_noop("A press flips that light and its whole row and column."),
}
_ADDS = {
    "plus": gettext_noop("A press adds 1 to that light and the four beside it."),
    "diagonal": gettext_noop("A press adds 1 to that light and the four at its corners."),
    "ring": gettext_noop("A press adds 1 to that light and all eight around it."),
    "knight": gettext_noop("A press adds 1 to that light and those a knight’s move away."),
    "wrap": gettext_noop("A press adds 1 to that light and the four beside it, around the edges too."),
    "rook": gettext_noop("A press adds 1 to that light and its whole row and column."),
}


@dataclass(frozen=True)
class Problem(Layout):
    """A layout whose working windows are written as digits, counted from 0. A wall is a hole, with no light."""

    goal: str = "dark"
    states: int = 2

    @classmethod
    def of(cls, plan: Plan) -> "Problem":
        rows = tuple(row.replace(DARK, "0").replace(LIT, "1") for row in plan.rows)
        return cls(rows, plan.wiring, plan.goal, plan.wires)

    @property
    def rule(self) -> str:
        if self.wires:
            return gettext(
                "Each light is wired in its own way, as in the Flip game. Another size or wiring replaces that."
            )
        if self.states == 2:
            return gettext(_FLIPS[self.wiring])
        return gettext(_ADDS[self.wiring]) + " " + gettext("After the highest state comes the lowest.")

    def as_plan(self) -> Plan | None:
        """Returns the problem as a plan, or None if it does not fit a tower."""
        fits = self.windows <= MAX_WINDOWS and max(self.height, self.width) <= MAX_SIDE
        if not fits or self.states != 2 or self.goal not in GOALS:
            return None
        rows = tuple(row.replace("0", DARK).replace("1", LIT) for row in self.rows)
        return Plan(rows, self.wiring, self.goal, self.wires)

    def check(self, line: int | None = None, side: int = LARGEST_SIDE) -> None:
        if not any(row.strip(WALL) for row in self.rows):
            raise PlanError(gettext("the board has no lights, only holes"), line)
        size = self.height, self.width
        if self.states > 2 and max(size) > LARGEST_SIDE_WITH_STATES:
            cause = gettext("the board has %(shape)s; with more than two states the most is %(most)s of each")
            raise PlanError(cause % {"shape": shape_in_words(*size), "most": LARGEST_SIDE_WITH_STATES}, line)
        if max(size) > side:
            cause = gettext("the board has %(shape)s; the most is %(most)s of each")
            raise PlanError(cause % {"shape": shape_in_words(*size), "most": side}, line)
        _check_goal(self, line)


@dataclass(frozen=True)
class SwitchList:
    """Lights and switches in any arrangement. States and lights are counted from 0."""

    lights: str  # a digit for each
    switches: tuple[tuple[int, ...], ...]  # as a circuit has them
    goal: str = "dark"
    states: int = 2
    names: tuple[str, ...] = ()  # for each switch, such as "Left", or "" for one that goes by its number

    @property
    def windows(self) -> int:
        return len(self.lights)

    @cached_property
    def circuit(self) -> Circuit:
        return Circuit(bytes(map(int, self.lights)), self.switches, goal_states(self.goal, self.windows), self.states)

    def name(self, switch: int) -> str:
        return (self.names and self.names[switch]) or str(switch + 1)

    def check(self, line: int | None = None) -> None:
        if not 0 < self.windows <= MAX_LIGHTS:
            cause = gettext("there are %(count)s lights; a list has 1 to %(most)s")
            raise PlanError(cause % {"count": thousands(self.windows), "most": MAX_LIGHTS}, line)
        if not 0 < len(self.switches) <= MAX_SWITCHES:
            cause = gettext("there are %(count)s switches; a list has 1 to %(most)s")
            raise PlanError(cause % {"count": thousands(len(self.switches)), "most": MAX_SWITCHES}, line)
        _check_goal(self, line)


def _check_goal(problem: Problem | SwitchList, line: int | None) -> None:
    if problem.states > 2 and problem.goal == "lit":
        cause = gettext("with more than two states the goal is dark, same (all alike) or a digit for each light")
        raise PlanError(cause, line)
    if problem.goal.isdigit() and (digits := len(problem.goal)) != (count := problem.windows):
        lights = ngettext("%(count)s light", "%(count)s lights", count) % {"count": thousands(count)}
        cause = ngettext(
            "the goal has %(count)s digit for %(lights)s", "the goal has %(count)s digits for %(lights)s", digits
        )
        raise PlanError(cause % {"count": thousands(digits), "lights": lights}, line)


def shape_in_words(height: int, width: int) -> str:
    cells = ngettext("%(count)s cell", "%(count)s cells", width) % {"count": thousands(width)}
    shape = ngettext("%(count)s row of %(cells)s", "%(count)s rows of %(cells)s", height)
    return shape % {"count": thousands(height), "cells": cells}


@dataclass(frozen=True)
class ParsedProblem:
    """A problem with how it was read, so that a misreading can be seen."""

    problem: Problem | SwitchList
    line: int = 1
    name: str = ""
    on: str = ""  # the marks that stood for a light that is on, and off, where the text had any
    off: str = ""
    is_flip: bool = False
    first: int = 0  # the digit that the text has for the lowest state: 0 or 1
    names_goal: bool = True  # or else a default stands in
    guess: str = ""  # at the board's shape, where the text could have been read another way
    remarks: tuple[str, ...] = ()  # what else the user should know of the reading, such as words that were left out

    @property
    def notes(self) -> tuple[str, ...]:
        return (self.guess, *self.remarks) if self.guess else self.remarks
