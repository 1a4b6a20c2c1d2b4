"""A run of rows, and the boards that it holds by the size or count above it."""

from dataclasses import dataclass, field, replace
from math import isqrt

from core.text import counted
from towers.problems.classic.cells import Row
from towers.problems.classic.lines import Line
from towers.rules.plan import PlanError


@dataclass
class Block:
    line: int
    headings: list[Line]
    name: str = ""
    rows: list[Row] = field(default_factory=list)
    guess: str = ""  # in words, where the text could have been read another way

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def add(self, row: Row, line: int) -> None:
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
