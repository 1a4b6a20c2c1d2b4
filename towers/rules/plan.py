"""A plan is a tower as somebody drew it. It may be unsolvable, or not yet a legal tower at all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from core import gf2
from core.translation import gettext as _
from core.translation import ngettext
from towers.rules.circuit import Circuit, effects_of, goal_states, system_of
from towers.rules.wiring import WIRINGS, GridSwitches, Place

MAX_WINDOWS = 64
MAX_SIDE = 16
GOALS = ("lit", "dark")
CUSTOM = "custom"  # the wiring of a Flip game, which lists every wire

WALL, DARK, LIT, JAMMED_DARK, JAMMED_LIT = MARKS = tuple("#.ox*")
FLIPPED = {DARK: LIT, LIT: DARK, JAMMED_DARK: JAMMED_LIT, JAMMED_LIT: JAMMED_DARK}
_STATES = bytes.maketrans(b".ox*012345", bytes([0, 1, 0, 1, *range(6)]))


class PlanError(ValueError):
    """Something that cannot be read as a plan. `line` counts from 1 in the text given."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(_("line %(line)s: %(cause)s") % {"line": line, "cause": cause} if line else cause)
        self.cause, self.line = cause, line


@dataclass(frozen=True)
class Layout:
    """A circuit drawn on a grid, where each window is both a light and a switch."""

    rows: tuple[str, ...]  # of MARKS, or of digits for states
    wiring: str = "plus"
    goal: str = "lit"  # or "dark"; the solver also has "same" for all alike, or a digit for each window
    wires: tuple[int, ...] = ()  # for the custom wiring only
    states = 2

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

    @cached_property
    def circuit(self) -> Circuit:
        marks = "".join(self.rows).replace(WALL, "")
        return Circuit(
            lights=marks.encode().translate(_STATES),
            switches=GridSwitches(self.places, self.height, self.width, self.wiring, self.wires),
            goal=goal_states(self.goal, len(marks)),
            states=self.states,
            jammed=frozenset([cell for cell, mark in enumerate(marks) if mark in (JAMMED_DARK, JAMMED_LIT)]),
            lines=self.places if not self.wires and WIRINGS[self.wiring].lines else (),
        )


@dataclass(frozen=True)
class Plan(Layout):
    """A layout in MARKS that is small enough for its sets of windows to be held as bits."""

    @property
    def everything(self) -> int:
        return (1 << self.windows) - 1

    @cached_property
    def lit(self) -> int:
        return gf2.from_states(self.circuit.lights)

    @cached_property
    def jammed(self) -> int:
        return gf2.mask(self.circuit.jammed)

    @cached_property
    def pressable(self) -> int:
        return self.everything ^ self.jammed

    @cached_property
    def wrong(self) -> int:
        """The windows that have to change."""
        return self.everything ^ self.lit if self.goal == "lit" else self.lit

    @cached_property
    def reach(self) -> tuple[int, ...]:
        """For each switch, the windows that it flips."""
        return effects_of(self.circuit.switches)

    @cached_property
    def reachers(self) -> tuple[int, ...]:
        """For each window, the switches that flip it, jammed or not."""
        if self.wiring != CUSTOM:
            return self.reach  # every named wiring is symmetric
        reachers = [0] * self.windows
        for switch, reach in enumerate(self.reach):
            for window in gf2.bits(reach):
                reachers[window] |= 1 << switch
        return tuple(reachers)

    @cached_property
    def system(self) -> gf2.System:
        return system_of(self.reach, self.pressable)

    @property
    def rule(self) -> str:
        if self.wiring == CUSTOM:
            return _("Pressing a window flips others, and each is wired in its own way.")
        return _(WIRINGS[self.wiring].rule)

    def check_size(self, line: int | None = None) -> None:
        if not self.windows:
            raise PlanError(_("the board has no windows, only wall"), line)
        if self.windows > MAX_WINDOWS:
            cause = ngettext(
                "the board has %(count)s window; the most is %(most)s",
                "the board has %(count)s windows; the most is %(most)s",
                self.windows,
            )
            raise PlanError(cause % {"count": self.windows, "most": MAX_WINDOWS}, line)

    def painted(self, marks: dict[Place, str]) -> "Plan":
        rows = [list(row) for row in self.rows]
        for (row, column), mark in marks.items():
            rows[row][column] = mark
        return replace(self, rows=tuple(map("".join, rows)))

    def flipped(self, windows: int) -> "Plan":
        places = (self.places[window] for window in gf2.bits(windows))
        return self.painted({(r, c): FLIPPED[self.rows[r][c]] for r, c in places})

    def pressed(self, switches: int) -> "Plan":
        return self.flipped(gf2.combine(self.reach, switches))

    def with_jammed(self, switches: int) -> "Plan":
        """The same lights, with exactly these switches jammed."""
        marks = {}
        for window, place in enumerate(self.places):
            dark, lit = (JAMMED_DARK, JAMMED_LIT) if (switches >> window) & 1 else (DARK, LIT)
            marks[place] = lit if (self.lit >> window) & 1 else dark
        return self.painted(marks)

    def window_name(self, window: int) -> str:
        return self.place_name(self.places[window])

    def place_name(self, place: Place) -> str:
        """Floors count from the ground, as in a real building."""
        row, column = place
        return _("floor %(floor)s, window %(window)s") % {"floor": self.height - row, "window": column + 1}


# Each window's row, column and reach, and then the windows that are wrong.
Orientation = tuple[tuple[tuple[int, int, int], ...], int]


def canonical_form(plan: Plan) -> Orientation:
    """A value that is equal for the same puzzle turned, mirrored, padded with wall or with light and dark swapped."""
    return min(_orientations(plan))


def gives_away(plan: Plan, daily: Plan) -> bool:
    """Whether the plan is that daily, however turned, at its start or up to two presses into it.

    Further in, it would be declining the plans of everybody else who happens to bring that shape.
    """
    if plan.windows != daily.windows or not plan.wrong:
        return False
    daily_windows, start = next(_orientations(daily))
    presses = {0, *(reach for _row, _column, reach in daily_windows)}
    return any(
        windows == daily_windows and any(start ^ first ^ wrong in presses for first in presses)
        for windows, wrong in _orientations(plan)
    )


def _orientations(plan: Plan) -> Iterator[Orientation]:
    for turned, down, right in product((False, True), (1, -1), (1, -1)):
        places = [(c * down, r * right) if turned else (r * down, c * right) for r, c in plan.places]
        top, left = min(r for r, c in places), min(c for r, c in places)
        order = sorted(range(plan.windows), key=places.__getitem__)
        moved = [1 << order.index(window) for window in range(plan.windows)]
        reach = [gf2.combine(moved, each) if (plan.pressable >> n) & 1 else 0 for n, each in enumerate(plan.reach)]
        windows = tuple((places[window][0] - top, places[window][1] - left, reach[window]) for window in order)
        yield windows, gf2.combine(moved, plan.wrong)
