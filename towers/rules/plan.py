"""A plan is a tower as somebody drew it. It may be unsolvable, or not yet a legal tower at all."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from core import gf2
from towers.rules.wiring import WIRINGS, Place

MAX_WINDOWS = 64
MAX_SIDE = 16
GOALS = ("lit", "dark")
CUSTOM = "custom"  # the wiring of a Flip game, which lists every wire

WALL, DARK, LIT, JAMMED_DARK, JAMMED_LIT = MARKS = tuple("#.ox*")
FLIPPED = {DARK: LIT, LIT: DARK, JAMMED_DARK: JAMMED_LIT, JAMMED_LIT: JAMMED_DARK}


class PlanError(ValueError):
    """Something that cannot be read as a plan. `line` counts from 1 in the text given."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.cause, self.line = cause, line


@dataclass(frozen=True)
class Plan:
    rows: tuple[str, ...]
    wiring: str = "plus"
    goal: str = "lit"
    wires: tuple[int, ...] = ()  # for the custom wiring only

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Where each window is, in reading order."""
        return tuple((r, c) for r, row in enumerate(self.rows) for c, mark in enumerate(row) if mark != WALL)

    @property
    def windows(self) -> int:
        return len(self.places)

    @property
    def everything(self) -> int:
        return (1 << self.windows) - 1

    @cached_property
    def lit(self) -> int:
        return self._marked(LIT + JAMMED_LIT)

    @cached_property
    def jammed(self) -> int:
        return self._marked(JAMMED_DARK + JAMMED_LIT)

    @cached_property
    def pressable(self) -> int:
        return self.everything & ~self.jammed

    @cached_property
    def wrong(self) -> int:
        """The windows that have to change."""
        return self.lit ^ self.everything if self.goal == "lit" else self.lit

    @cached_property
    def reach(self) -> tuple[int, ...]:
        """For each switch, the windows that it flips."""
        return self.wires or _reach(self.places, self.height, self.width, self.wiring)

    @cached_property
    def reachers(self) -> tuple[int, ...]:
        """For each window, the switches that flip it, jammed or not."""
        return _reachers(self.reach)

    @property
    def system(self) -> gf2.System:
        return _system(self.reach, self.pressable)

    @property
    def rule(self) -> str:
        if self.wiring == CUSTOM:
            return "Pressing a window flips others, and each is wired in its own way."
        return f"Pressing a window flips it and {WIRINGS[self.wiring].rule}."

    def check_size(self, line: int | None = None) -> None:
        if not self.windows:
            raise PlanError("the board has no windows, only wall", line)
        if self.windows > MAX_WINDOWS:
            raise PlanError(f"the board has {self.windows} windows; the most is {MAX_WINDOWS}", line)

    def painted(self, marks: dict[Place, str]) -> "Plan":
        rows = ("".join(marks.get((r, c), mark) for c, mark in enumerate(row)) for r, row in enumerate(self.rows))
        return replace(self, rows=tuple(rows))

    def flipped(self, windows: int) -> "Plan":
        places = (self.places[window] for window in gf2.bits(windows))
        return self.painted({(r, c): FLIPPED[self.rows[r][c]] for r, c in places})

    def pressed(self, switches: int) -> "Plan":
        return self.flipped(gf2.combine(self.reach, switches))

    def with_jammed(self, switches: int) -> "Plan":
        """The same lights, with exactly these switches jammed."""
        marks = ((DARK, LIT), (JAMMED_DARK, JAMMED_LIT))
        return self.painted({at: marks[(switches >> i) & 1][(self.lit >> i) & 1] for i, at in enumerate(self.places)})

    def window_name(self, window: int) -> str:
        return self.place_name(self.places[window])

    def place_name(self, place: Place) -> str:
        """Floors count from the ground, as in a real building."""
        row, column = place
        return f"floor {self.height - row}, window {column + 1}"

    def _marked(self, marks: str) -> int:
        return gf2.mask(i for i, (r, c) in enumerate(self.places) if self.rows[r][c] in marks)


@lru_cache(maxsize=256)
def _reach(places: tuple[Place, ...], height: int, width: int, wiring: str) -> tuple[int, ...]:
    bit = {place: 1 << window for window, place in enumerate(places)}
    return tuple(sum(bit.get(end, 0) for end in WIRINGS[wiring].reach(place, height, width)) for place in places)


@lru_cache(maxsize=64)
def _reachers(reach: tuple[int, ...]) -> tuple[int, ...]:
    cells = range(len(reach))
    return tuple(gf2.mask(switch for switch in cells if (reach[switch] >> window) & 1) for window in cells)


@lru_cache(maxsize=256)
def _system(reach: tuple[int, ...], pressable: int) -> gf2.System:
    return gf2.eliminate(reach, pressable)
