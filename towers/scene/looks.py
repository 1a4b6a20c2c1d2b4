"""What gives a tower its character: its colours, sky, roof and windows. A look never changes the puzzle."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.picture import Box, Color, Light, Oval, Pen, Rectangle, Shape, mix, rgb
from core.picture.sky import Sky
from core.seeded_random import SeededRandom
from core.translation import gettext_noop

NIGHT, LAMP = rgb(0x121630), rgb(0xFFD47A)
SKIES = {
    "midnight": Sky(rgb(0x080C24), rgb(0x18224F), rgb(0x41488A)),
    "violet": Sky(rgb(0x0F0A28), rgb(0x2C1F5C), rgb(0x8A4F8C)),
    "harbour": Sky(rgb(0x05111F), rgb(0x0F3350), rgb(0x2F7C85)),
    "ember": Sky(rgb(0x120F2E), rgb(0x3A2757), rgb(0xC06A5A)),
    "frost": Sky(rgb(0x0A1430), rgb(0x1F3A6B), rgb(0x6F8FBF)),
}


@dataclass(frozen=True)
class Look:
    wall: Color
    trim: Color
    accent: Color
    roof: str
    windows: str
    sky: str


_TABLE = (
    (gettext_noop("cottage"), 0x7A4A44, 0xC9A48A, 0x3F7A6B, "chimneys", "shuttered", "ember"),
    (gettext_noop("shop"), 0x3F6660, 0xC8C3A0, 0xB8483F, "sign", "square", "violet"),
    (gettext_noop("brownstone"), 0x6B3F3A, 0xB08A76, 0x2F5F7A, "tank", "square", "midnight"),
    (gettext_noop("hotel"), 0x6E5F72, 0xD2BFA8, 0x9C3648, "dome", "arched", "violet"),
    (gettext_noop("offices"), 0x3B4A68, 0x93A3C2, 0xC2503F, "mast", "wide", "frost"),
    (gettext_noop("chapel"), 0x595A70, 0xB4B2C0, 0x7A3F4A, "spire", "arched", "midnight"),
    (gettext_noop("gatehouse"), 0x62574F, 0xAFA08C, 0xB03A3A, "battlements", "arched", "ember"),
    (gettext_noop("terraces"), 0x7A5A48, 0xD1B48F, 0x4F8A5A, "garden", "wide", "harbour"),
    (gettext_noop("courtyard"), 0x80503F, 0xD8B088, 0x35707A, "gable", "shuttered", "violet"),
    (gettext_noop("twins"), 0x35566B, 0x9CC0CC, 0xD07A3A, "mast", "square", "harbour"),
    (gettext_noop("bakery"), 0x7D5560, 0xE0C2B0, 0x55799C, "gable", "arched", "ember"),
    (gettext_noop("library"), 0x44594C, 0xBCB796, 0x8A4A36, "clock", "arched", "midnight"),
    (gettext_noop("laundry"), 0x47607F, 0xC0CCDA, 0xC9607A, "chimneys", "round", "violet"),
    (gettext_noop("theatre"), 0x6A2F48, 0xD4A866, 0x2F2F66, "sign", "arched", "midnight"),
    (gettext_noop("infirmary"), 0x5A6C74, 0xCBD5D2, 0xB8483F, "tank", "wide", "frost"),
    (gettext_noop("jeweller"), 0x4A3D74, 0xBDA8DA, 0x3AA39A, "onion", "round", "harbour"),
    (gettext_noop("lighthouse"), 0x7A4048, 0xDDD3C8, 0x2F4F7A, "beacon", "round", "harbour"),
    (gettext_noop("observatory"), 0x39426E, 0xA5AED6, 0x7F8FB8, "dome", "round", "midnight"),
    (gettext_noop("stables"), 0x5F4A36, 0xBFA070, 0x3F6B45, "clock", "shuttered", "frost"),
    (gettext_noop("keep"), 0x4B4F5E, 0x9EA3B0, 0xC9A23A, "battlements", "square", "violet"),
    (gettext_noop("mill"), 0x70483A, 0xB89474, 0x4A5F70, "stacks", "square", "ember"),
    (gettext_noop("greenhouse"), 0x37594F, 0x9FC4A8, 0xC9728A, "garden", "arched", "frost"),
    (gettext_noop("foundry"), 0x4A4148, 0x9A8A88, 0xD0682F, "stacks", "wide", "harbour"),
    (gettext_noop("palace"), 0x6F4A6E, 0xDDBF92, 0xC9A23A, "onion", "arched", "frost"),
    (gettext_noop("beacon"), 0x33406B, 0xD2B676, 0xB8483F, "beacon", "square", "violet"),
)
LOOKS = {name: Look(rgb(wall), rgb(trim), rgb(accent), *rest) for name, wall, trim, accent, *rest in _TABLE}


def look_for(name: str) -> str:
    """A look for a tower that nobody chose one for."""
    return SeededRandom(name, "look").pick(tuple(LOOKS))


# The notation of the tables below.
R, O = Rectangle, Oval  # noqa: E741
Part = tuple[type[Shape], float, float, float, float, str]  # kind, x, y, w, h and the name of a material

# fmt: off
# Each is 100 units wide and up to 70 tall, and stands on the origin.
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

_ROOF_MATERIALS = {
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
    colors = _ROOF_MATERIALS | {
        "wall": look.wall,
        "trim": look.trim,
        "accent": look.accent,
        "shade": mix(look.wall, _ROOF_MATERIALS["iron"], 0.6),
        "sheen": mix(look.accent, look.trim, 0.35),
    }
    return [pen.draw(kind, x, y, w, h, colors[material]) for kind, x, y, w, h, material in ROOFS[look.roof]]


# fmt: off
# A window is drawn in a cell of 100 by 100 units. Each style is what lies behind the occupant, and what lies in front.
_WINDOW_STYLES: dict[str, tuple[tuple[Part, ...], tuple[Part, ...]]] = {
    "square": (
        ((R, 12, 9, 76, 80, "halo"), (R, 18, 15, 64, 67, "frame"), (R, 22, 19, 56, 60, "pane")),
        ((R, 22, 33, 56, 3, "frame"), (R, 14, 79, 72, 7, "sill")),
    ),
    "wide": (
        ((R, 7, 15, 86, 74, "halo"), (R, 11, 21, 78, 61, "frame"), (R, 14, 24, 72, 55, "pane")),
        ((R, 14, 24, 72, 8, "cloth"), (R, 9, 79, 82, 5, "sill")),
    ),
    "arched": (
        ((O, 50, 42, 37, 35, "halo"), (R, 13, 42, 74, 47, "halo"), (O, 50, 42, 31, 30, "frame"),
         (R, 19, 42, 62, 40, "frame"), (O, 50, 42, 27, 26, "pane"), (R, 23, 42, 54, 37, "pane")),
        ((R, 15, 79, 70, 7, "sill"),),
    ),
    "round": (
        ((O, 50, 50, 43, 43, "halo"), (O, 50, 50, 37, 37, "sill"), (O, 50, 50, 32, 32, "pane")),
        ((R, 22, 76, 56, 8, "sill"),),
    ),
    "shuttered": (
        ((R, 14, 9, 72, 80, "halo"), (R, 8, 17, 84, 62, "cloth"), (R, 20, 15, 60, 67, "frame"),
         (R, 24, 19, 52, 60, "pane")),
        ((R, 24, 32, 52, 3, "frame"), (R, 16, 79, 68, 7, "sill")),
    ),
}
_OCCUPANTS: tuple[tuple[Part, ...], ...] = (
    (),
    ((O, 50, 49, 8, 9, "figure"), (O, 50, 66, 14, 8, "figure"), (R, 36, 66, 28, 13, "figure")),
    ((O, 47, 70, 11, 9, "figure"), (O, 53, 57, 8, 7, "figure"), (O, 48, 50, 2.5, 5, "figure"),
     (O, 58, 50, 2.5, 5, "figure"), (O, 35, 66, 2.5, 11, "figure")),
    ((O, 50, 54, 4, 13, "leaf"), (O, 42, 60, 7, 5, "leaf"), (O, 58, 58, 7, 5, "leaf"), (R, 43, 67, 14, 12, "pot")),
    ((R, 49, 50, 2.5, 29, "figure"), (O, 50, 50, 12, 9, "pot"), (R, 37, 52, 26, 8, "pane"),
     (R, 49, 52, 2.5, 9, "figure")),
    ((O, 41, 51, 6.5, 7, "figure"), (R, 32, 60, 18, 19, "figure"), (O, 60, 61, 5.5, 6, "figure"),
     (R, 53, 68, 14, 11, "figure")),
    ((R, 34, 60, 7, 19, "pot"), (R, 42, 56, 6, 23, "figure"), (R, 49, 63, 8, 16, "leaf")),
    (),
)
_BARS: tuple[Part, ...] = (
    *((R, x, 14, 6, 70, "iron") for x in (27, 47, 67)),
    (R, 14, 46, 72, 6, "iron"), (O, 50, 47, 10, 12, "steel"), (O, 50, 47, 5, 7, "iron"),
    (R, 35, 47, 30, 24, "steel"), (O, 50, 59, 3.5, 5, "iron"),
)
# fmt: on


def windows(look: Look, boxes: Iterable[Box], jammed: int, random: SeededRandom) -> Iterator[Light]:
    """A window in each box, with somebody behind it, or with bars if it is among the `jammed`."""
    (behind, in_front), colors = _WINDOW_STYLES[look.windows], _window_colors(look)
    for number, box in enumerate(boxes):
        occupant, pen = random.pick(_OCCUPANTS), Pen(box.left, box.top, box.width / 100)
        parts = (*behind, *in_front, *_BARS) if (jammed >> number) & 1 else (*behind, *occupant, *in_front)
        pairs = ((pen.draw(kind, x, y, w, h, colors[of][0]), colors[of][1]) for kind, x, y, w, h, of in parts)
        yield Light.of(box, pairs)


def _window_colors(look: Look) -> dict[str, tuple[Color, Color]]:
    """Each material, dark and lit. Occupants vanish in the dark, so a lit window differs in shape too."""
    frame = mix(look.wall, NIGHT, 0.55)
    return {
        "halo": (look.wall, mix(look.wall, LAMP, 0.24)),
        "frame": (frame, mix(frame, rgb(0xB06A2A), 0.5)),
        "pane": (NIGHT, LAMP),
        "sill": (mix(look.trim, look.wall, 0.45), mix(look.trim, LAMP, 0.35)),
        "cloth": (mix(look.accent, NIGHT, 0.35), look.accent),
        "figure": (NIGHT, rgb(0x4A2A2C)),
        "leaf": (NIGHT, rgb(0x4F7A3A)),
        "pot": (NIGHT, rgb(0xC2562F)),
        "iron": (rgb(0x4A5068), rgb(0x33364A)),
        "steel": (rgb(0xB9C0D4), rgb(0x8890A8)),
    }
