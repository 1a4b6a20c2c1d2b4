"""An ordered canvas of named shapes, and snapshots of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.picture.shapes import Shape


@dataclass(frozen=True, slots=True)
class Snapshot:
    description: str
    shapes: tuple[Shape, ...]


class Canvas:
    """Later shapes are drawn above earlier ones. Shapes are frozen, so snapshots share the unchanged ones."""

    def __init__(self) -> None:
        self._shapes: dict[str, Shape] = {}

    def __len__(self) -> int:
        return len(self._shapes)

    def __getitem__(self, id: str) -> Shape:
        return self._shapes[id]

    def get(self, id: str) -> Shape | None:
        return self._shapes.get(id)

    def put(self, shape: Shape) -> None:
        """A new id goes on top. A known one keeps its place in the order."""
        self._shapes[shape.id] = shape

    def remove(self, id: str) -> None:
        del self._shapes[id]

    def update(self, removed: Iterable[str], changed: Iterable[Shape]) -> None:
        for id in removed:
            self._shapes.pop(id, None)
        for shape in changed:
            self._shapes[shape.id] = shape

    def snapshot(self, description: str = "") -> Snapshot:
        return Snapshot(description, tuple(self._shapes.values()))
