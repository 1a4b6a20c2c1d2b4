"""Everything around a tower: sky, moon, skyline and street."""

from functools import cache

from core.dice import Dice
from core.picture import Box, Color, Oval, Rectangle, Shape, mix, rgb
from towers.scene.looks import SKIES
from towers.scene.windows import LAMP

WIDTH, HEIGHT, GROUND = 960, 440, 420
FOCUS = Box(300, 0, 660, HEIGHT)
_ASPHALT = rgb(0x0D0F20)


@cache
def city(sky_name: str) -> dict[str, tuple[Shape, ...]]:
    sky, dice = SKIES[sky_name], Dice(sky_name, "city")
    far = _skyline(dice, mix(sky.horizon, sky.zenith, 0.45), 110, 230, lamps=0)
    near = _skyline(dice, mix(sky.middle, _ASPHALT, 0.55), 50, 160, lamps=3)
    street = (
        Rectangle(0, GROUND, WIDTH, HEIGHT - GROUND, _ASPHALT),
        Rectangle(0, GROUND, WIDTH, 5, mix(sky.middle, rgb(0x8088A8), 0.3)),
        *_street_lamp(250),
        *_street_lamp(710),
        *_tree(150),
        *_tree(820),
    )
    return {
        "sky": sky.bands(WIDTH, HEIGHT) + sky.stars(dice, WIDTH, HEIGHT, 44),
        "moon": sky.moon(618, 44, HEIGHT),
        "city": (*far, *near, *street),
    }


def _skyline(dice: Dice, color: Color, lowest: int, tallest: int, lamps: int) -> list[Shape]:
    shapes: list[Shape] = []
    left = 0
    while left < WIDTH:
        width, height = dice.between(44, 84), dice.between(lowest, tallest)
        top = GROUND - height
        shapes.append(Rectangle(left, top, width + 1, height, color))
        if dice.below(2):
            crown, rise = dice.pick(((2, 24), (width // 2, 12), (12, 9)))
            shapes.append(Rectangle(left + (width - crown) // 2, top - rise, crown, rise + 1, color))
        for _ in range(lamps):
            x, y = left + 8 + 11 * dice.below((width - 10) // 11), top + 10 + 14 * dice.below((height - 20) // 14)
            shapes.append(Rectangle(x, y, 4, 6, mix(color, LAMP, dice.pick((0.2, 0.45)))))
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
