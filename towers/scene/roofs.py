"""Roofs, each 100 units wide and up to 70 tall, standing on the origin."""

from core.picture import Pen, Shape, mix, rgb
from towers.scene.looks import Look
from towers.scene.parts import O, Part, R

# fmt: off
ROOFS: dict[str, tuple[Part, ...]] = {
    "chimneys": (
        (R, -36, -40, 13, 40, "wall"), (R, -38, -43, 17, 5, "trim"), (R, 22, -34, 11, 34, "wall"),
        (R, 20, -37, 15, 5, "trim"), (R, -50, -9, 100, 10, "shade"), (R, -44, -17, 88, 9, "accent"),
        (R, -38, -24, 76, 8, "shade"), (O, -27, -51, 5, 3.5, "smoke"), (O, -19, -59, 7, 4.5, "smoke"),
        (O, -6, -66, 9, 4, "smoke"),
    ),
    "sign": (
        (R, -30, -14, 3, 14, "iron"), (R, 27, -14, 3, 14, "iron"), (R, -44, -42, 88, 30, "trim"),
        (R, -41, -39, 82, 24, "accent"), (O, -26, -27, 7, 7, "glow"), (O, -23, -29, 6, 6, "accent"),
        (R, -12, -33, 44, 4, "glow"), (R, -12, -25, 30, 4, "glow"),
    ),
    "tank": (
        (R, 10, -18, 3, 18, "iron"), (R, 33, -18, 3, 18, "iron"), (R, 10, -10, 26, 2, "iron"),
        (O, 23, -48, 17, 8, "shade"), (R, 7, -48, 32, 31, "wood"), (R, 7, -41, 32, 2, "iron"),
        (R, 7, -26, 32, 2, "iron"), (R, 22, -61, 2, 7, "iron"), (R, -40, -18, 26, 18, "wall"),
        (R, -42, -21, 30, 4, "trim"), (R, -31, -13, 8, 13, "shade"),
    ),
    "dome": (
        (R, -1, -70, 2, 16, "trim"), (R, -5, -56, 10, 10, "trim"), (O, 0, -56, 5, 4, "trim"),
        (O, 0, -14, 34, 34, "accent"), (O, 0, -14, 20, 34, "sheen"), (O, 0, -14, 8, 34, "accent"),
        (R, -38, -15, 76, 36, "wall"), (R, -41, -17, 82, 4, "trim"), (O, -20, -6, 3, 3, "glow"),
        (O, 0, -6, 3, 3, "glow"), (O, 20, -6, 3, 3, "glow"),
    ),
    "mast": (
        (R, -1, -66, 2, 50, "trim"), (R, -9, -52, 18, 2, "trim"), (R, -6, -43, 12, 2, "trim"),
        (R, -3, -34, 6, 16, "trim"), (O, 0, -67, 3, 3, "red"), (R, -16, -21, 32, 12, "shade"),
        (R, -34, -11, 68, 11, "wall"), (R, -36, -13, 72, 3, "trim"),
    ),
    "spire": (
        (R, -1, -72, 2, 12, "trim"), (R, -3, -62, 6, 12, "accent"), (R, -7, -52, 14, 10, "accent"),
        (R, -12, -43, 24, 9, "accent"), (R, -17, -35, 34, 35, "wall"), (R, -20, -36, 40, 4, "trim"),
        (O, 0, -20, 8, 8, "iron"), (R, -8, -20, 16, 14, "iron"), (O, 0, -16, 4.5, 6, "glow"),
        (R, -6, -13, 12, 3, "glow"),
    ),
    "battlements": (
        (R, -1, -56, 2, 50, "trim"), (R, 1, -55, 24, 8, "accent"), (R, 1, -48, 16, 7, "accent"),
        *((R, x, -19, 14, 19, "wall") for x in (-50, -21, 7, 36)),
        *((R, x - 1, -21, 16, 3, "trim") for x in (-50, -21, 7, 36)), (R, -50, -9, 100, 9, "wall"),
    ),
    "garden": (
        (R, -26, -26, 4, 26, "wood"), (O, -24, -38, 18, 16, "leaf"), (O, -36, -29, 11, 9, "leaf"),
        (O, -18, -43, 9, 7, "sprout"), (O, 14, -9, 12, 10, "leaf"), (O, 31, -12, 12, 13, "sprout"),
        (O, 30, -17, 2, 2, "accent"), (O, 12, -13, 2, 2, "glow"), (O, -30, -36, 2, 2, "glow"),
        (R, -50, -9, 100, 2, "trim"), *((R, x, -9, 2, 9, "trim") for x in range(-50, 50, 14)),
    ),
    "gable": (
        *((R, -half, -top, half * 2, top, "wall") for half, top in ((48, 12), (36, 24), (24, 36), (11, 48))),
        *((R, side * (half - 6) - 7, -top - 2, 14, 3, "trim")
          for half, top in ((48, 12), (36, 24), (24, 36)) for side in (-1, 1)),
        (R, -13, -51, 26, 4, "trim"), (O, 0, -20, 9, 9, "trim"), (O, 0, -20, 6.5, 6.5, "shade"),
    ),
    "clock": (
        (R, -1, -70, 2, 14, "trim"), (O, 0, -44, 19, 15, "accent"), (R, -22, -44, 44, 44, "wall"),
        (R, -25, -46, 50, 4, "trim"), (O, 0, -22, 16, 16, "trim"), (O, 0, -22, 13, 13, "glow"),
        (R, -1, -33, 2, 12, "iron"), (R, -8, -23, 9, 2, "iron"), (R, -44, -8, 88, 8, "shade"),
    ),
    "onion": (
        (R, -1, -72, 2, 14, "trim"), (O, 0, -51, 5, 11, "accent"), (O, 0, -34, 22, 18, "accent"),
        (O, -7, -37, 6, 10, "sheen"), (R, -14, -19, 28, 19, "wall"), (R, -17, -20, 34, 3, "trim"),
        *(part for x in (-38, 38) for part in (
            (O, x, -27, 2, 7, "accent"), (O, x, -18, 10, 8, "accent"), (R, x - 6, -12, 12, 12, "wall"))),
    ),
    "beacon": (
        (O, 0, -34, 56, 7, "beam"), (R, -1, -66, 2, 10, "trim"), (O, 0, -46, 16, 12, "accent"),
        (R, -14, -45, 28, 23, "glow"), (R, -17, -47, 34, 3, "trim"), (R, -6, -45, 2, 23, "iron"),
        (R, 4, -45, 2, 23, "iron"), (R, -20, -22, 40, 22, "wall"), (R, -26, -24, 52, 4, "trim"),
        (R, -20, -12, 40, 5, "accent"),
    ),
    "stacks": (
        (R, 12, -52, 13, 52, "wall"), (R, 10, -54, 17, 4, "trim"), (R, 12, -44, 13, 4, "accent"),
        (R, 32, -38, 11, 38, "wall"), (R, 30, -40, 15, 4, "trim"), (O, 13, -61, 7, 4, "smoke"),
        (O, -2, -66, 11, 5, "smoke"), (R, -46, -16, 50, 16, "shade"), (R, -48, -18, 54, 3, "trim"),
        *((R, x, -12, 10, 6, "iron") for x in (-41, -26, -11)),
    ),
}
# fmt: on

_MATERIALS = {
    "glow": rgb(0xFFE3A0),
    "beam": rgb(0x6F6680),
    "iron": rgb(0x34364F),
    "wood": rgb(0x7D5A3F),
    "smoke": rgb(0x5A5C82),
    "red": rgb(0xFF5A4F),
    "leaf": rgb(0x2C5F48),
    "sprout": rgb(0x43805A),
}


def roof(look: Look, pen: Pen) -> list[Shape]:
    colors = _MATERIALS | {
        "wall": look.wall,
        "trim": look.trim,
        "accent": look.accent,
        "shade": mix(look.wall, _MATERIALS["iron"], 0.6),
        "sheen": mix(look.accent, look.trim, 0.35),
    }
    return [pen.draw(kind, x, y, w, h, colors[material]) for kind, x, y, w, h, material in ROOFS[look.roof]]
