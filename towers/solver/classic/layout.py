"""Finding the boards among their ruled lines, titles, counts and sizes."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from math import isqrt

from core.text import counted, shorten
from towers.rules.plan import PlanError
from towers.solver.classic.lines import Cells, Line, is_column_header
from towers.solver.classic.marks import find_marks, quoted

_NARROWEST = 3  # fewer marks than this in a title are chance
# A ruled line may be a table's frame, a divider between boards, or a row of hyphens that are all off.
_DIVIDER = re.compile(r"([-=~_*])\1{2,}|\u2014+-?")
_BOX = re.compile(r"[\s\u2500-\u257f]+")
_CORNERS = re.compile(r"(?=.*\+)(?=.*[-=])[-=+]+")
_UNDER_HEADING = re.compile(r"\|?(?: ?:?-{3,}:? ?\|)+ ?:?-{3,}:? ?\|?")


def split_sections(lines: list[Line]) -> list[list[Line]]:
    """Splits at dividers into one or more sections. A title that is only underlined stays with its board."""
    sections: list[list[Line]] = [[]]
    is_all_words = True  # of the last section
    for _, same_width in groupby(_without_frames(lines), key=lambda line: (line.width, line.is_spaced)):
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


@dataclass
class Block:
    """A run of rows, with the lines above it."""

    line: int
    headings: list[Line]
    name: str = ""
    rows: list[Cells] = field(default_factory=list)
    guess: str = ""  # in words, where the text could have been read another way

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def add(self, row: Cells, line: int) -> None:
        if self.rows and len(row) != self.width:
            raise PlanError(f"this row has {counted(len(row), 'cell')} but the one before has {self.width}", line)
        self.rows.append(row)

    def boards(self, is_alone: bool) -> list["Block"]:
        """Splits the block into boards by the size or count above it. Only a block that is alone can have a count."""
        numbered = [line for line in self.headings if line.numbers]
        if numbered and len(numbered[-1].numbers) == 2:
            return self._of_size(numbered[-1])
        count, side = (numbered[0].numbers[0], numbered[-1].numbers[0]) if numbered else (0, 0)
        if self.height == self.width:
            return [self]
        if self._has_a_square_on_each_line(count):
            guess = f"a line of {self.width} cells is read as a square"
            return [replace(board, guess=guess) for board in self._folded(isqrt(self.width))]
        if is_alone and side == self.width and not self.height % side:
            return self._cut(side)
        if is_alone and 0 < count < self.height and not self.height % count:
            return self._cut(self.height // count)
        return [self]

    def _has_a_square_on_each_line(self, count: int) -> bool:
        """Whether each line is a whole board: the lines are counted, or would make a very flat or tall one."""
        if self.width < 9 or isqrt(self.width) ** 2 != self.width:
            return False
        is_lopsided = self.width >= 16 and not self.width / 4 < self.height < self.width * 2
        return self.height in (1, count) or is_lopsided

    def _of_size(self, size: Line) -> list["Block"]:
        first, second = size.numbers
        # The second number may be something else, such as the moves allowed.
        if {self.height, self.width} == {first, second} or self.height == self.width == first:
            return [self]
        if self.width == first * second:
            return self._folded(second)
        if (self.height, self.width) == (first * second, second):  # a count and a side
            return self._cut(second)
        for rows, columns in ((first, second), (second, first)):
            if rows and self.width == columns and not self.height % rows:
                return self._cut(rows)
        found = f"{counted(self.height, 'row')} of {self.width}"
        raise PlanError(f"this says that the size is {first} by {second}, but under it come {found}", size.number)

    def _cut(self, height: int) -> list["Block"]:
        return [replace(self, rows=self.rows[top : top + height]) for top in range(0, self.height, height)]

    def _folded(self, width: int) -> list["Block"]:
        starts = range(0, self.width, width)
        return [replace(self, rows=[line[start : start + width] for start in starts]) for line in self.rows]


def find_boards(lines: list[Line], marks: frozenset[str]) -> list[Block]:
    blocks, footer = _blocks(_one_board_to_a_line(lines), marks)
    if not blocks:
        return []
    blocks = _without_stray_gaps(blocks)
    boards = [board for block in blocks for board in block.boards(is_alone=len(blocks) == 1)]
    # A number of 0s and 1s that counts nothing here is a row with cells missing.
    for serial, block in enumerate(blocks):
        for line in block.headings:
            counts = (block.height, block.width, isqrt(block.width), len(boards), serial, serial + 1)
            if line.marks <= marks and len(line.numbers) == 1 and line.numbers[0] not in counts:
                raise _short_row(line, block)
    for line in footer:
        # Contest inputs end with a size of zero.
        if line.marks <= marks and any(line.numbers):
            raise _short_row(line, blocks[-1])
    return boards


def _blocks(lines: list[Line], marks: frozenset[str]) -> tuple[list[Block], list[Line]]:
    """Runs of rows, each with the lines above it; and the lines after the last."""
    are_rows = [_is_row(line, _neighbours(lines, index), marks) for index, line in enumerate(lines)]
    # Some texts have a blank line after every row, so only a wider gap than the usual one separates boards.
    gaps = [line.gap for line, rows in zip(lines[1:], pairwise(are_rows), strict=True) if all(rows)]
    usual_gap = min(gaps, default=0)
    blocks: list[Block] = []
    headings: list[Line] = []
    for index, line in enumerate(lines):
        if not are_rows[index]:
            _check_heading(line, _neighbours(lines, index), marks)
            headings.append(line)
            continue
        above = lines[index - 1] if index else None
        goes_on = above and above.is_one_row and line.is_one_row and line.gap <= usual_gap and not line.name
        for grid in line.grids:
            if headings or not goes_on:
                title = next((each.text for each in reversed(headings) if not each.numbers), "")
                blocks.append(Block(line.number, headings, shorten(line.name or title.strip('#*-=/:",; \t'))))
                headings = []
            for row in grid:
                blocks[-1].add(row, line.number)
    return blocks, headings


def _without_stray_gaps(blocks: list[Block]) -> list[Block]:
    """Joins uneven blocks into one board if they make a square, or if one of two is a lone row."""
    first, *others = blocks
    heights = [block.height for block in blocks]
    if len(set(heights)) == 1 or any(block.headings or block.name or block.width != first.width for block in others):
        return blocks
    if sum(heights) == first.width or (len(blocks) == 2 and 1 in heights):
        rows = [row for block in blocks for row in block.rows]
        return [replace(first, rows=rows, guess="a blank line within it is passed over")]
    return blocks


def _neighbours(lines: list[Line], index: int) -> list[Line]:
    return [lines[other] for other in (index - 1, index + 1) if 0 <= other < len(lines)]


def _one_board_to_a_line(lines: list[Line]) -> list[Line]:
    """Regroups square boards that stand side by side, where each line of text holds a row of every board."""
    result = []
    for shape, same_shape in groupby(lines, key=lambda line: [list(map(len, grid)) for grid in line.grids]):
        run, widths = list(same_shape), shape[0]
        if len(shape) == 1 and 1 < len(widths) < len(run) and set(widths) == {len(run)}:
            run = [replace(run[0], grids=tuple(zip(*(line.grids[0] for line in run), strict=True)))]
        result += run
    return result


def _short_row(line: Line, block: Block) -> PlanError:
    return PlanError(f"this row has {counted(line.width, 'cell')} but the others have {block.width}", line.number)


def _is_row(line: Line, neighbours: list[Line], marks: frozenset[str]) -> bool:
    """Whether the line holds rows. On a board of 0 and 1, "10" and "10 10" are judged by the rows beside them."""
    if not line.marks <= marks:
        return False
    if not line.numbers:
        return True
    widths = [other.width for other in neighbours if other.marks <= marks and other.is_one_row]
    if line.is_one_row:
        return line.width in widths or not neighbours
    return not any(width in line.numbers for width in widths)


def _check_heading(line: Line, neighbours: list[Line], marks: frozenset[str]) -> None:
    """Raises PlanError if a heading looks like a mistyped row, since skipping it would solve another board."""
    is_size = any(other.width in line.numbers for other in neighbours)
    if line.marks <= marks or is_size or _is_ornamented(line, marks):
        return
    if _is_nearly_a_row(line, neighbours, marks) or _is_in_other_marks(line, neighbours):
        stray = next(mark for mark in line.cells if mark not in marks)
        raise PlanError(f"“{shorten(stray)}” is no cell in a board of {quoted(sorted(marks))}", line.number)


def _is_ornamented(line: Line, marks: frozenset[str]) -> bool:
    """Whether it is a title between two rules, such as "--- Level 1 ---" over a board of hyphens."""
    runs = _runs_of_marks(line, marks)
    return line.is_words and len(runs) == 2 and runs[0] == runs[1]


def _is_nearly_a_row(line: Line, neighbours: list[Line], marks: frozenset[str]) -> bool:
    """Whether it holds a whole row, or is about as long as one and mostly marks, by character or by field."""
    width = max([_NARROWEST, *(other.width for other in neighbours if other.marks <= marks and other.is_one_row)])
    if max(_runs_of_marks(line, marks), default=0) >= width:
        return True
    for cells in (line.cells, re.split(r"[\s,;|]+", line.bare)):
        if len(cells) >= width - 1 and sum(cell in marks for cell in cells) > len(cells) / 2:
            return True
    return False


def _is_in_other_marks(line: Line, neighbours: list[Line]) -> bool:
    """Whether it is as wide as a neighbour, and has as few different marks as a row, framed or not."""
    most_marks = 2 if line.width == _NARROWEST else 3
    if (
        line.width < _NARROWEST
        or len(line.marks) > most_marks
        or line.is_words
        or is_column_header(line.text, line.width)
    ):
        return False
    return any(other.width == line.width and len(other.marks) <= most_marks for other in neighbours)


def _runs_of_marks(line: Line, marks: frozenset[str]) -> list[int]:
    return [len(list(run)) for is_mark, run in groupby(line.cells, key=marks.__contains__) if is_mark]
