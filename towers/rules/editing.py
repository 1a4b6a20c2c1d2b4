"""Changing a plan: painting it, resizing it, and making an unsolvable one solvable."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core import gf2
from core.translation import gettext as _
from core.translation import ngettext
from towers.rules.plan import CUSTOM, DARK, FLIPPED, JAMMED_DARK, JAMMED_LIT, LIT, MARKS, WALL, Plan
from towers.rules.wiring import WIRINGS, Place

PRESS = "press"
# What each brush makes of each cell. Painting a cell twice takes the stroke back.
BRUSHES = {
    "lit": {**FLIPPED, WALL: LIT},
    "dark": dict.fromkeys(MARKS, DARK),
    PRESS: {**FLIPPED, WALL: WALL},  # and that to every cell in the switch's reach
    "jammed": {DARK: JAMMED_DARK, LIT: JAMMED_LIT, JAMMED_DARK: DARK, JAMMED_LIT: LIT, WALL: JAMMED_DARK},
    "wall": {**dict.fromkeys(MARKS, WALL), WALL: DARK},
}


def step_at(place: Place) -> str:
    """How an address names a place to paint, as in "0-3"."""
    return f"{place[0]}-{place[1]}"


def place_in(step: str) -> Place | None:
    found = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})", step)
    return (int(found[1]), int(found[2])) if found else None


def brushes_for(plan: Plan) -> list[str]:
    # A Flip game lists its wires by cell, so its shape cannot change.
    return [brush for brush in BRUSHES if plan.wiring != CUSTOM or brush in ("lit", "dark", PRESS)]


def painted(plan: Plan, brush: str, steps: list[str]) -> tuple[Plan, str]:
    """Returns the plan and brush after the steps. Each is a place to paint, or the name of the next brush."""
    marks = {(r, c): mark for r, row in enumerate(plan.rows) for c, mark in enumerate(row)}
    brushes = brushes_for(plan)
    brush = brush if brush in brushes else "lit"
    for step in steps:
        place = place_in(step)
        if step in brushes:
            brush = step
        elif place in marks and brush != PRESS:
            marks[place] = BRUSHES[brush][marks[place]]
        elif place in marks and marks[place] in (DARK, LIT):
            for end in places_reached(plan, place):
                marks[end] = BRUSHES[PRESS][marks[end]]
    return plan.painted(marks), brush


def places_reached(plan: Plan, place: Place) -> list[Place]:
    """Walls are among them, because the next stroke may turn one into a window."""
    if plan.wiring == CUSTOM:
        return [plan.places[window] for window in gf2.bits(plan.wires[plan.places.index(place)])]
    return WIRINGS[plan.wiring].reach(place, plan.height, plan.width)


def resized(plan: Plan, height: int, width: int) -> Plan:
    """Crops or pads the plan with dark windows, keeping its top left corner."""
    rows = [row[:width].ljust(width, DARK) for row in plan.rows[:height]]
    return replace(plan, rows=(*rows, *[DARK * width] * (height - len(rows))))


def repairs(plan: Plan) -> Iterator[tuple[str, Plan]]:
    """Each change in words, with the solvable plan that it gives. There is always at least one."""
    single = False
    for words, changed in _single_changes(plan):
        if changed.system.solve(changed.wrong) is not None:
            single = True
            yield words, changed
    if not single:
        stuck = plan.system.reduce(plan.wrong)[1]
        words = ngettext(
            "Flip the %(count)s window that elimination leaves wrong",
            "Flip the %(count)s windows that elimination leaves wrong",
            stuck.bit_count(),
        )
        yield words % {"count": stuck.bit_count()}, plan.flipped(stuck)


def _single_changes(plan: Plan) -> Iterator[tuple[str, Plan]]:
    for switch in gf2.bits(plan.jammed):
        words = _("Free the switch of %(window)s") % {"window": plan.window_name(switch)}
        yield words, plan.with_jammed(plan.jammed ^ (1 << switch))
    # A flip that leaves nothing to play comes last.
    for window in sorted(range(plan.windows), key=lambda window: plan.wrong == 1 << window):
        words = _("Make %(window)s dark") if (plan.lit >> window) & 1 else _("Make %(window)s lit")
        yield words % {"window": plan.window_name(window)}, plan.flipped(1 << window)
