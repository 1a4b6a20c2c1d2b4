"""The kinds of puzzle that have a page of their own, each with its words, its sizes and its usual rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from towers.solver import shapes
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
    light: str = "light"
    lights: str = "lights"
    switch: str = "light"  # what stands before a switch's name
    verb: str = "press"
    off_and_on: tuple[str, str] = ("off", "on")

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
    "Grid",
    "Lights Out solver",
    "Copy your grid by tapping, or paste it as text. It may have holes, up to six states and any goal.",
    "Lights Out solver: any grid, 3x3, 5x5 and larger",
    "Tap in or paste a Lights Out board, and get the fewest presses, step by step.",
    {"rows": Size("Rows", 1, MAX_SIDE, 5), "columns": Size("Columns", 1, MAX_SIDE, 5)},
)
LIST = Preset(
    "list",
    "Other",
    "Switch puzzle solver",
    "For a light box, or any puzzle in which each switch changes its own set of lights.",
    "Switch puzzle solver: light boxes and buttons",
    "Say which lights each switch or button toggles, and learn which ones to press.",
    {"size": Size("Lights", 1, MAX_LIGHTS, 6), "switches": Size("Switches", 1, MAX_SWITCHES, 4)},
    shapes.panel,
    {"goal": "lit"},
    switch="switch",
)
_ALL = (
    GRID,
    Preset(
        "row",
        "Row",
        "Row of lights solver",
        "Lights stand in a row, and pressing one changes it and the lights on either side.",
        "Row of lights solver: each switch toggles its neighbours",
        "Turn a line of lamps or candles all on or all off, in the fewest presses.",
        {"size": Size("Lights", 2, 40, 7)},
        shapes.row,
    ),
    Preset(
        "circle",
        "Circle",
        "Circle of torches solver",
        "Torches stand in a ring, and touching one changes it and its two neighbours. Count clockwise from any one.",
        "Circle of torches solver: light the whole ring",
        "Torches or braziers in a circle toggle their neighbours. See which to touch to light them all.",
        {"size": Size("Torches", 3, 24, 8)},
        shapes.circle,
        {"goal": "lit"},
        light="torch",
        lights="torches",
        switch="torch",
        verb="touch",
        off_and_on=("out", "lit"),
    ),
    Preset(
        "cubes",
        "Cubes",
        "Turning cubes solver",
        "Hitting a cube turns it and its neighbours one step, until all face one way. Tap each to turn it as yours is.",
        "Rotating cubes puzzle solver: face them all one way",
        "Cubes, statues or pillars turn their neighbours. See which to hit, and how many times.",
        {"size": Size("Cubes", 2, 16, 5)},
        shapes.row,
        {"states": 4, "first": 1, "goal": "same"},
        light="cube",
        lights="cubes",
        switch="cube",
        verb="hit",
    ),
    Preset(
        "levers",
        "Levers",
        "Lever puzzle solver",
        "Each lever opens or shuts its own set of gates. Copy your gates, and then say what each lever moves.",
        "Lever puzzle solver: open all the gates",
        "Each lever moves several gates or doors. Enter yours, and see which levers to pull.",
        {"size": Size("Gates", 1, 40, 8), "switches": Size("Levers", 1, 26, 8)},
        shapes.levers,
        {"goal": "lit"},
        light="gate",
        lights="gates",
        switch="lever",
        verb="pull",
        off_and_on=("shut", "open"),
    ),
    Preset(
        "hexagon",
        "Hexagon",
        "Hexagon puzzle solver",
        "Pressing an arrow turns it and all that touch it one step, until all point up. Rows go by letter.",
        "Hexagon arrow puzzle solver: point them all up",
        "Enter a hexagon of arrows with two to six directions, and see which ones to tap.",
        {"size": Size("Side", 2, 6, 4)},
        shapes.hexagon,
        {"states": 6, "first": 1},
        light="arrow",
        lights="arrows",
        switch="arrow",
        off_and_on=("up", "down"),
    ),
    Preset(
        "lines",
        "Lines",
        "Row and column solver",
        "Each row and each column has a switch that changes all of its lights. "
        "If pressing a light changes its row and its column at once, choose Grid and the wiring Rook.",
        "Row and column flip puzzle solver",
        "Each switch flips a whole row or column of lights. Get the fewest flips that reach your goal.",
        {"rows": Size("Rows", 1, 16, 5), "columns": Size("Columns", 1, 16, 5)},
        shapes.lines,
        switch="",
    ),
    LIST,
)
PRESETS = {preset.name: preset for preset in _ALL}
