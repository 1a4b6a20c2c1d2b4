"""The scenery of a game: layers that never change, and lights that change only their colours."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.picture.shapes import Box, Color, Shape


@dataclass(frozen=True, slots=True)
class Light:
    box: Box
    dark: tuple[Shape, ...]
    lit: tuple[Shape, ...]

    @classmethod
    def of(cls, box: Box, parts: Iterable[tuple[Shape, Color]]) -> "Light":
        """Builds a light from pairs: a shape as it looks in the dark, and the colour that it takes when lit."""
        pairs = list(parts)
        lit = tuple(type(shape)(shape.x, shape.y, shape.w, shape.h, color) for shape, color in pairs)
        return cls(box, tuple(shape for shape, _ in pairs), lit)


@dataclass(frozen=True, slots=True)
class Stage:
    width: int
    height: int
    focus: Box  # what a narrow screen must show; the rest is scenery for wide ones
    layers: dict[str, tuple[Shape, ...]]  # named, so that a stylesheet can move them
    lights: tuple[Light, ...]

    def shapes(self, lit: int) -> list[Shape]:
        shapes = [shape for layer in self.layers.values() for shape in layer]
        for number, light in enumerate(self.lights):
            shapes += light.lit if (lit >> number) & 1 else light.dark
        return shapes
