"""What reading a command file gives: an album, or its faults."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from core.picture import Canvas, Oval, Shape, Snapshot

MAX_SNAPSHOTS = 200
MAX_SHAPES = 5000
MAX_FAULTS = 50
SIDES = range(100, 2001)
DEFAULT_SIDE = 1000
OVALS = ("centre", "corner")


@dataclass(frozen=True)
class Frame:
    """How a snapshot differs from the one before."""

    description: str
    changed: tuple[Shape, ...]  # or added
    removed: tuple[str, ...] = ()  # ids, which a changed shape may take again


@dataclass(frozen=True)
class Album:
    """Makes each snapshot when it is asked for. Together they can take fifty times the memory of their commands."""

    frames: tuple[Frame, ...]
    notices: tuple[str, ...] = ()
    cropped: frozenset[Shape] = frozenset()  # those that are meant to pass the canvas's edge, `uncoloured`

    def __len__(self) -> int:
        return len(self.frames)

    def __iter__(self) -> Iterator[Snapshot]:
        canvas = Canvas()
        for frame in self.frames:
            canvas.update(frame.removed, frame.changed)
            yield canvas.snapshot(frame.description)

    @property
    def snapshots(self) -> tuple[Snapshot, ...]:
        return tuple(self)

    def snapshot(self, number: int) -> Snapshot:
        """Counted from 1."""
        canvas = Canvas()
        for frame in self.frames[:number]:
            canvas.update(frame.removed, frame.changed)
        return canvas.snapshot(self.frames[number - 1].description)

    def is_cropped(self, shape: Shape) -> bool:
        """A shape stays so when it is recoloured, but not when it is moved or resized."""
        return bool(self.cropped) and uncoloured(shape) in self.cropped

    def with_corner_ovals(self) -> "Album":
        """The album as meant by a file that gives each oval's top-left corner and full size."""
        centred = cache(_centred)  # so that a shape which comes back many times is still held once
        frames = (replace(frame, changed=tuple(map(centred, frame.changed))) for frame in self.frames)
        return Album(tuple(frames), self.notices, frozenset(map(_centred, self.cropped)))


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
