"""A whole campaign as a town on a hill by the water."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import isqrt
from typing import NamedTuple

from core.dice import Dice
from core.picture import Box, Oval, Rectangle, Shape, Stage, mix, rgb
from towers.rules.plan import Plan
from towers.scene.looks import SKIES
from towers.scene.miniature import placed
from towers.scene.windows import LAMP, NIGHT

WIDTH, HEIGHT = 1400, 640
FOCUS = Box(380, 0, 1020, HEIGHT)
MOST_TOWERS = 45  # any more would be too small to see on a phone
_SHORE = 580
_SKY = SKIES["violet"]
_GRASS = rgb(0x1A2440)


class Building(NamedTuple):
    plan: Plan
    look: str
    is_lit: bool


def hill_town(buildings: Sequence[Building]) -> Stage:
    """The first stands by the water, and the last at the top. Of a longer campaign, an even sample is drawn."""
    count = min(len(buildings), MOST_TOWERS)
    # From the last to the first, because the top of the hill is furthest back and is drawn first.
    shown = [buildings[len(buildings) - 1 - place * len(buildings) // count] for place in range(count)]
    dice, sizes = Dice("hill town", "scenery"), terrace_sizes(count)
    spacing = min(190, (FOCUS.width - 20) / max(sizes))
    rise = min(95, 300 / max(len(sizes) - 1, 1))
    from_the_top = iter(shown)
    town: list[Shape] = []
    for terrace, size in enumerate(sizes):
        depth = len(sizes) - 1 - terrace
        ground = _SHORE - 8 - depth * rise
        half_width = size * spacing / 2 + 130 + 45 * terrace
        town += _terrace(ground, half_width, haze=depth / len(sizes))
        for place, building in enumerate(islice(from_the_top, size)):
            middle = WIDTH / 2 - (place - (size - 1) / 2) * spacing
            plot = Box(middle - spacing * 0.62, ground - spacing * 1.9, middle + spacing * 0.62, ground)
            town += placed(building.plan, building.look, building.plan.everything if building.is_lit else 0, plot)
    layers = {
        "sky": (*_SKY.bands(WIDTH, _SHORE), *_SKY.stars(dice, WIDTH, _SHORE, 70), *_SKY.moon(1160, 110, _SHORE)),
        "town": (*_far_hills(), *town),
        "water": tuple(_water(dice, ripples=60 * sum(building.is_lit for building in shown) // count)),
    }
    return Stage(WIDTH, HEIGHT, FOCUS, layers, ())


def terrace_sizes(count: int) -> list[int]:
    """From the top down: 1, 3, 5 and so on, with what is left over shared out among the lowest."""
    terraces = min(isqrt(count), 6)
    sizes = [2 * terrace + 1 for terrace in range(terraces)]
    for extra in range(count - sum(sizes)):
        sizes[-1 - extra % max(terraces - 1, 1)] += 1
    return sizes


def _terrace(ground: float, half_width: float, haze: float) -> tuple[Shape, ...]:
    color = mix(_GRASS, _SKY.horizon, haze * 0.4)
    flat = half_width - 120
    return (
        *(Oval(WIDTH / 2 + side * flat, ground + 110, 150, 110, color) for side in (-1, 1)),
        Rectangle(WIDTH / 2 - flat, ground, 2 * flat, 220, color),
        Rectangle(WIDTH / 2 - flat, ground, 2 * flat, 2, mix(color, LAMP, 0.25)),
    )


def _far_hills() -> Iterator[Shape]:
    for x, rise, haze in ((90, 210, 0.5), (1330, 170, 0.5), (260, 120, 0.7), (1150, 110, 0.7)):
        yield Oval(x, _SHORE, 330, rise, mix(_SKY.horizon, _SKY.middle, haze))


def _water(dice: Dice, ripples: int) -> Iterator[Shape]:
    color = mix(_SKY.middle, NIGHT, 0.6)
    yield Rectangle(0, _SHORE, WIDTH, HEIGHT - _SHORE, color)
    for _ in range(ripples):
        x, depth = FOCUS.left + dice.below(int(FOCUS.width) - 30), dice.below(50)
        yield Rectangle(x, _SHORE + 5 + depth, dice.between(10, 36), 2, mix(LAMP, color, 0.25 + depth / 80))
