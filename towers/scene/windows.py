"""Windows and who is behind them, drawn in a cell of 100 by 100 units."""

from functools import cache

from core.picture import Box, Color, Light, Pen, mix, rgb
from towers.scene.looks import Look
from towers.scene.parts import O, Part, R

NIGHT, LAMP = rgb(0x121630), rgb(0xFFD47A)

# fmt: off
# Each style is what lies behind the occupant, and what lies in front.
_STYLES: dict[str, tuple[tuple[Part, ...], tuple[Part, ...]]] = {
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
OCCUPANTS: tuple[tuple[Part, ...], ...] = (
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


def window(look: Look, box: Box, occupant: int, jammed: bool) -> Light:
    behind, in_front = _STYLES[look.windows]
    parts = (*behind, *in_front, *_BARS) if jammed else (*behind, *OCCUPANTS[occupant], *in_front)
    pen, colors = Pen(box.left, box.top, box.width / 100), _colors(look)
    return Light.of(box, ((pen.draw(kind, x, y, w, h, colors[of][0]), colors[of][1]) for kind, x, y, w, h, of in parts))


@cache
def _colors(look: Look) -> dict[str, tuple[Color, Color]]:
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
