"""Making every light a mark, and each mark one spelling."""

import re
from dataclasses import replace
from itertools import pairwise

from towers.problems.classic.lines import Line
from towers.problems.classic.marks import find_marks
from towers.rules.plan import PlanError

_DELIMITER = re.compile(r"[,;\t|]")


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
