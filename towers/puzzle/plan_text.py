"""Reading and writing a plan, in the format that the manual calls board text."""

import re
from collections.abc import Iterator

from core.text import shorten
from towers.puzzle import flip
from towers.puzzle.plan import CUSTOM, DARK, GOALS, LIT, MARKS, MAX_SIDE, Plan, PlanError
from towers.puzzle.wiring import WIRINGS

Lines = list[tuple[int, str]]

_SETTINGS = {"wiring": tuple(WIRINGS), "goal": GOALS}
# Spreadsheets add the quotes; word processors turn three dots or hyphens into one character.
_BETWEEN_CELLS = re.compile(r'[\s,;"]')
_SPELLINGS = str.maketrans({"0": DARK, "1": LIT, "…": DARK * 3})
_DIVIDER = re.compile("-{3,}|[\u2013\u2014]-?")


def read_plan(text: str) -> Plan:
    first, *others = list(split_plans(text)) or [[]]
    if others:
        raise PlanError("a second board starts here; give one at a time", others[0][0][0])
    return read_lines(first)


def split_plans(text: str) -> Iterator[Lines]:
    """The numbered, non-blank lines of each plan."""
    lines: Lines = []
    for number, line in enumerate(text.lower().split("\n"), 1):
        bare = _BETWEEN_CELLS.sub("", line)
        if _DIVIDER.fullmatch(bare):
            if lines:
                yield lines
            lines = []
        elif bare:
            lines.append((number, line.strip().strip('",; \t')))
    if lines:
        yield lines


def read_lines(lines: Lines) -> Plan:
    if not lines:
        raise PlanError("there is no board here; write a line of cells for each floor, such as .o.")
    if flip.START.match(lines[0][1]):
        # Mail and chat wrap a long ID over several lines.
        return flip.read_flip("".join(line for _, line in lines), lines[0][0])
    settings: dict[str, str] = {}
    rows: list[str] = []
    for number, line in lines:
        bare = _BETWEEN_CELLS.sub("", line)
        if ":" in bare:
            _read_setting(bare, number, settings)
        else:
            rows.append(_read_row(bare, number, rows))
    if not rows:
        raise PlanError("the board has settings but no rows of cells", lines[-1][0])
    plan = Plan(tuple(rows), settings.get("wiring", "plus"), settings.get("goal", "lit"))
    plan.check_size(lines[0][0])
    return plan


def write_plan(plan: Plan) -> str:
    if plan.wiring == CUSTOM:
        return flip.write_flip(plan) + "\n"
    settings = []
    if plan.wiring != "plus":
        settings.append(f"wiring: {plan.wiring}")
    if plan.goal != "lit":
        settings.append(f"goal: {plan.goal}")
    return "".join(f"{line}\n" for line in (*settings, *plan.rows))


def _read_setting(line: str, number: int, settings: dict[str, str]) -> None:
    name, _, value = line.partition(":")
    if name not in _SETTINGS:
        raise PlanError(f"“{shorten(name)}” is no setting; there are wiring and goal", number)
    if value not in _SETTINGS[name]:
        raise PlanError(f"“{shorten(value)}” is no {name}; choose from {', '.join(_SETTINGS[name])}", number)
    if settings.setdefault(name, value) != value:
        raise PlanError(f"the {name} is already set to {settings[name]}", number)


def _read_row(line: str, number: int, above: list[str]) -> str:
    row = line.translate(_SPELLINGS)
    if stray := next((mark for mark in row if mark not in MARKS), None):
        raise PlanError(f"“{stray}” is no cell; use . (dark), o (lit), x and * (jammed) or # (wall)", number)
    if len(row) > MAX_SIDE:
        raise PlanError(f"this row has {len(row)} cells; the most is {MAX_SIDE}", number)
    if above and len(row) != len(above[0]):
        raise PlanError(f"this row has {len(row)} cells but the first has {len(above[0])}; fill gaps with #", number)
    if len(above) == MAX_SIDE:
        raise PlanError(f"the board has more than {MAX_SIDE} rows", number)
    return row
