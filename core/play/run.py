"""A run: one player's chain of moves on one puzzle."""

from typing import NamedTuple

from core.clock import microseconds

NO_CELL = -1
MARKED = 64  # added to a cell in a trail, where it was marked and not pressed


class Run(NamedTuple):
    at: int
    presses: int
    began: int  # microseconds since 1970
    whole: bool
    earlier_hints: int = 0  # those that it took over from before it began
    # The other fields are only for display. A finish reads the database instead of trusting them.
    hints: int = 0
    stars: int = 0
    best: int = 0
    helped: bool = False
    hint: int = NO_CELL
    solution: bool = False
    last: int = NO_CELL
    clock: int = 0  # when the daily race began for this player, in seconds since 1970
    entered: bool = False  # they have their entry for that race already
    stamp: int = 0  # `Visitor.stamp` as it was when the hints, stars and best were read
    trail: bytes = b""  # the latest cells pressed or marked, in order, for Undo
    marks: int = 0  # the cells marked "leave alone". A press hides a mark, and taking it back shows the mark again.
    marking: bool = False  # a tap marks, and does not press

    @classmethod
    def starting_at(cls, at: int) -> "Run":
        return cls(at, at.bit_count(), microseconds(), whole=at == 0)

    def pressed(self, cell: int) -> "Run":
        trail = self.trail + bytes([cell])
        return self._replace(at=self.at ^ (1 << cell), presses=self.presses + 1, hint=NO_CELL, last=cell, trail=trail)

    def marked(self, cell: int, on: bool) -> "Run":
        if bool((self.marks >> cell) & 1) == on:
            return self
        return self._replace(marks=self.marks ^ (1 << cell), hint=NO_CELL, trail=self.trail + bytes([MARKED + cell]))

    def undone(self) -> "Run":
        """Returns the run without its last press or mark. The press is no longer counted, but any help still is."""
        if not self.trail:
            return self
        cell, trail = self.trail[-1], self.trail[:-1]
        if cell >= MARKED:
            return self._replace(marks=self.marks ^ (1 << (cell - MARKED)), hint=NO_CELL, trail=trail)
        last = next((each for each in reversed(trail) if each < MARKED), NO_CELL)
        return self._replace(at=self.at ^ (1 << cell), presses=self.presses - 1, hint=NO_CELL, last=last, trail=trail)

    def restarted(self, began: int) -> "Run":
        """Returns a new run that keeps the player's stars and best. `began` is clamped, since the script sends it."""
        began = min(max(began, self.began + 1), microseconds())
        cleared = self._replace(at=0, presses=0, last=NO_CELL, trail=b"", marks=0, marking=False)
        return cleared._replace(began=began, whole=True, earlier_hints=0, hints=0, hint=NO_CELL, solution=False)

    @property
    def is_untouched(self) -> bool:
        """Whether its page looks like the puzzle's first."""
        has_help = self.hint != NO_CELL or self.solution
        return self.whole and not (self.presses or self.marks or self.marking or self.trail or has_help)

    @property
    def pressed_cells(self) -> tuple[int, ...]:
        """Its latest presses in order, without the marks between them."""
        return tuple(cell for cell in self.trail if cell < MARKED)

    @property
    def left_alone(self) -> int:
        return self.marks & ~self.at

    @property
    def seconds(self) -> int:
        return max(0, microseconds() - self.began) // 1_000_000
