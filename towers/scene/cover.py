"""What stands in for a daily tower until Start: a building that is still wrapped, with no window to press."""

from collections.abc import Callable, Iterator

from core.picture import Color, Oval, Pen, Rectangle, Shape, Stage, mix, rgb
from core.picture.sky import MOONLIGHT
from towers.rules.plan import DARK, Plan
from towers.scene.building import FOCUS, GROUND, HEIGHT, WIDTH, tower_stage
from towers.scene.looks import LAMP, LOOKS, NIGHT, SKIES

_BUILDING = Plan((DARK * 5,) * 7)
_LEFT, _TOP, _WIDE, _TALL = 355, 62, 250, 318  # of the wrapping, which leaves the roof and the door bare
_FOLDS = 10
_COAT, _SKIN, _WOOD = rgb(0xB8483F), rgb(0xF0C39A), rgb(0xC9A86A)
_CLOUDS = ((300, 212, 0.8), (665, 290, 0.85), (170, 90, 0.7), (810, 130, 0.8))  # x, y and scale

Seal = Callable[[Pen], Iterator[Shape]]


def covered_stage(seal: Seal, look_name: str) -> Stage:
    """It does not depend on the day's plan."""
    look = LOOKS[look_name]
    sky = SKIES[look.sky]
    scene = (
        *(shape for layer in tower_stage(_BUILDING, look_name).layers.values() for shape in layer),
        *_wrapping(look.accent),
        *seal(Pen(WIDTH / 2, _TOP + 135)),
        *(shape for x, y, scale in _CLOUDS for shape in _cloud(Pen(x, y, scale), sky.colour_at(y / HEIGHT))),
        *_lamplighter(Pen(322, GROUND + 12, 1.15)),
    )
    return Stage(WIDTH, HEIGHT, FOCUS, {"cover": scene}, ())


def _wrapping(cloth: Color) -> Iterator[Shape]:
    """Cloth that hangs in folds, with lamplight under its hem and a ribbon each way."""
    fold, hem = _WIDE / _FOLDS, _TOP + _TALL - 10
    yield Rectangle(_LEFT + 4, hem, _WIDE - 8, 14, LAMP)
    for number in range(_FOLDS):
        left, color = _LEFT + number * fold, mix(cloth, NIGHT, 0.42 - 0.025 * number + 0.12 * (number % 2))
        yield Rectangle(left, _TOP, fold + 0.5, hem - _TOP, color)
        yield Oval(left + fold / 2, hem, fold / 2, 10, color)
    yield Rectangle(_LEFT - 4, _TOP - 4, _WIDE + 8, 9, mix(cloth, MOONLIGHT, 0.25))
    ribbon = mix(LAMP, _WOOD, 0.7)
    yield Rectangle(WIDTH / 2 - 11, _TOP - 4, 22, _TALL + 4, ribbon)
    yield Rectangle(_LEFT - 2, _TOP + 124, _WIDE + 4, 22, ribbon)


def bow(pen: Pen) -> Iterator[Shape]:
    shade = mix(_WOOD, NIGHT, 0.35)
    for side in (-1, 1):
        yield pen.draw(Rectangle, side * 22 - 8, 0, 16, 70 + side * 8, LAMP)
        yield pen.draw(Oval, side * 40, -10, 40, 27, shade)
        yield pen.draw(Oval, side * 40, -12, 39, 25, LAMP)
        yield pen.draw(Oval, side * 33, -8, 22, 10, shade)
    yield pen.draw(Oval, 0, -3, 18, 19, shade)
    yield pen.draw(Oval, 0, -4, 16, 17, LAMP)


def padlock(pen: Pen) -> Iterator[Shape]:
    steel = rgb(0xCBD5E8)
    yield pen.draw(Oval, 0, -36, 34, 36, steel)
    yield pen.draw(Oval, 0, -36, 22, 24, NIGHT)
    yield pen.draw(Rectangle, -47, -30, 94, 78, mix(_WOOD, NIGHT, 0.35))
    yield pen.draw(Rectangle, -45, -30, 90, 73, LAMP)
    yield pen.draw(Oval, 0, -2, 10, 10, NIGHT)
    yield pen.draw(Rectangle, -4, 0, 8, 26, NIGHT)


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
