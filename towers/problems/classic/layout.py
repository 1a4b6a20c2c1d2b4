"""Finding the boards among their titles, counts and sizes."""

from dataclasses import replace
from itertools import groupby, pairwise
from math import isqrt

from core.text import counted, shorten
from towers.problems.classic.blocks import Block
from towers.problems.classic.headings import check_heading, is_row
from towers.problems.classic.lines import Line
from towers.rules.plan import PlanError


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
    are_rows = [is_row(line, _neighbours(lines, index), marks) for index, line in enumerate(lines)]
    # Some texts have a blank line after every row, so only a wider gap than the usual one separates boards.
    gaps = [line.gap for line, rows in zip(lines[1:], pairwise(are_rows), strict=True) if all(rows)]
    usual_gap = min(gaps, default=0)
    blocks: list[Block] = []
    headings: list[Line] = []
    for index, line in enumerate(lines):
        if not are_rows[index]:
            check_heading(line, _neighbours(lines, index), marks)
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
