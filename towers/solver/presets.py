"""The kinds of puzzle that have a page of their own, each with its words, its sizes and its usual rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.translation import gettext_noop
from towers.solver import nouns, shapes
from towers.solver.problem import MAX_LIGHTS, MAX_SWITCHES

MAX_SIDE = 40  # of a grid


class Size(NamedTuple):
    """A number that the page lets one choose."""

    label: str
    least: int
    most: int
    usual: int


@dataclass(frozen=True, eq=False)
class Preset:
    name: str
    tab: str
    title: str
    explanation: str
    search_title: str  # this and the description are in the words of somebody who is stuck in another game
    description: str
    sizes: Mapping[str, Size]
    shape: Callable[..., shapes.Shape] | None = None  # takes the sizes. A grid has a wiring in its place.
    rules: Mapping[str, Any] = field(default_factory=dict)
    lights: Callable[[int], nouns.Lights] = nouns.lights
    switches: Callable[[int], nouns.Switches] = nouns.light_switches

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: size.usual for name, size in self.sizes.items()} | dict(self.rules)

    def sizes_of(self, board: str) -> dict[str, int]:
        """The sizes at which all of these rows of digits show, so that an address need not give them."""
        rows = board.split(".")
        if "rows" in self.sizes:
            return {"rows": len(rows), "columns": max(map(len, rows))}
        return {"size": len(rows[0])}


GRID = Preset(
    "grid",
    gettext_noop("Grid"),
    gettext_noop("Lights Out solver"),
    gettext_noop("Copy your grid by tapping, or paste it as text. It may have holes, up to six states and any goal."),
    gettext_noop("Lights Out solver: any grid, 3x3, 5x5 and larger"),
    gettext_noop("Tap in or paste a Lights Out board, and get the fewest presses, step by step."),
    {"rows": Size(gettext_noop("Rows"), 1, MAX_SIDE, 5), "columns": Size(gettext_noop("Columns"), 1, MAX_SIDE, 5)},
)
LIST = Preset(
    "list",
    gettext_noop("Other"),
    gettext_noop("Switch puzzle solver"),
    gettext_noop("For a light box, or any puzzle in which each switch changes its own set of lights."),
    gettext_noop("Switch puzzle solver: light boxes and buttons"),
    gettext_noop("Say which lights each switch or button toggles, and learn which ones to press."),
    {
        "size": Size(gettext_noop("Lights"), 1, MAX_LIGHTS, 6),
        "switches": Size(gettext_noop("Switches"), 1, MAX_SWITCHES, 4),
    },
    shapes.panel,
    {"goal": "lit"},
    switches=nouns.switches,
)
_ALL = (
    GRID,
    Preset(
        "row",
        gettext_noop("Row"),
        gettext_noop("Row of lights solver"),
        gettext_noop("Lights stand in a row, and pressing one changes it and the lights on either side."),
        gettext_noop("Row of lights solver: each switch toggles its neighbours"),
        gettext_noop("Turn a line of lamps or candles all on or all off, in the fewest presses."),
        {"size": Size(gettext_noop("Lights"), 2, 40, 7)},
        shapes.row,
    ),
    Preset(
        "circle",
        gettext_noop("Circle"),
        gettext_noop("Circle of torches solver"),
        gettext_noop(
            "Torches stand in a ring, and touching one changes it and its two neighbours. Count clockwise from any one."
        ),
        gettext_noop("Circle of torches solver: light the whole ring"),
        gettext_noop("Torches or braziers in a circle toggle their neighbours. See which to touch to light them all."),
        {"size": Size(gettext_noop("Torches"), 3, 24, 8)},
        shapes.circle,
        {"goal": "lit"},
        lights=nouns.torches,
        switches=nouns.torch_switches,
    ),
    Preset(
        "cubes",
        gettext_noop("Cubes"),
        gettext_noop("Turning cubes solver"),
        gettext_noop(
            "Hitting a cube turns it and its neighbours one step, until all face one way. "
            "Tap each to turn it as yours is."
        ),
        gettext_noop("Rotating cubes puzzle solver: face them all one way"),
        gettext_noop("Cubes, statues or pillars turn their neighbours. See which to hit, and how many times."),
        {"size": Size(gettext_noop("Cubes"), 2, 16, 5)},
        shapes.row,
        {"states": 4, "first": 1, "goal": "same"},
        lights=nouns.cubes,
        switches=nouns.cube_switches,
    ),
    Preset(
        "levers",
        gettext_noop("Levers"),
        gettext_noop("Lever puzzle solver"),
        gettext_noop(
            "Each lever opens or shuts its own set of gates. Copy your gates, and then say what each lever moves."
        ),
        gettext_noop("Lever puzzle solver: open all the gates"),
        gettext_noop("Each lever moves several gates or doors. Enter yours, and see which levers to pull."),
        {"size": Size(gettext_noop("Gates"), 1, 40, 8), "switches": Size(gettext_noop("Levers"), 1, 26, 8)},
        shapes.levers,
        {"goal": "lit"},
        lights=nouns.gates,
        switches=nouns.levers,
    ),
    Preset(
        "hexagon",
        gettext_noop("Hexagon"),
        gettext_noop("Hexagon puzzle solver"),
        gettext_noop(
            "Pressing an arrow turns it and all that touch it one step, until all point up. Rows go by letter."
        ),
        gettext_noop("Hexagon arrow puzzle solver: point them all up"),
        gettext_noop("Enter a hexagon of arrows with two to six directions, and see which ones to tap."),
        {"size": Size(gettext_noop("Side"), 2, 6, 4)},
        shapes.hexagon,
        {"states": 6, "first": 1},
        lights=nouns.arrows,
        switches=nouns.arrow_switches,
    ),
    Preset(
        "lines",
        gettext_noop("Lines"),
        gettext_noop("Row and column solver"),
        gettext_noop(
            "Each row and each column has a switch that changes all of its lights. "
            "If pressing a light changes its row and its column at once, choose Grid and the wiring Rook."
        ),
        gettext_noop("Row and column flip puzzle solver"),
        gettext_noop("Each switch flips a whole row or column of lights. Get the fewest flips that reach your goal."),
        {"rows": Size(gettext_noop("Rows"), 1, 16, 5), "columns": Size(gettext_noop("Columns"), 1, 16, 5)},
        shapes.lines,
        switches=nouns.line_switches,
    ),
    LIST,
)
PRESETS = {preset.name: preset for preset in _ALL}
