"""The two shapes. The origin is at the top left."""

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
