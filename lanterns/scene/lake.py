"""The lake at dusk that the lanterns hang over."""

from functools import cache

from core.dice import Dice
from core.picture import Box, Oval, Rectangle, Shape, mix, rgb
from core.picture.sky import Sky

WIDTH, HEIGHT, SHORE = 760, 340, 296
FOCUS = Box(200, 62, 560, HEIGHT)  # low enough for a short screen to show three strings at nearly full size
INK = rgb(0x150F2B)
GOLD = rgb(0xFFD47A)
# One for each level, from sunset to midnight.
SKIES = (
    Sky(rgb(0x1D1745), rgb(0x573270), rgb(0xE58657)),
    Sky(rgb(0x17133C), rgb(0x462A68), rgb(0xC4666A)),
    Sky(rgb(0x111034), rgb(0x33285F), rgb(0x93558A)),
    Sky(rgb(0x0B1030), rgb(0x202C5E), rgb(0x5A63A0)),
    Sky(rgb(0x070A20), rgb(0x141C48), rgb(0x35447F)),
)


@cache
def lake(sky: Sky) -> dict[str, tuple[Shape, ...]]:
    dice = Dice("lake", "scenery")
    far, near, water = mix(sky.horizon, sky.middle, 0.65), mix(sky.middle, INK, 0.5), mix(sky.middle, INK, 0.3)
    hills = (
        *(Oval(x, SHORE + 8, 150, rise, far) for x, rise in ((60, 90), (280, 48), (500, 40), (700, 100))),
        *(Oval(x, SHORE + 6, 130, rise, near) for x, rise in ((90, 48), (690, 40))),
    )
    ripples = (
        Rectangle(dice.below(WIDTH - 60), SHORE + 4 + dice.below(36), dice.between(18, 60), 1.2, sky.at(0.85))
        for _ in range(18)
    )
    pagoda = (
        part
        for floor in range(3)
        for part in (
            Rectangle(76 + floor * 3, 234 - floor * 18, 28 - floor * 6, 20, INK),
            Oval(90, 234 - floor * 18, 27 - floor * 5, 3.5, INK),
            Rectangle(88, 241 - floor * 18, 4, 6, GOLD),
        )
    )
    boat = (
        Oval(650, 312, 30, 5, INK),
        Oval(644, 300, 4, 10, INK),
        Oval(644, 287, 4, 4, INK),
        Oval(670, 299, 3, 4, GOLD),
    )
    return {
        "sky": sky.bands(WIDTH, SHORE) + sky.stars(dice, WIDTH, SHORE, 36),
        "moon": sky.moon(660, 84, SHORE),
        "lake": (*hills, Rectangle(0, SHORE, WIDTH, HEIGHT - SHORE, water), *ripples, *pagoda, *boat),
    }
