"""Fireworks, for a win that deserves them."""

from itertools import cycle
from math import cos, sin, tau

from core.picture import svg
from core.picture.shapes import Color, Oval, Shape, rgb

_COLORS = tuple(map(rgb, (0xFFD47A, 0xFF9BB0, 0x9BE3FF, 0xC9F29B)))
_RAYS = 12
_SPARKS = ((14, 1.2), (25, 1.6), (37, 2), (50, 2.6))  # along a ray: how far out, and how large


def fireworks(*centres: tuple[float, float]) -> str:
    """As SVG, with each burst in a group that the stylesheet animates."""
    bursts = (_burst(x, y, color) for (x, y), color in zip(centres, cycle(_COLORS)))
    return "".join(f'<g class="burst" aria-hidden="true">{svg.elements(burst)}</g>' for burst in bursts)


def _burst(x: float, y: float, color: Color) -> list[Shape]:
    angles = [ray * tau / _RAYS for ray in range(_RAYS)]
    # Sparks droop more, the further they have flown.
    return [
        Oval(round(x + far * cos(angle)), round(y + far * sin(angle) + far**2 / 400), size, size, color)
        for angle in angles
        for far, size in _SPARKS
    ]
