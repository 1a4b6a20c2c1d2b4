"""A building alone and in few shapes, for a skyline of many."""

from core.picture import Box, Rectangle, Shape, bounds
from towers.puzzle.plan import Plan
from towers.scene.building import tower_stage
from towers.scene.city import GROUND
from towers.scene.windows import LAMP, NIGHT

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
