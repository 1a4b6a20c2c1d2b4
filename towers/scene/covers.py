"""What stands in for a daily tower until Start: a sign in lit windows, and the lamplighter on his way."""

from collections.abc import Iterator

from core.picture import Color, Oval, Pen, Rectangle, Shape, Stage, mix, rgb
from core.picture.sky import MOONLIGHT
from towers.rules.plan import Plan
from towers.scene.building import tower_stage
from towers.scene.city import FOCUS, GROUND, HEIGHT, WIDTH
from towers.scene.looks import LOOKS, SKIES
from towers.scene.windows import LAMP

# fmt: off
QUESTION_MARK = Plan((
    "#ooo#",
    "o...o",
    "....o",
    "...o.",
    "..o..",
    ".....",
    "..o..",
))
PADLOCK = Plan((
    ".ooo.",
    ".o.o.",
    ".o.o.",
    "ooooo",
    "ooxoo",
    "ooooo",
    ".....",
))
# fmt: on
_COAT, _SKIN, _WOOD = rgb(0xB8483F), rgb(0xF0C39A), rgb(0xC9A86A)
_CLOUDS = ((318, 212, 0.8), (650, 290, 0.85), (170, 90, 0.7), (810, 130, 0.8))  # x, y and scale


def covered_stage(sign: Plan, look_name: str) -> Stage:
    """It does not depend on the day's plan, so it gives nothing away."""
    stage = tower_stage(sign, look_name)
    sky = SKIES[LOOKS[look_name].sky]
    clouds = (shape for x, y, scale in _CLOUDS for shape in _cloud(Pen(x, y, scale), sky.at(y / HEIGHT)))
    scene = (*stage.shapes(sign.lit), *clouds, *_lamplighter(Pen(330, GROUND + 12, 1.15)))
    return Stage(WIDTH, HEIGHT, FOCUS, {"cover": scene}, ())


def _cloud(pen: Pen, sky: Color) -> Iterator[Shape]:
    """Drawn twice, so that moonlight edges its top."""
    for lift, light in ((3, 0.55), (0, 0.3)):
        for x, y, w, h in ((0, 0, 66, 11), (-28, -8, 22, 14), (2, -15, 26, 20), (32, -6, 20, 12)):
            yield pen.draw(Oval, x, y - lift, w, h, mix(sky, MOONLIGHT, light))


def _lamplighter(pen: Pen) -> tuple[Shape, ...]:
    """He stands on the origin, and holds up a pole with a flame."""
    dark = mix(_COAT, rgb(0x000000), 0.6)
    return (
        pen.draw(Oval, 4, 0, 24, 3.5, rgb(0x4A3F38)),
        pen.draw(Rectangle, -7, -17, 5, 17, dark),
        pen.draw(Rectangle, 2, -17, 5, 17, dark),
        pen.draw(Oval, 0, -38, 10, 6, _COAT),
        pen.draw(Rectangle, -10, -38, 20, 24, _COAT),
        pen.draw(Rectangle, 6, -37, 12, 5, _COAT),
        pen.draw(Oval, 0, -49, 6.5, 7, _SKIN),
        pen.draw(Rectangle, -10, -55, 20, 2.5, dark),
        pen.draw(Rectangle, -6, -65, 12, 11, dark),
        pen.draw(Rectangle, 17, -92, 2.2, 92, _WOOD),
        pen.draw(Oval, 18, -34.5, 3, 3, _SKIN),
        pen.draw(Oval, 18, -98, 6, 9, rgb(0xFF9A4D)),
        pen.draw(Oval, 18, -96, 3.5, 6, LAMP),
    )
