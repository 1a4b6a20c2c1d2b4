"""A plan as a building in the city."""

from collections.abc import Iterator
from itertools import groupby

from core.dice import Dice
from core.picture import Box, Oval, Pen, Rectangle, Shape, Stage, mix
from towers.rules.plan import WALL, Plan
from towers.scene.city import FOCUS, GROUND, HEIGHT, WIDTH, city
from towers.scene.looks import LOOKS, Look
from towers.scene.roofs import roof
from towers.scene.windows import LAMP, NIGHT, OCCUPANTS, window

_LOBBY = 36  # the ground floor, which holds the door
_EAVES = 6
_ROOM = 328  # for windows, each way: eight of them stay 36 pixels wide on a small phone


def tower_stage(plan: Plan, look_name: str) -> Stage:
    look = LOOKS[look_name]
    pitch = min(72, _ROOM // plan.width, (_ROOM if plan.height > 6 else _ROOM - 32) // plan.height)
    left, top = (WIDTH - pitch * plan.width) // 2, GROUND - _LOBBY - pitch * plan.height
    grid = Pen(left, top, pitch)
    dice = Dice(look_name, "occupants")
    lights = tuple(
        window(look, _cell(grid, row, column), dice.below(len(OCCUPANTS)), bool((plan.jammed >> number) & 1))
        for number, (row, column) in enumerate(plan.places)
    )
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
