"""Buildings in few shapes, for pictures of many: a street, or a whole campaign as a town on a hill by the water."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import isqrt
from typing import NamedTuple

from core.picture import Box, Oval, Pen, Rectangle, Shape, Stage, bounds, mix, rgb
from core.seeded_random import SeededRandom
from towers.rules.plan import Plan
from towers.scene.building import GROUND, WIDTH, city, tower_stage
from towers.scene.looks import LAMP, LOOKS, NIGHT, SKIES

STREET_TOWERS = 5
_PITCH = 41  # small towers are drawn large on their own page; here they shrink back towards this spacing of windows

_TOWN_WIDTH, _TOWN_HEIGHT = 1400, 640
_TOWN_FOCUS = Box(380, 0, 1020, _TOWN_HEIGHT)
MOST_TOWERS = 45  # any more would be too small to see on a phone
_SHORE = 580
_SKY = SKIES["violet"]
_GRASS = rgb(0x1A2440)


def miniature(plan: Plan, look: str, lit: int) -> tuple[Box, list[Shape]]:
    stage = tower_stage(plan, look)
    shapes = list(stage.layers["building"])
    for number, light in enumerate(stage.lights):
        left, top, side = light.box.left, light.box.top, light.box.width
        color = LAMP if (lit >> number) & 1 else NIGHT
        shapes.append(Rectangle(round(left + side / 4), round(top + side / 5), side // 2, side * 3 // 5, color))
    boxes = [bounds(shape) for shape in shapes]
    left, right = min(box.left for box in boxes), max(box.right for box in boxes)
    zoom = (stage.lights[0].box.width / _PITCH) ** 0.7
    width, height = max(right - left, 300 * zoom), max(GROUND - min(box.top for box in boxes), 380 * zoom)
    middle = (left + right) / 2
    return Box(round(middle - width / 2), round(GROUND - height), round(middle + width / 2), GROUND), shapes


def placed(plan: Plan, look: str, lit: int, plot: Box) -> list[Shape]:
    """A miniature that stands in the middle of a plot, as large as fits."""
    box, shapes = miniature(plan, look, lit)
    scale = min(plot.width / box.width, plot.height / box.height)
    pen = Pen((plot.left + plot.right - scale * (box.left + box.right)) / 2, plot.bottom - scale * GROUND, scale)
    return [pen.draw(type(shape), shape.x, shape.y, shape.w, shape.h, shape.color) for shape in shapes]


def street_scene(towers: Sequence[tuple[Plan, str]]) -> list[Shape]:
    """The first few of these plans, each lit and in its look, along one street of the city."""
    shown = towers[:STREET_TOWERS]
    shapes = [shape for layer in city(LOOKS[shown[0][1]].sky if shown else "midnight").values() for shape in layer]
    for place, (plan, look) in enumerate(shown):
        width = min((WIDTH - 60) / len(shown), 300)
        middle = WIDTH / 2 + (place - (len(shown) - 1) / 2) * width
        shapes += placed(plan, look, plan.everything, Box(middle - width / 2, 20, middle + width / 2, GROUND))
    return shapes


class Building(NamedTuple):
    plan: Plan
    look: str
    is_lit: bool


def hill_town(buildings: Sequence[Building]) -> Stage:
    """The first stands by the water, and the last at the top. Of a longer campaign, an even sample is drawn."""
    count = min(len(buildings), MOST_TOWERS)
    # From the last to the first, because the top of the hill is furthest back and is drawn first.
    shown = [buildings[len(buildings) - 1 - place * len(buildings) // count] for place in range(count)]
    random, sizes = SeededRandom("hill town", "scenery"), terrace_sizes(count)
    spacing = min(190, (_TOWN_FOCUS.width - 20) / max(sizes))
    rise = min(95, 300 / max(len(sizes) - 1, 1))
    from_the_top = iter(shown)
    town: list[Shape] = []
    for terrace, size in enumerate(sizes):
        depth = len(sizes) - 1 - terrace
        ground = _SHORE - 8 - depth * rise
        half_width = size * spacing / 2 + 130 + 45 * terrace
        town += _terrace(ground, half_width, haze=depth / len(sizes))
        for place, building in enumerate(islice(from_the_top, size)):
            middle = _TOWN_WIDTH / 2 - (place - (size - 1) / 2) * spacing
            plot = Box(middle - spacing * 0.62, ground - spacing * 1.9, middle + spacing * 0.62, ground)
            town += placed(building.plan, building.look, building.plan.everything if building.is_lit else 0, plot)
    layers = {
        "sky": (
            *_SKY.bands(_TOWN_WIDTH, _SHORE),
            *_SKY.stars(random, _TOWN_WIDTH, _SHORE, 70),
            *_SKY.moon(1160, 110, _SHORE),
        ),
        "town": (*_far_hills(), *town),
        "water": tuple(_water(random, ripples=60 * sum(building.is_lit for building in shown) // count)),
    }
    return Stage(_TOWN_WIDTH, _TOWN_HEIGHT, _TOWN_FOCUS, layers, ())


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
        *(Oval(_TOWN_WIDTH / 2 + side * flat, ground + 110, 150, 110, color) for side in (-1, 1)),
        Rectangle(_TOWN_WIDTH / 2 - flat, ground, 2 * flat, 220, color),
        Rectangle(_TOWN_WIDTH / 2 - flat, ground, 2 * flat, 2, mix(color, LAMP, 0.25)),
    )


def _far_hills() -> Iterator[Shape]:
    for x, rise, haze in ((90, 210, 0.5), (1330, 170, 0.5), (260, 120, 0.7), (1150, 110, 0.7)):
        yield Oval(x, _SHORE, 330, rise, mix(_SKY.horizon, _SKY.middle, haze))


def _water(random: SeededRandom, ripples: int) -> Iterator[Shape]:
    color = mix(_SKY.middle, NIGHT, 0.6)
    yield Rectangle(0, _SHORE, _TOWN_WIDTH, _TOWN_HEIGHT - _SHORE, color)
    for _ in range(ripples):
        x, depth = _TOWN_FOCUS.left + random.below(int(_TOWN_FOCUS.width) - 30), random.below(50)
        yield Rectangle(x, _SHORE + 5 + depth, random.between(10, 36), 2, mix(LAMP, color, 0.25 + depth / 80))
