"""What reading a command file gives: an album, or its faults."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.picture import Oval, Shape, Snapshot

MAX_SNAPSHOTS = 200
MAX_SHAPES = 5000
MAX_FAULTS = 50
SIDES = range(100, 2001)
DEFAULT_SIDE = 1000
OVALS = ("centre", "corner")


@dataclass(frozen=True)
class Album:
    snapshots: tuple[Snapshot, ...]
    notices: tuple[str, ...] = ()
    cropped: frozenset[Shape] = frozenset()  # those that are meant to pass the canvas's edge, `uncoloured`

    def is_cropped(self, shape: Shape) -> bool:
        """A shape stays so when it is recoloured, but not when it is moved or resized."""
        return bool(self.cropped) and uncoloured(shape) in self.cropped

    def with_corner_ovals(self) -> "Album":
        """The album as meant by a file that gives each oval's top-left corner and full size."""
        # Keyed by identity, so that snapshots go on sharing their unchanged shapes.
        distinct = {id(shape): shape for snapshot in self.snapshots for shape in snapshot.shapes}
        centred = {key: _centred(shape) for key, shape in distinct.items()}
        snapshots = (
            Snapshot(each.description, tuple(map(centred.__getitem__, map(id, each.shapes)))) for each in self.snapshots
        )
        return Album(tuple(snapshots), self.notices, frozenset(map(_centred, self.cropped)))


@dataclass(frozen=True)
class Fault:
    cause: str
    line: int | None = None
    text: str = ""


class AlbumError(ValueError):
    def __init__(self, faults: Sequence[Fault], more: bool = False) -> None:
        super().__init__(faults[0].cause)
        self.faults = tuple(faults)
        self.more = more  # reading stopped at MAX_FAULTS


def uncoloured(shape: Shape) -> Shape:
    return replace(shape, color=(0, 0, 0))


def _centred(shape: Shape) -> Shape:
    match shape:
        case Oval(x, y, w, h, color, name):
            return Oval(x + w / 2, y + h / 2, w / 2, h / 2, color, name)
    return shape
