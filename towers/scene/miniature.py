"""A building alone and in few shapes, for a skyline of many."""

from collections.abc import Sequence

from core.picture import Box, Pen, Rectangle, Shape, bounds
from towers.rules.plan import Plan
from towers.scene.building import tower_stage
from towers.scene.city import GROUND, WIDTH, city
from towers.scene.looks import LOOKS
from towers.scene.windows import LAMP, NIGHT

STREET_TOWERS = 5
_PITCH = 41  # small towers are drawn large on their own page; here they shrink back towards this spacing of windows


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


def street_scene(towers: Sequence[tuple[Plan, str]], spacing: float = 300) -> list[Shape]:
    """The first few of these plans, each lit and in its look, along one street of the city."""
    shown = towers[:STREET_TOWERS]
    shapes = [shape for layer in city(LOOKS[shown[0][1]].sky if shown else "midnight").values() for shape in layer]
    for place, (plan, look) in enumerate(shown):
        width = min((WIDTH - 60) / len(shown), 300)
        middle = WIDTH / 2 + (place - (len(shown) - 1) / 2) * min(width, spacing)
        shapes += placed(plan, look, plan.everything, Box(middle - width / 2, 20, middle + width / 2, GROUND))
    return shapes
