"""What somebody wants solved: a grid, which need not fit a tower, or a list of switches. Each gives a circuit."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from core.text import counted, isolate
from towers.rules import formats
from towers.rules.circuit import Circuit, goal_states
from towers.rules.plan import CUSTOM, DARK, GOALS, LIT, MAX_SIDE, MAX_WINDOWS, WALL, Layout, Plan, PlanError
from towers.rules.wiring import WIRINGS, wiring_label

LARGEST_SIDE = 256
LARGEST_SIDE_WITH_STATES = 32
MAX_LIGHTS = MAX_SWITCHES = 256  # of a list
MAX_NAME = 40  # of a switch
STATES = range(2, 7)
GOAL_NAMES = {"dark": "all off", "lit": "all on", "same": "all alike"}
SETTINGS = {**formats.SETTINGS, "goal": tuple(GOAL_NAMES), "states": tuple(map(str, STATES))}
HOW_OFTEN = {1: "once", 2: "twice", 3: "three times", 4: "four times", 5: "five times"}


@dataclass(frozen=True)
class Problem(Layout):
    """A layout whose working windows are written as digits, counted from 0. A wall is a hole, with no light."""

    goal: str = "dark"
    states: int = 2

    @classmethod
    def of(cls, plan: Plan) -> "Problem":
        rows = tuple(row.replace(DARK, "0").replace(LIT, "1") for row in plan.rows)
        return cls(rows, plan.wiring, plan.goal, plan.wires)

    @classmethod
    def with_settings(cls, rows: tuple[str, ...], settings: Mapping[str, str]) -> "Problem":
        wiring, goal = settings.get("wiring", "plus"), settings.get("goal", "dark")
        return cls(rows, wiring, goal, states=int(settings.get("states", 2)))

    @property
    def rule(self) -> str:
        if self.wires:
            return "Each light is wired in its own way, as in the Flip game. Another size or wiring replaces that."
        lights = f"that light and {WIRINGS[self.wiring].rule.replace('floor', 'row')}"
        if self.states == 2:
            return f"A press flips {lights}."
        return f"A press adds 1 to {lights}. After the highest state comes the lowest."

    def as_plan(self) -> Plan | None:
        """Returns the problem as a plan, or None if it does not fit a tower."""
        fits = self.windows <= MAX_WINDOWS and max(self.height, self.width) <= MAX_SIDE
        if not fits or self.states != 2 or self.goal not in GOALS:
            return None
        rows = tuple(row.replace("0", DARK).replace("1", LIT) for row in self.rows)
        return Plan(rows, self.wiring, self.goal, self.wires)

    def check(self, line: int | None = None, side: int = LARGEST_SIDE) -> None:
        if not any(row.strip(WALL) for row in self.rows):
            raise PlanError("the board has no lights, only holes", line)
        size = f"the board has {counted(self.height, 'row')} of {counted(self.width, 'cell')}"
        longest = max(self.height, self.width)
        if self.states > 2 and longest > LARGEST_SIDE_WITH_STATES:
            raise PlanError(f"{size}; with more than two states the most is {LARGEST_SIDE_WITH_STATES} of each", line)
        if longest > side:
            raise PlanError(f"{size}; the most is {side} of each", line)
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

    def in_words(self, presses: Iterable[int], noun: str = "switch") -> str:
        """Such as "cube 2 twice, cube 5 once"."""
        counts = sorted(Counter(presses).items())
        return ", ".join(f"{noun} {isolate(self.name(each))} {HOW_OFTEN[times]}".lstrip() for each, times in counts)

    def check(self, line: int | None = None) -> None:
        if not 0 < self.windows <= MAX_LIGHTS:
            raise PlanError(f"there are {self.windows:,} lights; a list has 1 to {MAX_LIGHTS}", line)
        if not 0 < len(self.switches) <= MAX_SWITCHES:
            raise PlanError(f"there are {len(self.switches):,} switches; a list has 1 to {MAX_SWITCHES}", line)
        _check_goal(self, line)


def _check_goal(problem: Problem | SwitchList, line: int | None) -> None:
    if problem.states > 2 and problem.goal == "lit":
        raise PlanError("with more than two states the goal is dark, same (all alike) or a digit for each light", line)
    if problem.goal.isdigit() and len(problem.goal) != problem.windows:
        found = counted(len(problem.goal), "digit")
        raise PlanError(f"the goal has {found} for {counted(problem.windows, 'light')}", line)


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
    notes: tuple[str, ...] = ()  # what else the user should know of the reading, such as a remark that was left out

    @property
    def sentence(self) -> str:
        """How it was read, such as "5×5, X is on, all off wanted"."""
        problem = self.problem
        words = _size_in_words(problem)
        if self.is_flip:
            words.append("from Flip")
        if problem.states > 2:
            words.append(f"{problem.states} states counted from 1" if self.first else f"{problem.states} states")
        elif self.on or self.off:
            words.append(f"{self.on} is on" if self.on else f"{self.off} is off")
        if isinstance(problem, Problem) and problem.wiring != "plus":
            words.append("its own wiring" if problem.wiring == CUSTOM else f"{wiring_label(problem.wiring)} wiring")
        is_all_ones = self.first and problem.states > 2 and problem.goal == "dark"
        return ", ".join([*words, f"{'all 1' if is_all_ones else GOAL_NAMES.get(problem.goal, 'a pattern')} wanted"])


def _size_in_words(problem: Problem | SwitchList) -> list[str]:
    if isinstance(problem, SwitchList):
        return [counted(problem.windows, "light"), counted(len(problem.switches), "switch", "switches")]
    height, width = problem.height, problem.width
    # People differ on which comes first in 4×6.
    return [f"{height}×{width}" if height == width else f"{counted(height, 'row')} of {width}"]
