"""Which two marks are the lights, how each is spelled, and which of them is on."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from core.text import join_with_and, shorten
from towers.rules.plan import PlanError
from towers.solver.classic.lines import Line

# Of two marks, the one in the earlier group is on. A mark of the last group is off even when it is alone.
_GROUPS = ("1*x■●", "o", "#", ".-_0□○")
_RANKS = {mark: rank for rank, group in enumerate(_GROUPS) for mark in group}
_LEGEND = re.compile(r"""(?<!\w)([^\s"'])["']?(?: ?= ?| is | means )(on|lit|off|dark)\b""", re.IGNORECASE)
_DELIMITER = re.compile(r"[,;\t|]")


class WhichIsOnError(PlanError):
    def __init__(self, marks: Sequence[str], line: int) -> None:
        cause = "which of {} is on" if len(marks) == 2 else "whether {} is on"
        super().__init__(f"nothing says {cause.format(quoted(marks))}", line)
        self.marks = marks


def find_marks(lines: Sequence[Line]) -> frozenset[str]:
    """Returns the one or two marks that fill most rows. Rows come in runs of one width, and titles seldom do."""
    cells: Counter[frozenset[str]] = Counter()
    for line, below in pairwise(lines):
        if line.is_one_row and below.is_one_row and line.width == below.width:
            cells[line.marks | below.marks] += 2 * line.width
    for line in lines:
        if not line.is_one_row and not line.numbers:
            cells[line.marks] += line.width
    if not any(len(marks) <= 2 for marks in cells):
        unnumbered = [line for line in lines if not line.numbers and len(line.marks) <= 2]
        cells = Counter({line.marks: line.width for line in sorted(unnumbered or lines, key=lambda line: line.width)})
    likely = [marks for marks, _ in cells.most_common() if len(marks) <= 2][:8]
    pairs = [first | second for first in likely for second in likely if len(first | second) <= 2]
    return max(pairs, key=lambda pair: sum(cells[marks] for marks in likely if marks <= pair), default=frozenset())


def on_by_legend(lines: Sequence[Line], marks: frozenset[str]) -> str:
    """The mark that is on, if a line such as "X = off" tells."""
    legends = (found for line in lines if not line.marks <= marks for found in _LEGEND.findall(line.text))
    for mark, state in legends:
        if mark in marks:
            return mark if state.lower() in ("on", "lit") else min(marks - {mark}, default="")
    return ""


def on_and_off(marks: frozenset[str], named: str, line: int) -> tuple[str, str]:
    """Returns the marks for on and off, with "" for one that is absent. `named` is the mark said to be on."""
    ordered = sorted(marks, key=lambda mark: (_RANKS.get(mark.lower(), 0), mark))
    ordered.sort(key=lambda mark: (mark != named, mark.lower() != named.lower()))
    first, second = [*ordered, ""][:2]
    if named:
        if first.lower() == named.lower():
            return first, second
        if second:
            raise PlanError(f"“{shorten(named)}” is said to be on, but the marks here are {quoted(ordered)}", line)
        return "", first
    ranks = {_RANKS.get(mark.lower()) for mark in marks}
    if None in ranks or len(ranks) < len(marks):
        raise WhichIsOnError(ordered, line)
    return ("", first) if ranks == {len(_GROUPS) - 1} else (first, second)


def quoted(marks: Sequence[str]) -> str:
    return join_with_and([f"“{shorten(mark)}”" for mark in marks])


def with_blanks_filled(lines: list[str]) -> list[str]:
    """A spreadsheet or a table may mark the lights that are on, and leave the other fields empty."""
    rows = {index: _fields(line) for index, line in enumerate(lines) if _DELIMITER.search(line)}
    # A row of column names, or a rule under one, is none of the board's.
    rows = {index: row for index, row in rows.items() if len(set(row) - {""}) <= 2 and len(max(row, key=len)) <= 2}
    values = {value.lower() for row in rows.values() for value in row}
    is_table = len(set(map(len, rows.values()))) == 1
    # Rows that are all alike may only end in a delimiter.
    if is_table and len(values) == 2 and "" in values and len(set(rows.values())) > 1:
        return [",".join(value or "_" for value in rows[i]) if i in rows else line for i, line in enumerate(lines)]
    return lines


def _fields(line: str) -> tuple[str, ...]:
    return tuple(field.strip() for field in _DELIMITER.split(line.strip(" ").removeprefix("|").removesuffix("|")))


def with_plain_marks(lines: list[Line]) -> list[Line]:
    lowered = [_respelled(line, {mark: mark.lower() for mark in line.marks}) for line in lines]
    marks = find_marks(lowered)
    if len(marks) == 2:
        # Each letter as the rows write it, and not the titles.
        by_kind = sorted(lines, key=lambda line: len(line.marks) <= 2)
        spellings = {mark.lower(): mark for line in by_kind for mark in sorted(line.marks)}
        return [_respelled(line, {mark: spellings[mark.lower()] for mark in line.marks}) for line in lines]
    # Case may be all that tells on from off.
    if len(find_marks(lines)) < 2:
        _check_no_blanks([line for line in lowered if line.marks == marks and line.is_one_row])
    return lines


def _respelled(line: Line, spellings: dict[str, str]) -> Line:
    if all(old == new for old, new in spellings.items()):
        return line
    grids = tuple(tuple(tuple(spellings[mark] for mark in row) for row in grid) for grid in line.grids)
    return replace(line, grids=grids)


def _check_no_blanks(rows: list[Line]) -> None:
    """With the spaces taken out, a diagonal of lights would pass for a column."""
    for above, line in pairwise(rows):
        if above.text.rstrip() != line.text.rstrip() and above.width == line.width < len(rows):
            raise PlanError("spaces cannot stand for lights that are off", line.number)
