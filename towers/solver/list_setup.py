"""A list of switches as the page has it: a preset's shape, and what the visitor has said that each switch changes."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

from core.text import shorten
from core.translation import gettext as _
from towers.rules.plan import PlanError
from towers.rules.wiring import Place
from towers.solver import sheets
from towers.solver.base_setup import MAX_PACKED, MAX_WIRES, Setup
from towers.solver.presets import LIST, Preset
from towers.solver.problem import MAX_LIGHTS, MAX_NAME, MAX_SWITCHES, SwitchList
from towers.solver.shapes import Shape
from towers.solver.wording import Wording

_SMALL_TABLE = 150  # cells. Where the shape has wires of its own, a larger one is drawn when asked for.
_LARGEST_TABLE = 1600


@dataclass(frozen=True)
class ListSetup(Setup):
    size: int = 0
    switches: int = 0
    # Between dots, each switch's digit for each light. One with no digits is wired as the shape has it.
    changes: str = ""
    names: str = ""  # a line for each switch, where a text gave any
    watch: int = 0  # the switch, counted from 1, whose press is being shown by the lights before and after
    table: int = 0  # 1 to draw a table that is not small

    @classmethod
    def of(cls, problem: SwitchList) -> Self:
        changes = ".".join(_digits(wires, problem.windows, problem.states) for wires in problem.switches)
        names = "\n".join(problem.names).rstrip("\n")
        size, switches = problem.windows, len(problem.switches)
        return cls(LIST, problem.lights, size=size, switches=switches, changes=changes, names=names)

    @staticmethod
    def unpack_changes(word: str) -> str:
        """Raises PlanError."""
        changes = sheets.unpack(word)
        rows = rf"[0-5]{{0,{MAX_LIGHTS}}}(\.[0-5]{{0,{MAX_LIGHTS}}}){{0,{MAX_SWITCHES - 1}}}"
        if not re.fullmatch(rows, changes) or _count_wires(changes) > MAX_WIRES:
            raise PlanError(_(sheets.BROKEN))
        return changes

    @property
    def query(self) -> dict[str, Any]:
        query = super().query
        return query | {name: sheets.pack(query[name]) for name in ("changes", "names") if name in query}

    @property
    def fits_an_address(self) -> bool:
        packed = len(sheets.pack(self.changes)) + len(sheets.pack(self.names))
        return packed <= MAX_PACKED and _count_wires(self.changes) <= MAX_WIRES

    @property
    def shape(self) -> Shape:
        return _shape(self.preset, *(getattr(self, name) for name in self.preset.sizes))

    @property
    def places(self) -> Collection[Place]:
        return self.shape.lights

    @cached_property
    def problem(self) -> SwitchList:
        rows = (self.digits_of(switch) for switch in range(len(self.shape.switches)))
        wires = (tuple(light for light, digit in enumerate(row) for _time in range(int(digit))) for row in rows)
        given = dict(enumerate(self.names.split("\n"))) if self.preset is LIST else {}
        names = (shorten(given.get(switch) or name, MAX_NAME) for switch, name in enumerate(self.shape.switches))
        return SwitchList(self.marks, tuple(wires), self.problem_goal, self.states, tuple(names))

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.parsed, self.preset, list(self.shape.lights.values()), self.is_rewired)

    @property
    def as_text(self) -> str:
        problem = self.problem
        goal = " ".join(problem.goal) if problem.goal.isdigit() else problem.goal
        lines = [f"states: {self.states}", f"lights: {' '.join(problem.lights)}", f"goal: {goal}"]
        for switch, wires in enumerate(problem.switches):
            lines.append(f"switch {problem.name(switch)}: {' '.join(str(light + 1) for light in wires)}")
        return "\n".join(lines)

    @property
    def can_show_table(self) -> bool:
        return len(self.places) * len(self.shape.switches) <= _LARGEST_TABLE

    @property
    def shows_table(self) -> bool:
        is_small = len(self.places) * len(self.shape.switches) <= _SMALL_TABLE
        return self.can_show_table and (is_small or bool(self.table) or self.is_rewired or not self.shape.is_wired)

    @cached_property
    def is_rewired(self) -> bool:
        """Whether the shape has wires of its own, and some are now others."""
        usual = (_digits(wires, len(self.places), self.states) for wires in self.shape.wires)
        return self.shape.is_wired and any(self.digits_of(switch) != each for switch, each in enumerate(usual))

    @property
    def idle_switches(self) -> int:
        return self.problem.switches.count(())

    @property
    def watched(self) -> int | None:
        return self.watch - 1 if 0 < self.watch <= len(self.shape.switches) else None

    def digits_of(self, switch: int) -> str:
        """How far the switch advances each light."""
        return sheets.read(self._row_of(switch), ((0, light) for light in range(len(self.places))), self.states)

    def _row_of(self, switch: int) -> str:
        """A shape's wires follow its size, so a change to them holds only at the size that it was made at."""
        rows, lights = self.changes.split("."), len(self.places)
        row = rows[switch] if switch < len(rows) else ""
        if len(row) == lights or (row and not self.shape.is_wired):
            return row
        return _digits(self.shape.wires[switch], lights, self.states)

    def marks_after(self, switch: int) -> str:
        pairs = zip(self.marks, self.digits_of(switch), strict=True)
        return "".join(str((int(mark) + int(digit)) % self.states) for mark, digit in pairs)

    def with_board(self, board: str) -> Self:
        """At the size that these rows of digits need. Raises PlanError."""
        sizes = self.preset.sizes_of(board)
        for name, found in sizes.items():
            size = self.preset.sizes[name]
            if not size.least <= found <= size.most:
                what = {"rows": _("rows"), "columns": _("columns")}.get(name, self.wording.lights.plural)
                cause = _("this page takes %(least)s to %(most)s %(what)s, and the text has %(found)s")
                raise PlanError(cause % {"least": size.least, "most": size.most, "what": what, "found": found})
        return self.changed(board=board, **sizes)

    def rewired(self, switch: int, light: int, times: int) -> Self:
        rows = self.changes.split(".")
        rows += [""] * (switch + 1 - len(rows))
        rows[switch] = sheets.write(self._row_of(switch), {(0, light): str(times % self.states)})
        return self.changed(changes=".".join(rows))

    def after(self, step: str) -> Self:
        if step == "unwire":
            return self.changed(changes="")
        # It names the switch, so that a double tap does not press the next one too.
        if self.watched is None or step != f"made:{self.watch}":
            return super().after(step)
        marks = zip(self.places, self.marks, self.marks_after(self.watched), strict=True)
        board = sheets.write(self.board, {place: new for place, old, new in marks if new != old})
        return self.changed(board=board, watch=(self.watch + 1) % (len(self.shape.switches) + 1))

    def tapped(self, prefix: str, place: Place) -> Self:
        """The prefix is "w" for a switch and a light in the table, and "a" for a light after the watched press."""
        if prefix == "w" and place[0] < len(self.shape.switches) and place[1] < len(self.places):
            switch, light = place
        elif prefix == "a" and self.watched is not None and place in self.places:
            switch, light = self.watched, list(self.places).index(place)
        else:
            return super().tapped(prefix, place)
        return self.rewired(switch, light, int(self.digits_of(switch)[light]) + 1)


@lru_cache(maxsize=16)  # every step of an address asks again
def _shape(preset: Preset, *sizes: int) -> Shape:
    assert preset.shape
    return preset.shape(*sizes)


def _digits(wires: Iterable[int], lights: int, states: int) -> str:
    times = Counter(wires)
    return "".join(str(times[light] % states) for light in range(lights))


def _count_wires(changes: str) -> int:
    return sum(changes.count(str(times)) * times for times in range(1, 6))
