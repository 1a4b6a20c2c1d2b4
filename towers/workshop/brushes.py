"""What a stroke does to a plan."""

import json
from itertools import product

from core import gf2
from towers.diagram import KINDS
from towers.puzzle.plan import CUSTOM, DARK, FLIPPED, JAMMED_DARK, JAMMED_LIT, LIT, WALL, Plan
from towers.puzzle.wiring import WIRINGS, Place
from towers.squares import place_in, step_at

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
