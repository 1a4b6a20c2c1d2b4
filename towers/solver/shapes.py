"""How the lights of a row, a circle or a hexagon stand, what they are called, and which of them each switch changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil, cos, isqrt, sin, sqrt, tau
from string import ascii_uppercase

from towers.rules.wiring import Place

Spot = tuple[float, float]  # right and down, in widths of a light

_ACROSS = 8  # as many as a phone has room for
_LINE = 1.55  # the height of a light with its number under it
_CAPTION = 0.7  # from a light's middle to its number


@dataclass(frozen=True)
class Shape:
    lights: Mapping[Place, str]  # each one's name, by the place of its digit in an address
    spots: Sequence[Spot]
    captions: Sequence[tuple[Spot, str]]
    switches: Sequence[str]  # their names
    wires: Sequence[tuple[int, ...]]
    switch_spots: Sequence[Spot] = ()  # unless each light is its own switch

    @property
    def is_wired(self) -> bool:
        return any(self.wires)


def row(size: int) -> Shape:
    wires = [tuple(range(max(light - 1, 0), min(light + 2, size))) for light in range(size)]
    return _numbered(_in_lines(size, size), wires)


def circle(size: int) -> Shape:
    def around(radius: float) -> list[Spot]:
        return [(radius * sin(tau * light / size), -radius * cos(tau * light / size)) for light in range(size)]

    radius = max(1.8, 0.5 / sin(tau / size / 2))
    shape = _numbered(around(radius), [tuple((light + way) % size for way in (-1, 0, 1)) for light in range(size)])
    return replace(shape, captions=list(zip(around(radius - 0.8), shape.switches, strict=True)))


def panel(size: int, switches: int) -> Shape:
    """A light box is often square."""
    is_square = 8 < size <= _ACROSS**2 and isqrt(size) ** 2 == size
    return _unwired(_in_lines(size, isqrt(size) if is_square else _ACROSS), switches)


def levers(size: int, switches: int) -> Shape:
    return replace(_unwired(_in_lines(size, _ACROSS), switches), switches=ascii_uppercase[:switches])


def hexagon(size: int) -> Shape:
    """`size` cells on each side. A switch reaches the cells that touch it, which are those one width away."""
    widths = [2 * size - 1 - abs(line - size + 1) for line in range(2 * size - 1)]
    places = [(line, cell) for line, width in enumerate(widths) for cell in range(width)]
    spots = [(cell - (widths[line] - 1) / 2, line * sqrt(0.75)) for line, cell in places]
    wires = [tuple(n for n, (x, y) in enumerate(spots) if (x - a) ** 2 + (y - b) ** 2 < 1.1) for a, b in spots]
    captions = [((-width / 2 - 0.2, line * sqrt(0.75)), ascii_uppercase[line]) for line, width in enumerate(widths)]
    lights = _lettered(places)
    return Shape(lights, spots, captions, list(lights.values()), wires)


def lines(rows: int, columns: int) -> Shape:
    """A switch for each row, and then one for each column."""
    places = list(product(range(rows), range(columns)))
    labels = [*ascii_uppercase[:rows], *(str(column + 1) for column in range(columns))]
    switch_spots: list[Spot] = [*((-1, r) for r in range(rows)), *((c, -1) for c in range(columns))]
    wires = [tuple(range(r * columns, (r + 1) * columns)) for r in range(rows)]
    wires += [tuple(range(c, rows * columns, columns)) for c in range(columns)]
    return Shape(
        lights=_lettered(places),
        spots=[(c, r) for r, c in places],
        captions=list(zip(switch_spots, labels, strict=True)),
        switches=[f"{'column' if label.isdigit() else 'row'} {label}" for label in labels],
        wires=wires,
        switch_spots=switch_spots,
    )


def _in_lines(count: int, most: int, height: float = _LINE) -> list[Spot]:
    """Centred lines of about equal length, filled as text is."""
    across = ceil(count / ceil(count / most))
    return [(each % across - (across - 1) / 2, each // across * height) for each in range(count)]


def _numbered(spots: list[Spot], wires: Sequence[tuple[int, ...]]) -> Shape:
    lights = {(0, light): str(light + 1) for light in range(len(spots))}
    captions = [((x, y + _CAPTION), name) for (x, y), name in zip(spots, lights.values(), strict=True)]
    return Shape(lights, spots, captions, [str(switch + 1) for switch in range(len(wires))], wires)


def _unwired(spots: list[Spot], switches: int) -> Shape:
    """Lights, and under them switches that change nothing yet."""
    top = spots[-1][1] + _LINE
    below = [(x, top + y) for x, y in _in_lines(switches, _ACROSS, height=1)]
    return replace(_numbered(spots, [()] * switches), switch_spots=below)


def _lettered(places: list[Place]) -> dict[Place, str]:
    return {(r, c): f"{ascii_uppercase[r]}{c + 1}" for r, c in places}
