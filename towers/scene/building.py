"""A plan as a building in the city."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from core.picture import Box, Color, Oval, Pen, Rectangle, Shape, Stage, mix, rgb
from core.seeded_random import SeededRandom
from towers.rules.plan import WALL, Plan
from towers.scene.looks import LAMP, LOOKS, NIGHT, SKIES, Look, roof, windows

WIDTH, HEIGHT, GROUND = 960, 440, 420
FOCUS = Box(300, 0, 660, HEIGHT)
_LOBBY = 36  # the ground floor, which holds the door
_EAVES = 6
_ROOM = 328  # for windows, each way: eight of them stay 36 pixels wide on a small phone
_ASPHALT = rgb(0x0D0F20)


def tower_stage(plan: Plan, look_name: str) -> Stage:
    look = LOOKS[look_name]
    pitch = min(72, _ROOM // plan.width, (_ROOM if plan.height > 6 else _ROOM - 32) // plan.height)
    left, top = (WIDTH - pitch * plan.width) // 2, GROUND - _LOBBY - pitch * plan.height
    grid = Pen(left, top, pitch)
    boxes = (_cell(grid, row, column) for row, column in plan.places)
    lights = tuple(windows(look, boxes, plan.jammed, SeededRandom(look_name, "occupants")))
    building = (*_walls(plan, look, grid), *_lobby(look, left, left + pitch * plan.width))
    return Stage(WIDTH, HEIGHT, FOCUS, {**city(look.sky), "building": building}, lights)


def _cell(grid: Pen, row: int, column: int) -> Box:
    left, top = grid.x + column * grid.scale, grid.y + row * grid.scale
    return Box(left, top, left + grid.scale, top + grid.scale)


def _walls(plan: Plan, look: Look, grid: Pen) -> Iterator[Shape]:
    """Each column is built from its highest window down. Wall above that is sky, and below it masonry."""
    tops = [min((r for r, c in plan.places if c == column), default=plan.height) for column in range(plan.width)]
    wings = [(row, [column for column, _ in run]) for row, run in groupby(enumerate(tops), key=lambda pair: pair[1])]
    for row, columns in wings:
        first, last = _cell(grid, row, columns[0]), _cell(grid, row, columns[-1])
        left, width, top = first.left - _EAVES, last.right - first.left + 2 * _EAVES, first.top - _EAVES
        if row == min(tops):
            yield from roof(look, Pen(left + width / 2, top - 2, min(1.3, width / 104, (top - 6) / 72)))
        yield Rectangle(left, top, width, GROUND - top, look.wall)
        yield Rectangle(left - 3, top - 3, width + 6, 5, look.trim)
    brick = mix(look.wall, NIGHT, 0.2)
    for row, marks in enumerate(plan.rows):
        for column, mark in enumerate(marks):
            if mark == WALL and row > tops[column]:
                box = _cell(grid, row, column)
                pen = Pen(box.left, box.top, box.width / 100)
                for x, y in ((20, 30), (52, 30), (36, 45), (20, 60), (52, 60)):
                    yield pen.draw(Rectangle, x, y, 28, 11, brick)


def _lobby(look: Look, left: float, right: float) -> tuple[Shape, ...]:
    middle, top, width = (left + right) / 2, GROUND - _LOBBY, right - left + 2 * _EAVES
    return (
        Rectangle(left - _EAVES, top + 2, width, _LOBBY - 2, mix(look.wall, NIGHT, 0.35)),
        Rectangle(left - _EAVES - 2, top + 1, width + 4, 3, mix(look.trim, look.wall, 0.3)),
        Oval(middle, top + 18, 13, 11, look.trim),
        Rectangle(middle - 13, top + 18, 26, 18, look.trim),
        Oval(middle, top + 18, 10, 8.5, look.accent),
        Rectangle(middle - 10, top + 18, 20, 18, look.accent),
        Oval(middle + 5, top + 26, 1.3, 1.3, LAMP),
        Rectangle(middle - 18, GROUND - 2, 36, 4, look.trim),
        *(Oval(middle + side * 21, top + 17, 2.5, 3.5, LAMP) for side in (-1, 1) if width > 60),
    )


@lru_cache(maxsize=len(SKIES))
def city(sky_name: str) -> dict[str, tuple[Shape, ...]]:
    """Everything around a tower. It is half the work of a stage, and a skyline makes dozens of those."""
    sky, random = SKIES[sky_name], SeededRandom(sky_name, "city")
    far = _skyline(random, mix(sky.horizon, sky.zenith, 0.45), 110, 230, lamps=0)
    near = _skyline(random, mix(sky.middle, _ASPHALT, 0.55), 50, 160, lamps=3)
    street = (
        Rectangle(0, GROUND, WIDTH, HEIGHT - GROUND, _ASPHALT),
        Rectangle(0, GROUND, WIDTH, 5, mix(sky.middle, rgb(0x8088A8), 0.3)),
        *_street_lamp(250),
        *_street_lamp(710),
        *_tree(150),
        *_tree(820),
    )
    return {
        "sky": sky.bands(WIDTH, HEIGHT) + sky.stars(random, WIDTH, HEIGHT, 44),
        "moon": sky.moon(618, 44, HEIGHT),
        "city": (*far, *near, *street),
    }


def _skyline(random: SeededRandom, color: Color, lowest: int, tallest: int, lamps: int) -> list[Shape]:
    shapes: list[Shape] = []
    left = 0
    while left < WIDTH:
        width, height = random.between(44, 84), random.between(lowest, tallest)
        top = GROUND - height
        shapes.append(Rectangle(left, top, width + 1, height, color))
        if random.below(2):
            crown, rise = random.pick(((2, 24), (width // 2, 12), (12, 9)))
            shapes.append(Rectangle(left + (width - crown) // 2, top - rise, crown, rise + 1, color))
        for _ in range(lamps):
            x, y = left + 8 + 11 * random.below((width - 10) // 11), top + 10 + 14 * random.below((height - 20) // 14)
            shapes.append(Rectangle(x, y, 4, 6, mix(color, LAMP, random.pick((0.2, 0.45)))))
        left += width
    return shapes


def _street_lamp(x: int) -> tuple[Shape, ...]:
    return (
        Oval(x, GROUND + 10, 34, 4, mix(_ASPHALT, LAMP, 0.16)),
        Rectangle(x - 1.5, GROUND - 62, 3, 62, _ASPHALT),
        Oval(x, GROUND - 68, 6, 8, LAMP),
        Rectangle(x - 7, GROUND - 77, 14, 4, _ASPHALT),
    )


def _tree(x: int) -> tuple[Shape, ...]:
    leaves = rgb(0x12302F)
    return (
        Rectangle(x - 3, GROUND - 34, 6, 34, _ASPHALT),
        Oval(x, GROUND - 56, 24, 27, leaves),
        Oval(x - 17, GROUND - 40, 16, 13, leaves),
        Oval(x + 17, GROUND - 42, 15, 14, leaves),
    )
