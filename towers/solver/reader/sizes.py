"""Folding or cutting blocks of rows into boards, by the sizes and counts that come with them."""

import re
from dataclasses import replace
from math import isqrt

from core.translation import gettext, ngettext
from towers.rules.plan import PlanError
from towers.solver.problem import shape_in_words
from towers.solver.reader.drawings import is_flat_board
from towers.solver.reader.layout import Block, other_width
from towers.solver.reader.lines import Line


def into_boards(blocks: list[Block], footer: list[Line], marks: set[str]) -> list[Block]:
    """A number that counts nothing, and has only the board's marks, is a row with cells missing."""
    boards = [board for block in blocks for board in _split(block, is_alone=len(blocks) == 1)]
    for serial, block in enumerate(blocks):
        counts = (*block.shape, isqrt(block.shape[1]), len(boards), serial, serial + 1)
        for line in block.numbers:
            is_idle = line is not block.numbers[-1] if len(line.size) > 1 else line.size[0] not in counts
            if is_idle and (len(line.size) > 1 or set(line.cells) <= marks or not blocks[0].numbers):
                raise other_width(line.number, line.cells, block.shape[1])
    for line in (line for line in footer if line.size and blocks):
        width = blocks[-1].shape[1]
        is_end = set(line.cells) == {"0"} and (blocks[-1].numbers or len(line.cells) != width - 1)  # as in contests
        if not is_end and (len(line.size) > 1 or set(line.cells) <= marks):
            raise other_width(line.number, line.cells, width)
    return boards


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
