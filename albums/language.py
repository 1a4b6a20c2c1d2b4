"""The command language: the album that a file stands for, the notes in it, and how an album is written as one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from core.picture import Oval, Shape
from core.translation import gettext as _

SIDES = range(100, 2001)
DEFAULT_SIDE = 1000
OVALS = ("centre", "corner")

CROPPED_NOTE = "# cropped on purpose"  # after a command that leaves its shape past the canvas's edge
_CORNER_NOTE = "# Read this file with ovals: corner."
_SIZE_NOTE = "# Read this file with size: {} by {}."
_CORNERS = re.compile(r"\s*#\s*read\s+this\s+file\s+with\s+ovals:\s*corner\.?\s*", re.IGNORECASE)
_ASKS_FOR_SIZE = re.compile(r"\s*#\s*read\s+this\s+file\s+with\s+size:(.*)", re.IGNORECASE)
_MAY_BE_NOTE = re.compile(r"#\s*read\s", re.IGNORECASE)
_SIZE = re.compile(r"([0-9]{3,4})(?: ?(?:by|x|×) ?| )([0-9]{3,4})\.?", re.IGNORECASE)

Canvas = dict[str, Shape]  # by id, from the bottom up. A shape that is changed keeps its place.


@dataclass(frozen=True)
class Snapshot:
    description: str
    shapes: tuple[Shape, ...]


@dataclass(frozen=True)
class Frame:
    """How a snapshot differs from the one before."""

    description: str
    changed: tuple[Shape, ...]  # or added
    removed: tuple[str, ...] = ()  # ids, which a changed shape may take again

    def apply_to(self, canvas: Canvas) -> None:
        for id in self.removed:
            canvas.pop(id, None)
        for shape in self.changed:
            canvas[shape.id] = shape


@dataclass(frozen=True)
class Album:
    """Makes each snapshot when it is asked for. Together they can take fifty times the memory of their commands."""

    frames: tuple[Frame, ...]
    notices: tuple[str, ...] = ()
    cropped: frozenset[Shape] = frozenset()  # those that are meant to pass the canvas's edge, `uncoloured`

    def __len__(self) -> int:
        return len(self.frames)

    def __iter__(self) -> Iterator[Snapshot]:
        canvas: Canvas = {}
        for frame in self.frames:
            frame.apply_to(canvas)
            yield Snapshot(frame.description, tuple(canvas.values()))

    def snapshot(self, number: int) -> Snapshot:
        """Counted from 1."""
        canvas: Canvas = {}
        for frame in self.frames[:number]:
            frame.apply_to(canvas)
        return Snapshot(self.frames[number - 1].description, tuple(canvas.values()))

    def is_cropped(self, shape: Shape) -> bool:
        """A shape stays so when it is recoloured, but not when it is moved or resized."""
        return bool(self.cropped) and uncoloured(shape) in self.cropped

    def with_ovals(self, reading: str) -> "Album":
        """With "corner", the album as meant by a file that gives each oval's top-left corner and full size."""
        if reading != "corner":
            return self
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
        self.more = more  # there were too many to go on reading


def uncoloured(shape: Shape) -> Shape:
    return replace(shape, color=(0, 0, 0))


def _centred(shape: Shape) -> Shape:
    match shape:
        case Oval(x, y, w, h, color, name):
            return Oval(x + w / 2, y + h / 2, w / 2, h / 2, color, name)
    return shape


@dataclass(frozen=True)
class Notes:
    """Comments that say how a file is to be read, each on a line of its own. Other programs see plain comments."""

    size: tuple[int, int] = (DEFAULT_SIDE, DEFAULT_SIDE)
    corners: bool = False

    @classmethod
    def read(cls, text: str) -> "Notes":
        """Of several sizes, the last counts."""
        lines = text.split("\n")
        size = next(filter(None, map(_size_in, reversed(lines))), cls.size)
        return cls(size, corners=any(map(_CORNERS.fullmatch, lines)))

    def added_to(self, text: str) -> str:
        """What a reader assumes anyway is left unsaid."""
        lines = []
        if self.size != Notes.size:
            lines.append(_SIZE_NOTE.format(*self.size))
        if self.corners:
            lines.append(_CORNER_NOTE)
        return "\n".join([text, *lines, ""]) if lines else text


def without_notes(text: str) -> str:
    """Undoes `added_to`. A note among the commands leaves an empty line, so that every line keeps its number."""
    if not _MAY_BE_NOTE.search(text):
        return text
    lines = text.split("\n")
    end = len(lines)
    for index in reversed(range(len(lines))):
        if _is_note(lines[index]):
            end = index
        elif lines[index].strip():
            break
    return "\n".join("" if _is_note(line) else line for line in lines[:end])


def bad_size_notice(line: str, number: int) -> str:
    """Empty unless the line asks for a size that cannot be used."""
    if not _ASKS_FOR_SIZE.fullmatch(line) or _size_in(line):
        return ""
    return _(
        "The size on line %(line)s is ignored. Width and height are whole numbers from %(least)s to %(most)s, "
        "as in “%(example)s”"
    ) % {"line": number, "least": SIDES[0], "most": SIDES[-1], "example": _SIZE_NOTE.format(900, 600)}


def _is_note(line: str) -> bool:
    return bool(_CORNERS.fullmatch(line) or _size_in(line))


def _size_in(line: str) -> tuple[int, int] | None:
    asked = _ASKS_FOR_SIZE.fullmatch(line)
    found = asked and _SIZE.fullmatch(" ".join(asked[1].split()))
    if found and int(found[1]) in SIDES and int(found[2]) in SIDES:
        return int(found[1]), int(found[2])
    return None


def write(album: Album) -> str:
    """Commands that read as this album."""
    lines: list[str] = []
    canvas: Canvas = {}
    for frame in album.frames:
        lines += [f"remove {id}" for id in frame.removed if canvas.pop(id, None)]
        for shape in frame.changed:
            lines += _commands_for(shape, canvas.get(shape.id), album.is_cropped(shape))
            canvas[shape.id] = shape
        lines += [f"snapshot {frame.description}".rstrip(), ""]
    return "\n".join(lines)


def _commands_for(new: Shape, old: Shape | None, is_cropped: bool) -> Iterator[str]:
    """Those that turn the old shape into the new one, or that add it."""
    note = f" {CROPPED_NOTE}" if is_cropped else ""
    if old is None:
        yield f"shape {new.id} {new.kind} {_numbers(new.x, new.y, new.w, new.h, *new.color)}{note}"
        return
    if (old.x, old.y) != (new.x, new.y):
        yield f"move {new.id} {_numbers(new.x, new.y)}{note}"
    if (old.w, old.h) != (new.w, new.h):
        yield f"resize {new.id} {_numbers(new.w, new.h)}{note}"
    if old.color != new.color:
        yield color_command(new)


def color_command(shape: Shape) -> str:
    return f"color {shape.id} {_numbers(*shape.color)}"


def without_point_zero(value: float) -> float:
    return int(value) if value == int(value) else value


def _numbers(*values: float) -> str:
    return " ".join(str(without_point_zero(value)) for value in values)
