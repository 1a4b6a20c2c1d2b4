"""Gathering rows into boards, among their titles, counts and sizes."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from math import isqrt

from core.text import counted, shorten
from towers.rules.plan import PlanError
from towers.solver.reader.cells import cells_in
from towers.solver.reader.drawings import is_flat_board, is_header
from towers.solver.reader.lines import END, Cells, Line
from towers.solver.reader.marks import quoted
from towers.solver.reader.words import not_understood, role_of, sounds_like_goal


@dataclass(frozen=True)
class Block:
    """A run of rows, with the lines above it."""

    headings: list[Line]
    rows: list[tuple[int, Cells]]  # each with its line
    settings: dict[str, str] = field(default_factory=dict)  # that hold for it alone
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
        titles = [line.title for line in self.headings if not line.size and not line.settings.keys() - {"size"}]
        return self.settings.get("title") or next(filter(None, reversed(titles)), "")

    @property
    def role(self) -> str:
        """Whether it is the "goal" of another board, or an "answer" to one."""
        return self.settings.get("role") or role_of(self.title)


def find_boards(lines: list[Line], marks: set[str]) -> list[Block]:
    if not marks and (drawn := [line for line in lines if line.rows and not line.size]):
        raise PlanError("there is no board here, since a number such as 10 is no cell", drawn[0].number)
    blocks, footer = _find_blocks(lines, marks)
    boards = [board for block in blocks for board in _split_block(block, len(blocks) == 1)]
    for serial, block in enumerate(blocks):
        if serial and not block.role and sounds_like_goal(block.title):
            raise not_understood(Line(block.line, block.title))
        # A number that counts nothing here, and has only the board's marks, is a row with cells missing.
        counts = (*block.shape, isqrt(block.shape[1]), len(boards), serial, serial + 1)
        for line in block.headings:
            if len(line.size) == 1 and set(line.cells) <= marks and line.size[0] not in counts:
                raise _other_width(line.number, line.cells, block.shape[1])
    for line in footer if blocks else []:
        # Contest inputs end with a size of zero.
        is_row = any(line.size) or (len(line.cells) == blocks[-1].shape[1] - 1 and not blocks[-1].headings)
        if line.size and is_row and (set(line.cells) <= marks or len(line.size) > 1):
            raise _other_width(line.number, line.cells, blocks[-1].shape[1])
        if line.settings.get("role"):
            raise not_understood(line)
    return boards


def _other_width(line: int, row: Cells, width: int) -> PlanError:
    return PlanError(f"this row has {counted(len(row), 'cell')} but the one beside it has {width}", line)


def _find_blocks(lines: list[Line], marks: set[str]) -> tuple[list[Block], list[Line]]:
    """Each run of rows, and the lines after the last."""
    written = [(index, line) for index, line in enumerate(lines) if line.rows or line.text.strip()]
    beside = [END, *(line for _, line in written), END]
    are_rows = [_is_row(line, beside[at : at + 3 : 2], marks) for at, (_, line) in enumerate(written)]
    gaps = [0, *(below - above for (above, _), (below, _) in pairwise(written))]
    # Some texts have a blank line after every row, so only a wider gap than the usual one separates boards.
    usual = min((gap for gap, rows in zip(gaps[1:], pairwise(are_rows), strict=False) if all(rows)), default=1)
    runs: list[tuple[list[Line], list[Line]]] = [([], [])]
    for (_, line), is_row, gap in zip(written, are_rows, gaps, strict=False):
        if runs[-1][1] and (not is_row or gap > usual):
            runs.append(([], []))
        runs[-1][is_row].append(line)
    footer = runs.pop()[0] if not runs[-1][1] else []
    return _rejoined([block for headings, rows in runs for block in _blocks(headings, rows)]), footer


def _is_row(line: Line, beside: list[Line], marks: set[str]) -> bool:
    """Raises PlanError for what may be a mistyped row, since passing over it would solve another board."""
    widths = [len(other.cells) for other in beside if other.rows and set(other.cells) <= marks]
    if line.rows and set(line.cells) <= marks:
        return not line.size or len(line.cells) in widths or not any(other.rows for other in beside)
    cells = line.cells or cells_in(re.sub(r"^(\W{2,9}) (.*) \1$", r"\2", line.text))
    if line.size or line.settings or line is END or any(is_header(line, width) for width in widths if width > 2):
        is_mistyped = len(line.size) == 1 and len(cells) in widths and len(cells) > 1
    elif line.rows:
        is_title = len(cells) < 3 or (len(cells) < 6 and re.search(r"[^\W\d]|^\s*#\d", line.text))
        is_near = len(cells) in widths or (len(cells) - 1 in widths and sum(cell not in marks for cell in cells) < 2)
        is_mistyped = line.is_sure or not is_title or is_near
    else:
        runs = [len(list(run)) for is_mark, run in groupby(cells, marks.__contains__) if is_mark]
        fields, width = re.split(r"[\s,;|]+", line.text.strip(" \t,;|")), max([3, *widths])
        is_mostly = any(len(each) >= width - 1 < 2 * sum(map(marks.__contains__, each)) - 1 for each in (cells, fields))
        is_mistyped = is_mostly or max(runs, default=0) >= min(width, 9)
    if is_mistyped:
        stray = next((cell for cell in cells if cell not in marks), line.text)
        raise PlanError(f"“{shorten(stray)}” is no cell in a board of {quoted(sorted(marks))}", line.number)
    return False


def _blocks(headings: list[Line], lines: list[Line]) -> list[Block]:
    """A line of several rows is a board, or a row of each of several squares that stand side by side."""
    settings = {name: value for line in (*headings, lines[0]) for name, value in line.settings.items()}
    shapes = {tuple(map(len, line.rows)) for line in lines}
    is_spaced = not any(re.search(r"[/;,\\\[{(]", line.text) for line in lines if len(line.rows) > 1)
    cells = {line.cells for line in lines}
    if (
        len(cells) == 1 == len(set(*cells))
        and len({line.text.rstrip(" ,") for line in lines}) > 1
        and any(re.search(r"^\s+\S|\S\s\S", line.text) for line in lines)
        and all(re.fullmatch(r"(.)\1*", re.sub(r"\s", "", line.text)) for line in lines)
    ):
        raise PlanError("spaces cannot stand for lights that are off", lines[1].number)
    boards, guess = [[(line.number, row) for row in line.rows] for line in lines], ""
    if min(map(len, shapes)) == 1 and (is_spaced or max(map(len, shapes)) == 1):
        boards = [[(line.number, line.cells) for line in lines]]  # any wider space is a slip
    elif len(lines) > 1 and is_spaced and any(len(shape) != shape[0] for shape in shapes):
        if len(shapes) > 1 or set(shapes.pop()) != {len(lines)}:
            raise PlanError(
                "these may be boards side by side, or a board on each line; set them apart", lines[0].number
            )
        boards, guess = list(map(list, zip(*boards, strict=True))), "The lines are read as boards side by side."
    for (_, above), (number, row) in (pair for rows in boards for pair in pairwise(rows)):
        if len(row) != len(above):
            raise _other_width(number, row, len(above))
    return [Block([] if at else headings, rows, settings, lines[0].is_sure, guess) for at, rows in enumerate(boards)]


def _rejoined(blocks: list[Block]) -> list[Block]:
    """Joins blocks that look like one board cut up. What stood between them may have been a row, unless it is blank."""
    boards = [block for block in blocks if not block.role]
    heights, widths = [block.shape[0] for block in boards], {block.shape[1] for block in boards}
    lone = [block for block in boards if block.shape[0] == 1 and not is_flat_board(block.shape[1])]
    lone = [block for block in lone if not block.settings.keys() & {"size", "width", "height"}]
    lone = [block for block in lone if not any(line.size for line in block.headings)]
    is_square = widths == {sum(heights)}
    is_bare = not any(line.size or line.title for block in boards[1:] for line in block.headings)
    if len(boards) < 2 or not (lone or is_square):
        return blocks
    if len(widths) == 1 and boards == blocks and max(heights) == 1 and (is_bare or is_square):
        return [replace(blocks[0], rows=[block.rows[0] for block in blocks])]
    if is_bare and boards == blocks and len(widths) == 1 < len(set(heights)) and (is_square or len(blocks) == 2):
        rows = [row for block in blocks for row in block.rows]
        return [replace(blocks[0], rows=rows, guess="A blank line within the board is passed over.")]
    if lone or not (is_bare or boards[0].headings):
        cause = "these cells may be a board, or rows of the one beside them; join the rows, or put --- between boards"
        raise PlanError(cause, (lone or boards[1:])[0].line)
    return blocks


def _split_block(block: Block, is_alone: bool) -> list[Block]:
    """Folds or cuts a block into boards by the size or count above it. Only a block that is alone can have a count."""
    (height, width), settings, line = block.shape, block.settings, block.rows[0][0]
    numbers = [each for each in block.headings if each.size]
    if any(len(each.size) > 1 for each in numbers[:-1]):
        raise PlanError("this is neither a row of the board nor its size", numbers[0].number)
    if numbers and len(numbers[-1].size) > 1:
        return _of_size(block, numbers[-1].size[0], numbers[-1].size[1], numbers[-1].number)
    if size := [int(each) for each in re.findall(r"\d+", settings.get("size", ""))]:
        return _of_size(block, size[0], size[-1], line)
    rows, columns = (max(0, int(settings.get(name, 0))) for name in ("height", "width"))
    if rows or columns:
        cells = width if height == 1 or is_flat_board(width) else height * width
        return _of_size(block, rows or cells // columns, columns or cells // rows, line)
    count, side = (numbers[0].size[0], numbers[-1].size[0]) if numbers else (0, 0)
    is_list = re.search("levels|stages|puzzles|boards", settings.get("title", ""), re.IGNORECASE)
    if is_flat_board(width) and height != width:
        if is_list or height in (1, count) or height <= width / 4 or 32 <= 2 * width <= height:
            return _folded(replace(block, guess=f"A line of {width} cells is read as a square."), isqrt(width))
        block = replace(block, guess=f"The {height} lines are read as one board, not as a square each.")
    if height == 1 and (
        (block.is_code and width > 9) or (10 < width < 200 and (is_flat_board(width - 1) or is_flat_board(width + 1)))
    ):
        raise PlanError(f"these {width} cells make no square; put their size above them, such as 1x{width}", line)
    if is_alone and side == width and not height % side:
        return _cut(block, side)
    return _cut(block, height // count if is_alone and 0 < count < height != width and not height % count else height)


def _of_size(block: Block, first: int, second: int, line: int) -> list[Block]:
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
    found = f"{counted(height, 'row')} of {counted(width, 'cell')}"
    raise PlanError(f"the size is {first} by {second}, but the board has {found}", line)


def _cut(block: Block, height: int) -> list[Block]:
    return [replace(block, rows=block.rows[top : top + height]) for top in range(0, len(block.rows), height)]


def _folded(block: Block, width: int) -> list[Block]:
    height = block.shape[1] // width
    parts = [slice(row * width, (row + 1) * width) for row in range(height)]
    if block.settings.get("order") == "columns":
        parts = [slice(row, None, height) for row in range(height)]
        block = replace(block, guess="The matrix is filled column by column, as R does without byrow.")
    return [replace(block, rows=[(number, cells[part]) for part in parts]) for number, cells in block.rows]
