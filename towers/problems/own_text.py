"""Our own board text as a problem. It may be larger than a tower, and may have a line `states: N`."""

from collections.abc import Mapping
from functools import partial

from towers.problems.problem import GOAL_NAMES, LARGEST_SIDE, STATES, Problem
from towers.problems.reading import Reading
from towers.rules import formats
from towers.rules.formats import Lines, bare
from towers.rules.plan import PlanError

SETTINGS = {**formats.SETTINGS, "goal": tuple(GOAL_NAMES), "states": tuple(map(str, STATES))}
_SOUNDS_CLASSIC = "with no goal line, the goal is all lit; to put these lights out, as in Lights Out, add --classic"


def read_board(lines: Lines, side: int = LARGEST_SIDE) -> Reading:
    if any(bare(line).startswith("states:") for _, line in lines):
        settings = formats.read_settings(lines, SETTINGS)
        rows = formats.read_rows(lines, partial(_read_digits, int(settings["states"])), side)
        return Reading(problem_with(rows, settings), lines[0][0])
    problem = Problem.of(formats.read_lines(lines, side=side))
    cells = "".join(bare(line) for _, line in lines if not bare(line).startswith("wiring:"))
    note = _SOUNDS_CLASSIC if set(cells) <= {"0", "1"} else ""
    return Reading(problem, lines[0][0], is_flip=formats.starts_id(lines[0][1]), note=note)


def problem_with(rows: tuple[str, ...], settings: Mapping[str, str]) -> Problem:
    return Problem(rows, settings.get("wiring", "plus"), settings.get("goal", "dark"), int(settings.get("states", 2)))


def digits(states: int) -> list[str]:
    return [str(state) for state in range(states)]


def _read_digits(states: int, cells: str, number: int) -> str:
    if stray := next((mark for mark in cells if mark not in digits(states)), None):
        raise PlanError(f"“{stray}” is no cell; with {states} states use the digits 0 to {states - 1}", number)
    return cells
