"""Ruled lines. One may be a table's frame, a divider between boards, or a row of hyphens that are all off."""

import re
from dataclasses import replace
from itertools import groupby

from towers.problems.classic.lines import Line
from towers.problems.classic.marks import find_marks

_DIVIDER = re.compile(r"([-=~_*])\1{2,}|\u2014+-?")
_BOX = re.compile(r"[\s\u2500-\u257f]+")
_CORNERS = re.compile(r"(?=.*\+)(?=.*[-=])[-=+]+")
_UNDER_HEADING = re.compile(r"\|?(?: ?:?-{3,}:? ?\|)+ ?:?-{3,}:? ?\|?")


def split_sections(lines: list[Line]) -> list[list[Line]]:
    """Splits at dividers into one or more sections. A title that is only underlined stays with its board."""
    sections: list[list[Line]] = [[]]
    is_all_words = True  # of the last section
    for _, same_width in groupby(_without_frames(lines), key=_shape):
        run = list(same_width)
        marks = find_marks(run)
        has_rows = sum(line.marks <= marks for line in run) > 1
        for line in run:
            is_row = has_rows and line.marks <= marks
            if is_row or not _DIVIDER.fullmatch(line.bare) or not _may_divide(line, sections[-1]):
                sections[-1].append(line)
                is_all_words = is_all_words and line.is_words
            elif not (is_all_words or _is_count(sections[-1])):
                sections.append([])
                is_all_words = True
    if len(sections) > 1 and (is_all_words or _is_count(sections[-1])):
        sections.pop()
    return [[line for section in sections for line in section]] if _is_ruled_table(sections, lines) else sections


def _is_ruled_table(sections: list[list[Line]], lines: list[Line]) -> bool:
    """Whether the rules stand between the rows of one board. Our own divider, ---, has to leave a square for that."""
    rows = [[line for line in section if not line.is_words] for section in sections]
    if any(len(each) != 1 or not each[0].is_one_row or each[0].width != rows[0][0].width for each in rows):
        return False
    return len(rows) == rows[0][0].width or all(line.bare != "---" for line in lines)


def _shape(line: Line) -> tuple[int, bool]:
    return line.width, line.is_spaced


def _is_count(section: list[Line]) -> bool:
    return len(section) == 1 and len(section[0].numbers) == 1 and section[0].width < 3


def _may_divide(line: Line, section: list[Line]) -> bool:
    """Returns False if the line could be a row of the board above, with a cell too many or too few."""
    if line.width == 3 or not section or section[-1].is_words or section[-1].is_spaced:
        return True
    return abs(line.width - section[-1].width) > 1 or not line.marks <= find_marks(section[-5:])


def _without_frames(lines: list[Line]) -> list[Line]:
    # Unless some row has another mark, plus and minus are the lights themselves.
    has_corners = any(len(line.marks) <= 2 and not line.numbers and line.marks - {"+", "-", "="} for line in lines)
    frames = [_BOX, _CORNERS] if has_corners else [_BOX]
    # Outside a table, ---|---|--- is a board on one line.
    if any(line.is_one_row and "|" in line.text for line in lines):
        frames.append(_UNDER_HEADING)
    gap, kept = 0, []
    for line in lines:
        gap += line.gap
        if not any(frame.fullmatch(line.text.strip()) for frame in frames):
            kept.append(line if line.gap == gap else replace(line, gap=gap))
            gap = 0
    return kept
