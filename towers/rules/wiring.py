"""The six ways in which a switch can be wired to the windows of a grid."""

from dataclasses import dataclass
from functools import cached_property

from core import gf2
from core.translation import gettext_noop, pgettext

Place = tuple[int, int]  # row from the top, column from the left


@dataclass(frozen=True)
class Wiring:
    rule: str
    steps: tuple[Place, ...]  # in reading order, with the switch's own place
    wraps: bool = False
    lines: bool = False  # the whole row and column, whatever the size

    def reach(self, place: Place, height: int, width: int) -> list[Place]:
        """The places on the board that a switch's wires lead to, in reading order, whether or not they are walls."""
        row, column = place
        if self.lines:
            return sorted({(row, c) for c in range(width)} | {(r, column) for r in range(height)})
        if self.wraps:
            return sorted({((row + r) % height, (column + c) % width) for r, c in self.steps})
        return [(row + r, column + c) for r, c in self.steps if 0 <= row + r < height and 0 <= column + c < width]

    def example_switch(self, side: int) -> Place:
        """Where a press shows this wiring best on a square board: the middle, or the edge if it wraps."""
        return side // 2, 0 if self.wraps else side // 2

    def example(self, side: int) -> list[bool]:
        """For each window of that board in reading order, whether the example's press flips it."""
        flipped = self.reach(self.example_switch(side), side, side)
        return [(row, column) in flipped for row in range(side) for column in range(side)]


_PLUS = ((-1, 0), (0, -1), (0, 0), (0, 1), (1, 0))
_DIAGONAL = ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1))
_KNIGHT = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, 0), (1, -2), (1, 2), (2, -1), (2, 1))

WIRINGS = {
    "plus": Wiring(gettext_noop("Pressing a window flips it and the four beside it."), _PLUS),
    "diagonal": Wiring(gettext_noop("Pressing a window flips it and the four at its corners."), _DIAGONAL),
    "ring": Wiring(
        gettext_noop("Pressing a window flips it and all eight around it."), tuple(sorted({*_PLUS, *_DIAGONAL}))
    ),
    "knight": Wiring(gettext_noop("Pressing a window flips it and those a knight’s move away."), _KNIGHT),
    "wrap": Wiring(
        gettext_noop("Pressing a window flips it and the four beside it, around the edges too."), _PLUS, wraps=True
    ),
    "rook": Wiring(gettext_noop("Pressing a window flips it and its whole floor and column."), (), lines=True),
}


def wiring_label(name: str) -> str:
    """People take "ring" for a circle of lights, so that name is only for text and addresses."""
    labels = {
        "plus": pgettext("wiring", "plus"),
        "diagonal": pgettext("wiring", "diagonal"),
        "ring": pgettext("wiring", "all eight around"),
        "knight": pgettext("wiring", "knight"),
        "wrap": pgettext("wiring", "wrap"),
        "rook": pgettext("wiring", "rook"),
    }
    return labels.get(name, name)


def wiring_choices() -> list[tuple[str, str]]:
    labels = {name: wiring_label(name) for name in WIRINGS}
    return [(name, label[0].upper() + label[1:]) for name, label in labels.items()]


@dataclass(frozen=True)
class GridSwitches:
    """The windows that each window's switch reaches, worked out when asked for: a large rook's would fill memory."""

    places: tuple[Place, ...]
    height: int
    width: int
    wiring: str
    wires: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, switch: int) -> tuple[int, ...]:
        if self.wires:
            return tuple(gf2.bits(self.wires[switch]))
        windows, ends = self._windows, WIRINGS[self.wiring].reach(self.places[switch], self.height, self.width)
        return tuple([windows[end] for end in ends if end in windows])

    @cached_property
    def _windows(self) -> dict[Place, int]:
        return {place: window for window, place in enumerate(self.places)}
