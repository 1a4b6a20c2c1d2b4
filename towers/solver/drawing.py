"""What the templates need to draw a puzzle's lights: a table for a grid, and a picture of any other shape."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from core.translation import gettext as _
from core.translation import pgettext
from towers.diagram import PITCH, square, table
from towers.rules.editing import step_at
from towers.solver import sheets
from towers.solver.base_setup import Setup
from towers.solver.list_setup import ListSetup
from towers.solver.shapes import Spot

Piece = dict[str, Any]

# Given for every light, because a template is slow to learn that a key is missing.
_UNMARKED: Piece = {"is_next": False, "presses": 0, "weight": 0}
_WIDEST_TO_FIT = 8.5 * PITCH  # on a phone. A wider picture scrolls, or its numbers could not be read.


def editor(setup: Setup, marks: str, prefix: str, latest: str) -> dict[str, Any]:
    """Lights to tap. With no script the page opens on that of the `latest` step, so a tap keeps its place."""
    pieces, names, hole = [], setup.wording.states, _("hole")
    for light, (place, mark) in enumerate(zip(setup.places, marks, strict=True)):
        step = prefix + step_at(place)
        name = setup.wording.light(light) if isinstance(setup, ListSetup) else setup.wording.cell(place)
        if mark != sheets.HOLE:
            pieces.append(square(step, mark, f"{name}: {names[int(mark)]}", latest, digit=names[int(mark)]))
        else:  # a hole has no goal to tap
            pieces.append(square("" if prefix else step, "wall", f"{name}: {hole}", latest))
    return _drawing(setup, pieces, [])


def goal_editor(setup: Setup, latest: str) -> dict[str, Any]:
    wanted = sheets.read(setup.wanted, setup.places, setup.states)
    marks = "".join(mark if mark == sheets.HOLE else goal for mark, goal in zip(setup.marks, wanted, strict=True))
    return editor(setup, marks, "g", latest)


def picture(setup: Setup, presses: Sequence[int] = (), step: int = 0, weights: bytes = b"") -> dict[str, Any]:
    """The lights after `step` presses, with the presses that are left and each light's weight in a proof."""
    names, left = setup.wording.states, Counter(presses[step:])
    # At the end the picture stays on the last press.
    next_switch = presses[min(step, len(presses) - 1)] if presses else None
    to_press = _("to press")
    ringed = _("%(state)s, ringed") if setup.states == 2 else _("%(state)s, ringed with %(weight)s")

    def switch(number: int, label: str) -> Piece:
        label = f"{label}, {to_press}" if left[number] else label
        return {"switch": str(number), "presses": left[number], "is_next": number == next_switch, "label": label}

    lights: list[Piece] = []
    for cell, state in enumerate(setup.problem.circuit.after(presses[:step])):
        lights.append(_UNMARKED | {"cell": str(cell), "kind": str(state), "digit": names[state], "label": names[state]})
        if weights and weights[cell]:
            label = ringed % {"state": names[state], "weight": weights[cell]}
            lights[-1] |= {"weight": weights[cell], "label": label}
    switches = []
    if isinstance(setup, ListSetup):
        for number, light in enumerate(lights):
            light["label"] = f"{setup.wording.light(number)}: {light['label']}"
        for number, name in enumerate(_short_names(setup) if presses else []):
            switches.append(switch(number, setup.wording.switch(number)) | {"name": name})
    for number, light in enumerate(lights if presses and not switches else []):
        light |= switch(number, light["label"])
    by_place = dict(zip(setup.light_places, lights, strict=True))
    return _drawing(setup, [by_place.get(place, {}) for place in setup.places], switches)


def _short_names(setup: ListSetup) -> list[str]:
    """What fits on each switch that is drawn: the start of its name if that tells them apart, or else its number."""
    names = [setup.problem.name(number) for number in range(len(setup.shape.switch_spots))]
    starts = [name.removeprefix("row ").removeprefix("column ")[:2] for name in names]
    return starts if len(set(starts)) == len(names) else [str(number + 1) for number in range(len(names))]


def wire_table(setup: ListSetup, latest: str) -> dict[str, Any]:
    wording, amounts, squares = setup.wording, wire_names(setup), []
    words = pgettext("a table of wires", "%(switch)s changes %(light)s")
    for switch in range(len(setup.shape.switches)):
        for light, digit in enumerate(setup.digits_of(switch)):
            wire = words % {"switch": wording.switch(switch), "light": wording.light(light)}
            label = f"{wire}: {amounts[int(digit)]}"
            squares.append(square(f"w{step_at((switch, light))}", digit, label, latest, digit=digit))
    return table(squares, wording.switch_labels, shows_digits=setup.states > 2) | {"columns": wording.light_labels}


def wire_names(setup: Setup) -> list[str]:
    return [_("no"), _("yes")] if setup.states == 2 else [str(times) for times in range(setup.states)]


def _drawing(setup: Setup, lights: list[Piece], switches: list[Piece]) -> dict[str, Any]:
    if not isinstance(setup, ListSetup):
        return table(lights, range(1, setup.rows + 1), shows_digits=setup.states > 2)
    shape = setup.shape
    placed = [*zip(shape.spots, lights, strict=True), *zip(shape.switch_spots, switches, strict=False)]
    captions = [(spot, {"text": text}) for spot, text in shape.captions]
    xs, ys = zip(*(_point(spot) for spot, _piece in placed + captions), strict=True)
    margin = PITCH // 2 + 2
    width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    scale = 0.8 if width > _WIDEST_TO_FIT else 1.3

    def moved(pieces: Sequence[tuple[Spot, Piece]]) -> list[Piece]:
        return [piece | {"at": "{} {}".format(*_point(spot))} for spot, piece in pieces]

    return {
        "view": f"{min(xs) - margin} {min(ys) - margin} {width} {height}",
        "width": round(width * scale),
        "height": round(height * scale),
        "is_wide": width > _WIDEST_TO_FIT,
        "is_snug": 6 * PITCH < width <= _WIDEST_TO_FIT,
        "is_tall": height > 12 * PITCH,
        "lights": moved(placed[: len(lights)]),
        "switches": moved(placed[len(lights) :]),
        "captions": moved(captions),
    }


def _point(spot: Spot) -> tuple[int, int]:
    return round(spot[0] * PITCH), round(spot[1] * PITCH)
