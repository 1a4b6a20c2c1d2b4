"""What a stroke does to a plan."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from core import gf2
from core.text import counted
from towers.diagram import KINDS, place_in, step_at
from towers.rules.plan import CUSTOM, DARK, FLIPPED, JAMMED_DARK, JAMMED_LIT, LIT, WALL, Plan
from towers.rules.wiring import WIRINGS, Place

PRESS = "press"
# What each brush makes of each cell. Painting a cell twice takes the stroke back.
BRUSHES = {
    "lit": {**FLIPPED, WALL: LIT},
    "dark": dict.fromkeys((DARK, LIT, JAMMED_DARK, JAMMED_LIT, WALL), DARK),
    PRESS: {**FLIPPED, WALL: WALL},  # and that to every cell in the switch's reach
    "jammed": {DARK: JAMMED_DARK, LIT: JAMMED_LIT, JAMMED_DARK: DARK, JAMMED_LIT: LIT, WALL: JAMMED_DARK},
    "wall": {**dict.fromkeys((DARK, LIT, JAMMED_DARK, JAMMED_LIT), WALL), WALL: DARK},
}


def brushes_for(plan: Plan) -> list[str]:
    # A Flip game lists its wires by cell, so its shape cannot change.
    return [brush for brush in BRUSHES if plan.wiring != CUSTOM or brush in ("lit", "dark", PRESS)]


def painted(plan: Plan, brush: str, steps: list[str]) -> tuple[Plan, str]:
    """Returns the plan and brush after the steps. Each is a place to paint, as "0-3", or the name of a brush."""
    marks = {(r, c): mark for r, row in enumerate(plan.rows) for c, mark in enumerate(row)}
    for step in steps:
        place = place_in(step)
        if step in brushes_for(plan):
            brush = step
        elif place in marks and brush != PRESS:
            marks[place] = BRUSHES[brush][marks[place]]
        elif place in marks and marks[place] in (DARK, LIT):
            for end in _reach(plan, place):
                marks[end] = BRUSHES[PRESS][marks[end]]
    return plan.painted(marks), brush


def for_script(plan: Plan) -> str:
    effects = {brush: {KINDS[old]: KINDS[new] for old, new in changes.items()} for brush, changes in BRUSHES.items()}
    places = product(range(plan.height), range(plan.width))
    reach = {step_at(place): " ".join(map(step_at, _reach(plan, place))) for place in places}
    return json.dumps({"effects": effects, "reach": reach}, separators=(",", ":"))


def _reach(plan: Plan, place: Place) -> list[Place]:
    """Returns the places that a switch reaches, with walls, because the next stroke may turn one into a window."""
    if plan.wiring == CUSTOM:
        return [plan.places[window] for window in gf2.bits(plan.wires[plan.places.index(place)])]
    ends = WIRINGS[plan.wiring].reach(place, plan.height, plan.width)
    return sorted((r, c) for r, c in ends if 0 <= r < plan.height and 0 <= c < plan.width)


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
        yield f"Flip the {counted(stuck.bit_count(), 'window')} that elimination leaves wrong", plan.flipped(stuck)


def _single_changes(plan: Plan) -> Iterator[tuple[str, Plan]]:
    for switch in gf2.bits(plan.jammed):
        yield f"Free the switch of {plan.window_name(switch)}", plan.with_jammed(plan.jammed ^ (1 << switch))
    # A flip that leaves nothing to play comes last.
    for window in sorted(range(plan.windows), key=lambda window: plan.wrong == 1 << window):
        yield (
            f"Make {plan.window_name(window)} {'dark' if (plan.lit >> window) & 1 else 'lit'}",
            plan.flipped(1 << window),
        )
