"""Pictures made of rectangles and ovals: the scenery of the games, and the albums. The origin is at the top left."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

Color = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class _Shape:
    x: float
    y: float
    w: float
    h: float
    color: Color
    id: str = ""


@dataclass(frozen=True, slots=True)
class Rectangle(_Shape):
    """Given by its top-left corner and its size."""

    kind: ClassVar[str] = "rectangle"


@dataclass(frozen=True, slots=True)
class Oval(_Shape):
    """Given by its centre and its radii."""

    kind: ClassVar[str] = "oval"


Shape = Rectangle | Oval


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def bounds(shape: Shape) -> Box:
    match shape:
        case Rectangle(x, y, w, h):
            return Box(x, y, x + w, y + h)
        case Oval(x, y, w, h):
            return Box(x - w, y - h, x + w, y + h)


def rgb(value: int) -> Color:
    return value >> 16, (value >> 8) & 255, value & 255


def mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws a motif, written once in its own units, at some place and scale."""

    x: float
    y: float
    scale: float = 1

    def draw(self, kind: type[Shape], x: float, y: float, w: float, h: float, color: Color) -> Shape:
        # Tenths are finer than a screen shows, and keep pages and command files short.
        tens = self.scale * 10
        return kind(
            round(self.x * 10 + x * tens) / 10,
            round(self.y * 10 + y * tens) / 10,
            round(w * tens) / 10,
            round(h * tens) / 10,
            color,
        )


@dataclass(frozen=True, slots=True)
class Light:
    """A window, a lamp or a lantern. Lighting it changes only its colours."""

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
    """The scenery of a game: layers that never change, and its lights."""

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
