"""A tower that is dealt, and its markup: its windows as links, what each reaches, and the legend of its wiring."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.functional import lazy
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core import gf2
from core.picture import Box, Light, Stage, svg
from core.play.board import Cell, Drawing, cross, ring
from core.play.game import Deal
from core.text import join_with_and
from core.translation import translate_stored
from towers.rules.formats import encode
from towers.rules.plan import CUSTOM, Plan
from towers.rules.reasoning import grade
from towers.rules.tower import Tower
from towers.rules.wiring import WIRINGS
from towers.scene.building import tower_stage
from towers.scene.looks import NIGHT

stored = lazy(translate_stored, str)  # one deal serves every language


@dataclass(frozen=True, eq=False, kw_only=True)
class TowerDeal(Deal[Tower]):
    look: str
    story: StrOrPromise = ""
    lesson: StrOrPromise = ""  # shown above the board
    takes_marks: bool = False

    @cached_property
    def drawing(self) -> Drawing:
        stage, plan = self.stage, self.puzzle.plan
        outlines = [_outline(light.box) for light in stage.lights]
        cells = [_window(plan, number, light, outlines, self.takes_marks) for number, light in enumerate(stage.lights)]
        return Drawing.of(stage, cells)

    @property
    def grade(self) -> int | None:
        return grade(self.puzzle.plan)

    @property
    def story_is_tip(self) -> bool:
        """In a lesson on the usual wiring, the story takes the place of the rule."""
        return bool(self.lesson and self.story) and self.puzzle.plan.wiring == "plus"

    @property
    def stage(self) -> Stage:
        return tower_stage(self.puzzle.plan, self.look)

    @property
    def legend(self) -> SafeString:
        return _legend(self.puzzle.plan.wiring)

    @property
    def code(self) -> str:
        return encode(self.puzzle.plan)


def is_for_reasoning(plan: Plan) -> bool:
    """Jams are the givens of a logic tower. A small tower without any may have a grade just by chance."""
    return bool(plan.jammed and grade(plan))


def _window(plan: Plan, number: int, light: Light, outlines: list[str], takes_marks: bool) -> Cell:
    target = svg.frame(light.box, 'class="target"')
    dark, lit = _panes(light)
    reach = ""
    if not (plan.jammed >> number) & 1:
        target += _pip(light.box) + (_cross(light.box) if takes_marks else "")
        # Beside the link and not inside it, so that the link's box is its window alone.
        reach = f'<path class="reach" d="{"".join(outlines[cell] for cell in gf2.bits(plan.reach[number]))}"/>'
    wave = f' data-wave="{plan.height - plan.places[number][0]}"'
    labels = (_lazy_label(plan, number, False), _lazy_label(plan, number, True))
    return Cell(labels, (dark + target, lit + target), wave, reach, ring(light.box))


def _panes(light: Light) -> tuple[str, str]:
    classes = [' class="pane"' if shape.color == NIGHT else "" for shape in light.dark]
    return "".join(map(svg.element, light.dark, classes)), "".join(map(svg.element, light.lit, classes))


def _pip(box: Box) -> str:
    """The dot that a window shows while its switch is pressed."""
    inset, radius = box.width * 0.2, max(3.0, box.width * 0.09)
    return f'<circle class="pip" cx="{box.right - inset:.0f}" cy="{box.top + inset:.0f}" r="{radius:.1f}"/>'


def _cross(box: Box) -> str:
    inset = box.width * 0.24
    return cross(box.right - inset, box.top + inset, box.width * 0.19)


def _outline(box: Box) -> str:
    side = box.width - 3
    return f"M{box.left + 1.5:g} {box.top + 1.5:g}h{side:g}v{side:g}h-{side:g}z"


def _label(plan: Plan, window: int, is_lit: bool) -> str:
    label = _("%(window)s, lit.") if is_lit else _("%(window)s, dark.")
    return f"{label % {'window': capfirst(plan.window_name(window))}} {_reach_in_words(plan, window)}"


_lazy_label = lazy(_label, str)


def _reach_in_words(plan: Plan, switch: int) -> str:
    if (plan.jammed >> switch) & 1:
        return _("Its switch is jammed.")
    floors: dict[int, list[int]] = {}
    for row, column in (plan.places[window] for window in gf2.bits(plan.reach[switch])):
        floors.setdefault(plan.height - row, []).append(column + 1)
    on_floor = _("floor %(floor)s, %(windows)s")
    reached = "; ".join(on_floor % {"floor": floor, "windows": join_with_and(each)} for floor, each in floors.items())
    return _("Flips %(windows)s.") % {"windows": reached} if reached else _("Flips nothing.")


def _legend(wiring: str) -> SafeString:
    """A small board with one switch pressed."""
    if wiring == CUSTOM:
        return SafeString("")
    side = 3 if wiring in ("plus", "diagonal", "ring") else 5
    switch = WIRINGS[wiring].example_switch(side)
    reach = WIRINGS[wiring].reach(switch, side, side)
    classes = dict.fromkeys(reach, "on") | {switch: "own"}
    squares = "".join(
        f'<rect x="{c * 5}" y="{r * 5}" width="4" height="4" class="{classes.get((r, c), "off")}"/>'
        for r in range(side)
        for c in range(side)
    )
    extent = side * 5 - 1
    return SafeString(f'<svg class="legend" viewBox="0 0 {extent} {extent}" aria-hidden="true">{squares}</svg>')


def solution_dots(stage: Stage, cells: int) -> str:
    """A dot on each of these cells, to be drawn over a still picture."""
    return "".join(
        f'<circle class="dot" cx="{(left + right) / 2:g}" cy="{(top + bottom) / 2:g}" r="{(right - left) / 5:g}"/>'
        for left, top, right, bottom in (stage.lights[cell].box for cell in gf2.bits(cells))
    )
