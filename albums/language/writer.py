"""Snapshots as commands."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from albums.language.notes import CROPPED_NOTE
from core.picture import Shape, Snapshot


def write(snapshots: Iterable[Snapshot], is_cropped: Callable[[Shape], bool] = lambda shape: False) -> str:
    lines: list[str] = []
    before: Sequence[Shape] = ()
    for snapshot in snapshots:
        lines += [*changes(before, snapshot.shapes, is_cropped), f"snapshot {snapshot.description}".rstrip(), ""]
        before = snapshot.shapes
    return "\n".join(lines)


def changes(before: Sequence[Shape], after: Sequence[Shape], is_cropped: Callable[[Shape], bool]) -> Iterator[str]:
    """Commands that turn one canvas into the other.

    New shapes can only go on top. So the bottom of `after` is kept for as long as it follows the order of
    `before`, and everything above that is drawn afresh.
    """

    def note(shape: Shape) -> str:
        return f" {CROPPED_NOTE}" if is_cropped(shape) else ""

    depth = {shape.id: index for index, shape in enumerate(before)}
    kept: dict[str, Shape] = {}
    last = -1
    for shape in after:
        index = depth.get(shape.id, -1)
        if index <= last or before[index].kind != shape.kind:
            break
        kept[shape.id], last = shape, index
    for old in before:
        new = kept.get(old.id)
        if new is None:
            yield f"remove {old.id}"
        elif new is not old:
            yield from _edits(old, new, note(new))
    for new in after[len(kept) :]:
        yield f"shape {new.id} {new.kind} {_numbers(new.x, new.y, new.w, new.h, *new.color)}{note(new)}"


def without_point_zero(value: float) -> float:
    return int(value) if value == int(value) else value


def _edits(old: Shape, new: Shape, note: str) -> Iterator[str]:
    if (old.x, old.y) != (new.x, new.y):
        yield f"move {new.id} {_numbers(new.x, new.y)}{note}"
    if (old.w, old.h) != (new.w, new.h):
        yield f"resize {new.id} {_numbers(new.w, new.h)}{note}"
    if old.color != new.color:
        yield f"color {new.id} {_numbers(*new.color)}"


def _numbers(*values: float) -> str:
    return " ".join(str(without_point_zero(value)) for value in values)
