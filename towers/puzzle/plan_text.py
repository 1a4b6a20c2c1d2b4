"""Reading and writing a plan, in the format that the manual calls board text."""

import re
from collections.abc import Callable, Iterator, Mapping

from core.text import join_with_and, shorten
from towers.puzzle import flip
from towers.puzzle.plan import CUSTOM, DARK, GOALS, LIT, MARKS, MAX_SIDE, Plan, PlanError
from towers.puzzle.wiring import WIRINGS

Lines = list[tuple[int, str]]
Choices = Mapping[str, tuple[str, ...]]

SETTINGS = {"wiring": tuple(WIRINGS), "goal": GOALS}
# Spreadsheets add the quotes; word processors turn three dots or hyphens into one character.
_BETWEEN_CELLS = re.compile(r'[\s,;"]')
_SPELLINGS = str.maketrans({"0": DARK, "1": LIT, "…": DARK * 3})
_DIVIDER = re.compile("-{3,}|[\u2013\u2014]-?")


def read_plan(text: str, goal: str = "lit") -> Plan:
    """Reads one plan that fits a tower. `goal` applies if the text names none."""
    first, *others = list(split_plans(text)) or [[]]
    if others:
        raise PlanError("a second board starts here; give one at a time", others[0][0][0])
    plan = read_lines(first, goal)
    plan.check_size(first[0][0])
    return plan


def split_plans(text: str) -> Iterator[Lines]:
    """The numbered, non-blank lines of each plan."""
    lines: Lines = []
    for number, line in enumerate(text.lower().split("\n"), 1):
        cells, line = bare(line), line.strip().strip('",; \t')
        is_divider = _DIVIDER.fullmatch(cells)
        if lines and (is_divider or (flip.starts_id(line) and flip.starts_id(lines[0][1]))):
            yield lines
            lines = []
        if cells and not is_divider:
            lines.append((number, line))
    if lines:
        yield lines


def read_lines(lines: Lines, goal: str = "lit", side: int = MAX_SIDE) -> Plan:
    if not lines:
        raise PlanError("there is no board here; write a line of cells for each floor, such as .o.")
    if flip.starts_id(lines[0][1]):
        # Mail and chat wrap a long ID over several lines.
        return flip.read_flip("".join(line for _, line in lines), lines[0][0], side)
    settings = read_settings(lines, SETTINGS)
    rows = read_rows(lines, _read_row, side, "; fill gaps with #")
    return Plan(rows, settings.get("wiring", "plus"), settings.get("goal", goal))


def read_settings(lines: Lines, choices: Choices) -> dict[str, str]:
    """Reads the settings, which are the lines that have a colon."""
    settings: dict[str, str] = {}
    for number, line in lines:
        name, colon, value = bare(line).partition(":")
        if not colon:
            continue
        if name not in choices:
            raise PlanError(f"“{shorten(name)}” is no setting; there are {join_with_and(list(choices))}", number)
        if name == "states" and value not in choices[name]:
            limit = f"{min(choices[name])} to {max(choices[name])}"
            raise PlanError(f"a board has {limit} states, not “{shorten(value)}”", number)
        if value not in choices[name]:
            raise PlanError(f"“{shorten(value)}” is no {name}; choose from {', '.join(choices[name])}", number)
        if settings.setdefault(name, value) != value:
            raise PlanError(f"the {name} is already set to {settings[name]}", number)
    return settings


def read_rows(lines: Lines, read_row: Callable[[str, int], str], side: int, advice: str = "") -> tuple[str, ...]:
    """Reads the lines that have no colon. `advice` ends the message about a row of another length."""
    rows: list[str] = []
    for number, line in lines:
        if ":" in line:
            continue
        row = read_row(bare(line), number)
        if len(row) > side:
            raise PlanError(f"this row has {len(row)} cells; the most is {side}", number)
        if rows and len(row) != len(rows[0]):
            raise PlanError(f"this row has {len(row)} cells but the first has {len(rows[0])}{advice}", number)
        if len(rows) == side:
            raise PlanError(f"the board has more than {side} rows", number)
        rows.append(row)
    if not rows:
        raise PlanError("the board has settings but no rows of cells", lines[-1][0])
    return tuple(rows)


def bare(line: str) -> str:
    return _BETWEEN_CELLS.sub("", line)


def write_plan(plan: Plan) -> str:
    if plan.wiring == CUSTOM:
        return flip.write_flip(plan) + "\n"
    settings = []
    if plan.wiring != "plus":
        settings.append(f"wiring: {plan.wiring}")
    if plan.goal != "lit":
        settings.append(f"goal: {plan.goal}")
    return "".join(f"{line}\n" for line in (*settings, *plan.rows))


def _read_row(cells: str, number: int) -> str:
    row = cells.translate(_SPELLINGS)
    if stray := next((mark for mark in row if mark not in MARKS), None):
        raise PlanError(f"“{stray}” is no cell; use . (dark), o (lit), x and * (jammed) or # (wall)", number)
    return row
