"""Which marks are the cells, and which state each stands for."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from string import digits

from core.text import join_with_and, shorten
from towers.rules.formats import Lines
from towers.rules.plan import WALL, PlanError
from towers.solver.problem import DIGITS, STATES, ParsedProblem, Problem
from towers.solver.reader.lines import BLANK, Cells, Line

EXAMPLE = "Write each row on a line, with one mark for on and one for off, such as X-X-- or 1 0 1 0 0"
# Of two marks, the one in the earlier group is on. A mark of the last group is off even when it is alone.
_GROUPS = ("1 * x ■ ● on true yes", "o", "#", f". - _ 0 □ ○ off false no {BLANK}")
_RANKS = {mark: rank for rank, group in enumerate(_GROUPS) for mark in group.split()}


class WhichIsOnError(PlanError):
    def __init__(self, marks: Sequence[str], line: int) -> None:
        cause = "which of {} is on" if len(marks) == 2 else "whether {} is on"
        super().__init__(f"nothing says {cause.format(quoted(marks))}", line)
        self.marks = marks


def quoted(marks: Sequence[str]) -> str:
    return join_with_and([f"“{shorten(mark)}”" for mark in marks])


def with_marks(lines: list[Line], named: int, usual: int) -> tuple[list[Line], list[str], int]:
    """The lines with each mark spelled one way, the marks, and the states: those `named`, or `usual` for digits."""
    found = _commonest(lines)
    spelling = {mark.lower(): mark for mark in reversed(found)}
    if 1 < len(spelling) < len(found):  # or else case is all that tells on from off
        lines = [
            replace(line, rows=tuple(tuple(spelling.get(c.lower(), c) for c in row) for row in line.rows))
            for line in lines
        ]
        found = _commonest(lines)
    marks = [mark for mark in found if mark != BLANK]
    rows = [line.cells for line in lines if len(line.cells) > 2]
    only_end_blank = len(set(rows)) == 1 and BLANK not in rows[0][:-1] and len(rows) != len(rows[0])
    if len(marks) < 2 and BLANK in found and not only_end_blank:
        return lines, found, 2
    lines, lights = _without_padding(lines), [mark for mark in marks if mark != WALL][:2]
    states = named or (usual if "".join(lights).isdigit() else 2)
    if states > 2:
        return lines, [*digits[: states + 1], WALL], states
    has_holes = WALL in marks and (len(marks) > 2 or named)
    return lines, [*lights, *lights[:1], WALL] if has_holes else marks[:2], 2


def _commonest(lines: Sequence[Line]) -> list[str]:
    """The marks of what looks most like rows. Rows come in runs of one width, and titles seldom do."""
    drawn = [
        line for line in lines if line.rows and not any(len(cell) > 1 and cell[-1].isdigit() for cell in line.cells)
    ]
    runs = [list(run) for _, run in groupby(drawn, lambda line: len(line.cells))]
    rows = [line for run in runs for line in run if (len(run) > 1 < len(line.cells)) or len(line.cells) > 8]
    rows = rows or max(runs, key=lambda run: (not run[0].size, len(run) * len(run[0].cells)), default=[])
    counts = Counter(mark for line in rows for row in line.rows for mark in dict.fromkeys(row))
    return [mark for mark, _ in counts.most_common()]


def _without_padding(lines: list[Line]) -> list[Line]:
    """A spreadsheet adds empty fields around a board."""
    texts = {at: line.cells for at, line in enumerate(lines) if BLANK in line.cells}
    filled = {at: [n for n, cell in enumerate(cells) if cell != BLANK] for at, cells in texts.items()}
    left = min((each[0] for each in filled.values() if each), default=0)
    trimmed = {
        at: replace(lines[at], rows=(texts[at][left : each[-1] + 1],)) if each else Line(lines[at].number, "")
        for at, each in filled.items()
    }
    return [trimmed.get(at, line) for at, line in enumerate(lines)]


def advice(lines: Sequence[Line], states: int) -> str:
    found = set(_commonest(lines))
    if states > 2 or (len(found) > 2 and found <= set(digits) and max(found) not in DIGITS):
        return f"Write each row on a line as digits, such as 0120. The most is {max(STATES)} states"
    if len(found) > 2 and found <= set(DIGITS):
        return f"{EXAMPLE}. For more than two states, add a line “states: {int(max(found)) + ('0' in found)}”"
    return EXAMPLE


def as_digits(
    rows: list[tuple[int, Cells]], marks: list[str], settings: Mapping[str, str], in_digits: bool
) -> tuple[list[str], Callable[[Problem], ParsedProblem]]:
    """The rows with states counted from 0, and how they were read."""
    line, lights = rows[0][0], list(dict.fromkeys(marks[:2]))
    key = (
        {"on": settings["chosen"]} if "chosen" in settings else {k: settings[k] for k in ("on", "off") if k in settings}
    )
    if in_digits and (settings.get("on") or key.get("off", "0") != "0"):
        raise PlanError("a key of on and off is for a board with two states", line)
    if in_digits or (not key and "2" in lights and set(lights) <= {"1", "2"}):
        texts, first = from_zero([(number, "".join(row)) for number, row in rows], int(settings["states"]))
        return texts, partial(ParsedProblem, first=first if in_digits else 1)
    on, off = _on_and_off(lights, key, line)
    as_digit = {WALL: WALL, off: "0", on: "1"}
    if stray := next((cell for _, row in rows for cell in row if cell not in as_digit), None):
        raise PlanError(f"“{shorten(stray)}” is no cell in a board of {quoted(lights)}", line)
    return ["".join(as_digit[cell] for cell in row) for _, row in rows], partial(ParsedProblem, on=on, off=off)


def _on_and_off(marks: list[str], key: Mapping[str, str], line: int) -> tuple[str, str]:
    """Returns the marks for on and off, with "" for one that is absent. `key` has those that were named."""
    ordered = sorted(marks, key=lambda mark: (_RANKS.get(mark.lower(), 0), mark))
    spelling = {mark.lower(): mark for mark in marks} | {mark: mark for mark in marks}
    named = {state: spelling.get(mark, spelling.get(mark.lower(), "")) for state, mark in key.items()}
    others = [mark for mark in ordered if mark not in named.values()]
    if len(others) + len(named) > 2:
        if len(marks) == 1 and len(named) == 1:
            return (marks[0], "") if "off" in named else ("", marks[0])
        said = join_with_and([f"“{shorten(mark)}” is said to be {state}" for state, mark in key.items()])
        raise PlanError(f"{said}, but the marks here are {quoted(ordered)}", line)
    if named:
        return named.get("on", "".join(others)), named.get("off", "".join(others))
    ranks = {_RANKS.get(mark.lower(), 0 if BLANK in marks else None) for mark in marks}
    if None in ranks or len(ranks) < len(marks):
        raise WhichIsOnError(ordered, line)
    return ("", ordered[0]) if ranks == {len(_GROUPS) - 1} else (ordered[0], "".join(ordered[1:]))


def goal_pattern(rows: Sequence[str], goal: Sequence[str], line: int) -> str:
    """A digit for each light. A goal on one line may leave the holes out."""
    shape, wanted = ([re.sub("[^#]", "0", row) for row in each] for each in (rows, goal))
    if shape != wanted and wanted not in (["".join(shape)], ["".join(shape).replace(WALL, "")]):
        raise PlanError(
            f"the goal has another shape than the board, which has {''.join(shape).count('0')} lights", line
        )
    return "".join(goal).replace(WALL, "")


def from_zero(rows: Lines, states: int, holes: str = WALL) -> tuple[list[str], int]:
    """Rows of digits and holes with their states counted from 0, and the digit that the lowest had: 0 or 1."""
    first = int(any(str(states) in row for _, row in rows) and not any("0" in row for _, row in rows))
    as_state = {str(state + first): str(state) for state in range(states)} | {holes: holes}
    for number, row in rows:
        if stray := next((mark for mark in row if mark not in as_state), None):
            allowed = f"0 to {states - 1}, or 1 to {states} with no 0"
            raise PlanError(f"“{stray}” is no cell; with {states} states use the digits {allowed}", number)
    return ["".join(map(as_state.__getitem__, row)) for _, row in rows], first
