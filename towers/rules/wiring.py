"""The six ways in which a switch can be wired to windows."""

from dataclasses import dataclass

Place = tuple[int, int]  # row from the top, column from the left


@dataclass(frozen=True)
class Wiring:
    name: str
    rule: str  # completes "Pressing a window flips it and …"
    steps: tuple[Place, ...]
    wraps: bool = False
    lines: bool = False  # the whole row and column, whatever the size

    def reach(self, place: Place, height: int, width: int) -> set[Place]:
        """The places that a switch's wires lead to, whether or not a window is there."""
        row, column = place
        if self.lines:
            return {(row, c) for c in range(width)} | {(r, column) for r in range(height)}
        ends = {(row + down, column + right) for down, right in ((0, 0), *self.steps)}
        return {(r % height, c % width) for r, c in ends} if self.wraps else ends

    def example_switch(self, side: int) -> Place:
        """Where a press shows this wiring best on a square board: the middle, or the edge if it wraps."""
        return side // 2, 0 if self.wraps else side // 2


_BESIDE = ((-1, 0), (0, -1), (0, 1), (1, 0))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_LEAPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))

WIRINGS = {
    wiring.name: wiring
    for wiring in (
        Wiring("plus", "the four beside it", _BESIDE),
        Wiring("diagonal", "the four at its corners", _CORNERS),
        Wiring("ring", "all eight around it", _BESIDE + _CORNERS),
        Wiring("knight", "those a knight\u2019s move away", _LEAPS),
        Wiring("wrap", "the four beside it, around the edges too", _BESIDE, wraps=True),
        Wiring("rook", "its whole floor and column", (), lines=True),
    )
}
WIRING_CHOICES = [(name, name.capitalize()) for name in WIRINGS]
