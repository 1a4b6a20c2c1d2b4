"""Telling a row from a title, a count or a size, and a mistyped row from all of those."""

import re
from itertools import groupby

from core.text import join_with_and, shorten
from towers.problems.classic.labels import is_column_header
from towers.problems.classic.lines import Line
from towers.rules.plan import PlanError

NARROWEST = 3  # fewer marks than this in a title are chance


def is_row(line: Line, neighbours: list[Line], marks: frozenset[str]) -> bool:
    """Whether the line holds rows. On a board of 0 and 1, "10" and "10 10" are judged by the rows beside them."""
    if not line.marks <= marks:
        return False
    if not line.numbers:
        return True
    widths = [other.width for other in neighbours if other.marks <= marks and other.is_one_row]
    if line.is_one_row:
        return line.width in widths or not neighbours
    return not any(width in line.numbers for width in widths)


def check_heading(line: Line, neighbours: list[Line], marks: frozenset[str]) -> None:
    """Raises PlanError if a heading looks like a mistyped row, since skipping it would solve another board."""
    is_size = any(other.width in line.numbers for other in neighbours)
    if line.marks <= marks or is_size or _is_ornamented(line, marks):
        return
    if _is_nearly_a_row(line, neighbours, marks) or _is_in_other_marks(line, neighbours):
        stray = next(mark for mark in line.cells if mark not in marks)
        others = join_with_and([f"“{mark}”" for mark in sorted(marks)])
        raise PlanError(f"“{shorten(stray)}” is no cell in a board of {others}", line.number)


def _is_ornamented(line: Line, marks: frozenset[str]) -> bool:
    """Whether it is a title between two rules, such as "--- Level 1 ---" over a board of hyphens."""
    runs = _runs_of_marks(line, marks)
    return line.is_words and len(runs) == 2 and runs[0] == runs[1]


def _is_nearly_a_row(line: Line, neighbours: list[Line], marks: frozenset[str]) -> bool:
    """Whether it holds a whole row, or is about as long as one and mostly marks, by character or by field."""
    width = max([NARROWEST, *(other.width for other in neighbours if other.marks <= marks and other.is_one_row)])
    if max(_runs_of_marks(line, marks), default=0) >= width:
        return True
    for cells in (line.cells, re.split(r"[\s,;|]+", line.bare)):
        if len(cells) >= width - 1 and sum(cell in marks for cell in cells) > len(cells) / 2:
            return True
    return False


def _is_in_other_marks(line: Line, neighbours: list[Line]) -> bool:
    """Whether it is as wide as a neighbour, and has as few different marks as a row, framed or not."""
    most_marks = 2 if line.width == NARROWEST else 3
    if (
        line.width < NARROWEST
        or len(line.marks) > most_marks
        or line.is_words
        or is_column_header(line.text, line.width)
    ):
        return False
    return any(other.width == line.width and len(other.marks) <= most_marks for other in neighbours)


def _runs_of_marks(line: Line, marks: frozenset[str]) -> list[int]:
    return [len(list(run)) for is_mark, run in groupby(line.cells, key=marks.__contains__) if is_mark]
