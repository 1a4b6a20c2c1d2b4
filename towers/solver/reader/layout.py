"""Gathering rows into blocks, and folding or cutting those into boards by the sizes and counts that come with them.

A line is passed over only if it cannot be a mistyped row.
"""

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import isqrt

from core.text import shorten
from core.translation import gettext, ngettext, thousands
from towers.rules.plan import PlanError
from towers.solver.problem import shape_in_words
from towers.solver.reader.drawings import is_flat_board, is_header
from towers.solver.reader.lines import END, Cells, Line, cells_in
from towers.solver.reader.marks import quoted
from towers.solver.reader.words import Settings, role_of


@dataclass(frozen=True)
class Block:
    """A run of rows, each with the number of its line, and what stands above it."""

    rows: list[tuple[int, Cells]]
    numbers: list[Line]  # counts and sizes
    settings: Settings  # from its headings, or from the code around it
    is_code: bool = False
    guess: str = ""  # where the text could have been read another way

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0][1])

    @property
    def line(self) -> int:
        return self.rows[0][0]

    @property
    def title(self) -> str:
        return self.settings.get("title") or self.settings.get("variable", "")

    @property
    def role(self) -> str:
        """Whether it is the "goal" of another board, or an "answer" to one."""
        return self.settings.get("role") or role_of(self.title)


def find_boards(lines: list[Line], marks: set[str]) -> tuple[list[Block], list[Line]]:
    """Each board, and the lines after the last."""
    if not marks and (drawn := [line for line in lines if line.rows and not line.size]):
        raise PlanError(gettext("there is no board here, since a number such as 10 is no cell"), drawn[0].number)
    blocks, footer = _find_blocks(lines, marks)
    boards = [board for block in blocks for board in _split(block, is_alone=len(blocks) == 1)]
    _check_numbers(blocks, footer, len(boards), marks)
    return boards, footer


def _find_blocks(lines: list[Line], marks: set[str]) -> tuple[list[Block], list[Line]]:
    places = [place for place, line in enumerate(lines) if line.rows or line.text.strip()]
    padded = [END, *(lines[place] for place in places), END]
    are_rows = [_is_row(padded[at + 1], [padded[at], padded[at + 2]], marks) for at in range(len(places))]
    gaps = [below - above for above, below in pairwise([0, *places])]
    # Some texts have a blank line after every row, so only a wider gap than the usual one separates boards.
    usual = min((gap for gap, rows in zip(gaps[1:], pairwise(are_rows), strict=True) if all(rows)), default=1)
    blocks: list[Block] = []
    headings: list[Line] = []
    rows: list[Line] = []
    for line, is_row, gap in zip(padded[1:], [*are_rows, False], [*gaps, 0], strict=True):
        if rows and (not is_row or gap > usual):
            blocks += _blocks(headings, rows)
            headings, rows = [], []
        (rows if is_row else headings).append(line)
    return _rejoined(blocks), headings


def _is_row(line: Line, beside: list[Line], marks: set[str]) -> bool:
    """On a board of 0 and 1, "10" and "1 1" are judged by the rows beside them."""
    rows = [other for other in beside if other.rows and set(other.cells) <= marks]
    widths = [len(other.rows[0]) for other in rows]
    if line.rows and set(line.cells) <= marks:
        fits = any(len(other.cells) == len(line.cells) for other in rows)
        return not line.size or fits or not any(other.rows for other in beside)
    if _may_be_mistyped(line, widths, marks):
        stray = next((cell for cell in line.cells or cells_in(line.text) if cell not in marks), line.text)
        cause = gettext("“%(mark)s” is no cell in a board of %(marks)s")
        raise PlanError(cause % {"mark": shorten(stray), "marks": quoted(sorted(marks))}, line.number)
    return False


def _may_be_mistyped(line: Line, widths: list[int], marks: set[str]) -> bool:
    cells = line.cells or cells_in(re.sub(r"^(\W{2,9}) (.*) \1$|[<>]", r"\2", line.text))  # as in --- Owl ---
    width, strays = max([3, *widths]), sum(cell not in marks for cell in cells)
    if line.size:
        return len(line.size) == 1 < len(cells) and len(cells) in widths
    if (not line.rows and line.settings.keys() - {"size", "role"}) or (widths and is_header(line, width)):
        return False
    if line.rows and not re.fullmatch(r"\s*(?:#\d+|[A-Z][a-z]:)\s*", line.text):
        is_short = len(cells) < (6 if any(map(str.isalpha, cells)) else 3) and not "".join(cells).isdigit()
        if line.is_sure or not is_short or len(cells) in widths or (len(cells) - 1 in widths and strays < 2):
            return True
    longest = max((len(list(run)) for is_mark, run in groupby(cells, marks.__contains__) if is_mark), default=0)
    fields = re.split(r"[\s,;|]+", line.text.strip(" \t,;|"))
    is_mostly_marks = len(fields) >= max(3, width - 1) and 2 * sum(each in marks for each in fields) > len(fields)
    has_few_strays = len(cells) >= max(3, width - 1) and 2 * strays < len(cells)
    return longest >= min(width, max(4, width - 1), 9) or is_mostly_marks or has_few_strays


def _blocks(headings: list[Line], lines: list[Line]) -> list[Block]:
    """A line of several rows is a board, or a row of each of several squares that stand side by side."""
    settings: Settings = {}
    for line in headings:
        if line.title and not line.size and line.settings.keys() <= {"size"}:
            settings["title"] = line.title
        settings |= line.settings
    settings |= lines[0].settings
    shapes = {tuple(map(len, line.rows)) for line in lines}
    is_spaced = not any(re.search(r"[/;,\\\[{(]", line.text) for line in lines if len(line.rows) > 1)
    boards, guess = [[(line.number, row) for row in line.rows] for line in lines], lines[0].guess
    if all(len(shape) == 1 for shape in shapes) or (is_spaced and any(len(shape) == 1 for shape in shapes)):
        boards = [[(line.number, line.cells) for line in lines]]  # a wider space in some row is a slip
    elif len(lines) > 1 and is_spaced and any(len(shape) != shape[0] for shape in shapes):
        if len(shapes) > 1 or set(shapes.pop()) != {len(lines)}:
            cause = gettext("these may be boards side by side, or one on each line; set them apart")
            raise PlanError(cause, lines[0].number)
        boards = list(map(list, zip(*boards, strict=True)))
        guess = gettext("The lines are read as boards side by side.")
    for (_, above), (number, row) in (pair for rows in boards for pair in pairwise(rows)):
        if len(row) != len(above):
            raise _other_width(number, row, len(above))
    return [Block(rows, [line for line in headings if line.size], settings, lines[0].is_sure, guess) for rows in boards]


def _rejoined(blocks: list[Block]) -> list[Block]:
    """Joins what looks like one board cut up. If words stood between its parts, they may have been a row."""
    boards = [each for each in blocks if not (each.role or each.numbers or each.settings.keys() & {"size", "width"})]
    heights, widths = [block.shape[0] for block in boards], {block.shape[1] for block in boards}
    lone = [block for block in boards if block.shape[0] == 1 and not is_flat_board(block.shape[1])]
    is_square, is_bare = widths == {sum(heights)}, not any(block.title for block in boards[1:])
    is_odd = not is_bare and (not boards[0].title or len({len(block.title) > 1 for block in boards}) > 1)
    is_interrupted = is_odd and len(widths) == 1 and min(heights) < max(widths)
    if len(boards) < 2 or not (lone or is_square or is_interrupted):
        return blocks
    rows = [row for block in blocks for row in block.rows]
    if len(widths) == 1 and len(boards) == len(blocks):
        if max(heights) == 1 and (is_bare or is_square):
            return [replace(blocks[0], rows=rows)]
        if is_bare and len(set(heights)) > 1 and (is_square or len(blocks) == 2):
            return [replace(blocks[0], rows=rows, guess=gettext("A gap within the board is passed over."))]
    if lone or is_interrupted:
        cause = gettext(
            "these cells may be a board, or rows of the one beside them; join the rows, or put --- between boards"
        )
        raise PlanError(cause, (lone or boards[1:])[0].line)
    return blocks


def _other_width(line: int, row: Cells, width: int) -> PlanError:
    cause = ngettext(
        "this row has %(count)s cell but the one beside it has %(other)s",
        "this row has %(count)s cells but the one beside it has %(other)s",
        len(row),
    )
    return PlanError(cause % {"count": thousands(len(row)), "other": width}, line)


def _check_numbers(blocks: list[Block], footer: list[Line], boards: int, marks: set[str]) -> None:
    """A number that counts nothing, and has only the board's marks, is a row with cells missing."""
    for serial, block in enumerate(blocks):
        counts = (*block.shape, isqrt(block.shape[1]), boards, serial, serial + 1)
        for line in block.numbers:
            is_idle = line is not block.numbers[-1] if len(line.size) > 1 else line.size[0] not in counts
            if is_idle and (len(line.size) > 1 or set(line.cells) <= marks or not blocks[0].numbers):
                raise _other_width(line.number, line.cells, block.shape[1])
    for line in (line for line in footer if line.size and blocks):
        width = blocks[-1].shape[1]
        is_end = set(line.cells) == {"0"} and (blocks[-1].numbers or len(line.cells) != width - 1)  # as in contests
        if not is_end and (len(line.size) > 1 or set(line.cells) <= marks):
            raise _other_width(line.number, line.cells, width)


def _split(block: Block, is_alone: bool) -> list[Block]:
    """Only a block that is alone can have a count of boards."""
    height, width = block.shape
    if size := _size(block):
        return _of_size(block, size[0], size[-1])
    count, side = (block.numbers[0].size[0], block.numbers[-1].size[0]) if block.numbers else (0, 0)
    if is_flat_board(width) and height != width:
        is_lopsided = height * (3 if block.is_code else 4) <= width or 32 <= 2 * width <= height
        is_list = is_alone and re.search("(?i)levels|stages|puzzles|boards", block.settings.get("variable", ""))
        if is_lopsided or is_list or height == count:
            guess = ngettext(
                "A line of %(count)s cell is read as a square.", "A line of %(count)s cells is read as a square.", width
            )
            return _folded(replace(block, guess=guess % {"count": width}), isqrt(width))
        guess = gettext("The %(count)s lines are read as one board, not as a square each.")
        block = replace(block, guess=guess % {"count": height})
    is_nearly_square = 10 < width < 200 and (is_flat_board(width - 1) or is_flat_board(width + 1))
    if height == 1 and (is_nearly_square or (block.is_code and width > 9)):
        cause = gettext("these %(count)s cells make no square; put their size above them, such as 1x%(count)s")
        raise PlanError(cause % {"count": width}, block.line)
    if is_alone and side == width and not height % side:
        return _cut(block, side)
    is_counted = is_alone and 0 < count < height != width and not height % count
    return _cut(block, height // count if is_counted else height)


def _size(block: Block) -> tuple[int, ...]:
    height, width = block.shape
    rows, columns = (max(0, int(block.settings.get(name, 0))) for name in ("height", "width"))
    if rows or columns:
        cells = width if is_flat_board(width) and width != columns and height != rows else height * width
        return rows or cells // columns, columns or cells // rows
    if block.numbers and len(block.numbers[-1].size) > 1:
        return block.numbers[-1].size
    return tuple(map(int, re.findall(r"\d+", block.settings.get("size", ""))))


def _of_size(block: Block, first: int, second: int) -> list[Block]:
    height, width = block.shape
    # The second number may be something else, such as the moves allowed.
    if {height, width} == {first, second} or height == width == first:
        return [block]
    if width == first * second:
        return _folded(block, second)
    if (height, width) == (first * second, second):  # a count and a side
        return _cut(block, second)
    for rows, columns in ((first, second), (second, first)):
        if rows and width == columns and not height % rows:
            return _cut(block, rows)
    line = block.numbers[-1].number if block.numbers else block.line
    cause = gettext("the size is %(first)s by %(second)s, but the board has %(shape)s")
    raise PlanError(cause % {"first": first, "second": second, "shape": shape_in_words(height, width)}, line)


def _cut(block: Block, height: int) -> list[Block]:
    return [replace(block, rows=block.rows[top : top + height]) for top in range(0, len(block.rows), height)]


def _folded(block: Block, width: int) -> list[Block]:
    height = block.shape[1] // width
    parts = [slice(row * width, (row + 1) * width) for row in range(height)]
    if block.settings.get("byrow") == "f":
        parts = [slice(row, None, height) for row in range(height)]
        block = replace(block, guess=gettext("The matrix is filled column by column, as R does without byrow."))
    return [replace(block, rows=[(number, cells[part]) for part in parts]) for number, cells in block.rows]
