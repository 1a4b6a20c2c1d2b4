"""The sky behind every game, and the fireworks of a win that deserves them."""

from dataclasses import dataclass
from itertools import cycle
from math import ceil, cos, sin, tau

from core.picture import Color, Oval, Rectangle, Shape, mix, rgb, svg
from core.seeded_random import SeededRandom

MOONLIGHT = rgb(0xFBF3D5)
_BANDS = 28
_BURST_COLORS = tuple(map(rgb, (0xFFD47A, 0xFF9BB0, 0x9BE3FF, 0xC9F29B)))
_RAYS = 12
_SPARKS = ((14, 1.2), (25, 1.6), (37, 2), (50, 2.6))  # along a ray: how far out, and how large


@dataclass(frozen=True)
class Sky:
    zenith: Color
    middle: Color
    horizon: Color

    def colour_at(self, depth: float) -> Color:
        """The colour at `depth`, from 0 at the top to 1 at the horizon."""
        if depth < 0.55:
            return mix(self.zenith, self.middle, depth / 0.55)
        return mix(self.middle, self.horizon, (depth - 0.55) / 0.45)

    def bands(self, width: int, height: int) -> tuple[Shape, ...]:
        """Returns the gradient as bands. They overlap to hide seams, and the first reaches up to fill a tall screen."""
        step = ceil(height / _BANDS)
        bands = (
            Rectangle(0, band * step, width, step + 2, self.colour_at(band / (_BANDS - 1))) for band in range(1, _BANDS)
        )
        return (Rectangle(0, -height, width, height + step + 2, self.zenith), *bands)

    def stars(self, random: SeededRandom, width: int, height: int, count: int) -> tuple[Shape, ...]:
        stars = []
        for star in range(count):
            # One star to a strip spreads them, and the lower of two rolls thins them toward the horizon.
            x = (star * width + random.below(width)) // count
            y = 6 + min(random.below(height * 2 // 3), random.below(height * 2 // 3))
            size = random.pick((0.7, 0.7, 1, 1, 1.5))
            stars.append(Oval(x, y, size, size, mix(self.colour_at(y / height), MOONLIGHT, size * 0.6)))
        return tuple(stars)

    def moon(self, x: int, y: int, height: int) -> tuple[Shape, ...]:
        behind, crater = self.colour_at(y / height), rgb(0xE6DAB2)
        return (
            Oval(x, y, 33, 33, mix(behind, MOONLIGHT, 0.05)),
            Oval(x, y, 25, 25, mix(behind, MOONLIGHT, 0.12)),
            Oval(x, y, 18, 18, MOONLIGHT),
            Oval(x - 6, y - 4, 4.5, 4.5, crater),
            Oval(x + 6, y + 6, 3, 3, crater),
            Oval(x + 5, y - 9, 2, 2, crater),
        )


def fireworks(*centres: tuple[float, float]) -> str:
    """As SVG, with each burst in a group that the stylesheet animates."""
    bursts = (_burst(x, y, color) for (x, y), color in zip(centres, cycle(_BURST_COLORS)))
    return "".join(f'<g class="burst" aria-hidden="true">{svg.elements(burst)}</g>' for burst in bursts)


def _burst(x: float, y: float, color: Color) -> list[Shape]:
    angles = [ray * tau / _RAYS for ray in range(_RAYS)]
    # Sparks droop more, the further they have flown.
    return [
        Oval(round(x + far * cos(angle)), round(y + far * sin(angle) + far**2 / 400), size, size, color)
        for angle in angles
        for far, size in _SPARKS
    ]
