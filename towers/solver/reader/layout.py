"""Gathering rows into blocks. A line is passed over only if it cannot be a mistyped row."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from core.text import shorten
from core.translation import gettext, ngettext, thousands
from towers.rules.plan import PlanError
from towers.solver.reader.cells import cells_in
from towers.solver.reader.drawings import is_flat_board, is_header
from towers.solver.reader.lines import END, Cells, Line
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


def find_blocks(lines: list[Line], marks: set[str]) -> tuple[list[Block], list[Line]]:
    """Each run of rows, and the lines after the last."""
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
        return (
            not line.size
            or len(line.cells) in [len(other.cells) for other in rows]
            or not any(other.rows for other in beside)
        )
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
    return (
        longest >= min(width, max(4, width - 1), 9) or is_mostly_marks or 2 * strays < len(cells) >= max(3, width - 1)
    )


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
            raise other_width(number, row, len(above))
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


def other_width(line: int, row: Cells, width: int) -> PlanError:
    cause = ngettext(
        "this row has %(count)s cell but the one beside it has %(other)s",
        "this row has %(count)s cells but the one beside it has %(other)s",
        len(row),
    )
    return PlanError(cause % {"count": thousands(len(row)), "other": width}, line)
