"""Drawing a puzzle's lights: a table for a grid, and a picture of any other shape.

Each drawing is rendered by itself. Deep inside the page's templates, its loop would run where CPython's stack crosses
from one block of memory to the next, which is mapped and freed at every call. That doubled the time for 40×40.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from towers.diagram import PITCH, square, table
from towers.rules.editing import step_at
from towers.solver import sheets
from towers.solver.base_setup import Setup
from towers.solver.list_setup import ListSetup
from towers.solver.shapes import Shape, Spot

Piece = dict[str, Any]

# A template is slow to learn that a key is missing, and to print a number, for which it asks the locale.
_UNMARKED: Piece = {"is_next": False, "presses": "", "weight": ""}
_WIDEST_TO_FIT = 8.5 * PITCH  # on a phone. A wider picture scrolls, or its numbers could not be read.


def editor(setup: Setup, marks: str, prefix: str, latest: str, label: str) -> str:
    """Lights to tap. With no script the page opens on that of the `latest` step, so a tap keeps its place."""
    pieces, names, hole = [], setup.wording.states, _("hole")
    for light, (place, mark) in enumerate(zip(setup.places, marks, strict=True)):
        step = prefix + step_at(place)
        name = setup.wording.light(light) if isinstance(setup, ListSetup) else setup.wording.cell(place)
        if mark != sheets.HOLE:
            pieces.append(square(step, mark, f"{name}: {names[int(mark)]}", latest, digit=names[int(mark)]))
        else:  # a hole has no goal to tap
            pieces.append(square("" if prefix else step, "wall", f"{name}: {hole}", latest))
    return _draw(setup, pieces, [], label, editable=True)


def goal_editor(setup: Setup, latest: str) -> str:
    wanted = sheets.read(setup.wanted, setup.places, setup.states)
    marks = "".join(mark if mark == sheets.HOLE else goal for mark, goal in zip(setup.marks, wanted, strict=True))
    return editor(setup, marks, "g", latest, _("Tap to set the goal"))


def picture(setup: Setup, label: str, presses: Sequence[int] = (), step: int = 0, weights: bytes = b"") -> str:
    """The lights after `step` presses, with the presses that are left and each light's weight in a proof."""
    names, left = setup.wording.states, Counter(presses[step:])
    # At the end the picture stays on the last press.
    next_switch = presses[min(step, len(presses) - 1)] if presses else None
    to_press = _("to press")
    ringed = _("%(state)s, ringed") if setup.states == 2 else _("%(state)s, ringed with %(weight)s")

    def switch(number: int, name: str) -> Piece:
        piece = {"switch": str(number), "is_next": number == next_switch, "presses": "", "label": name}
        if left[number]:
            piece |= {"presses": str(left[number]), "label": f"{name}, {to_press}"}
        return piece

    lights, switches = [], []
    for cell, state in enumerate(setup.problem.circuit.after(presses[:step])):
        light = _UNMARKED | {"cell": str(cell), "kind": str(state), "digit": names[state], "label": names[state]}
        if weights and weights[cell]:
            light |= {"weight": str(weights[cell]), "label": ringed % {"state": names[state], "weight": weights[cell]}}
        if isinstance(setup, ListSetup):
            light["label"] = f"{setup.wording.light(cell)}: {light['label']}"
        lights.append(light)
    if presses and isinstance(setup, ListSetup) and setup.shape.switch_spots:
        switches = [switch(n, setup.wording.switch(n)) | {"name": name} for n, name in enumerate(_short_names(setup))]
    elif presses:  # each light is its own switch
        lights = [light | switch(cell, light["label"]) for cell, light in enumerate(lights)]
    by_place = dict(zip(setup.light_places, lights, strict=True))
    pieces = [by_place.get(place, {}) for place in setup.places]
    return _draw(setup, pieces, switches, label, editable=False)


def _short_names(setup: ListSetup) -> list[str]:
    """What fits on each switch that is drawn: the start of its name if that tells them apart, or else its number."""
    names = [setup.problem.name(number) for number in range(len(setup.shape.switch_spots))]
    starts = [name.removeprefix("row ").removeprefix("column ")[:2] for name in names]
    return starts if len(set(starts)) == len(names) else [str(number + 1) for number in range(len(names))]


def wire_table(setup: ListSetup, latest: str) -> str:
    wording, amounts, squares = setup.wording, wire_names(setup), []
    words = pgettext("a table of wires", "%(switch)s changes %(light)s")
    for switch in range(len(setup.shape.switches)):
        for light, digit in enumerate(setup.digits_of(switch)):
            wire = words % {"switch": wording.switch(switch), "light": wording.light(light)}
            label = f"{wire}: {amounts[int(digit)]}"
            squares.append(square(f"w{step_at((switch, light))}", digit, label, latest, digit=digit))
    wires = table(squares, wording.switch_labels, shows_digits=setup.states > 2) | {"columns": wording.light_labels}
    return render_to_string("towers/solver/editor.html", {"squares": wires, "label": _("What each switch changes")})


def wire_names(setup: Setup) -> list[str]:
    return [_("no"), _("yes")] if setup.states == 2 else [str(times) for times in range(setup.states)]


def _draw(setup: Setup, lights: list[Piece], switches: list[Piece], label: str, editable: bool) -> str:
    context = {"label": label, "editable": editable, "setup": setup, "kind": setup.preset.name}
    if isinstance(setup, ListSetup):
        return render_to_string("towers/solver/shape.html", context | _laid_out(setup.shape, lights, switches))
    squares = table(lights, range(1, setup.rows + 1), shows_digits=setup.states > 2)
    # A picture may scroll, and holds nothing else that a keyboard can reach.
    context |= {"squares": squares, "takes_focus": not editable}
    return render_to_string("towers/solver/editor.html" if editable else "towers/solver/picture.html", context)


def _laid_out(shape: Shape, lights: list[Piece], switches: list[Piece]) -> dict[str, Any]:
    groups = {
        "lights": list(map(_placed, shape.spots, lights)),
        "switches": list(map(_placed, shape.switch_spots, switches)),
        "captions": [_placed(spot, {"text": text}) for spot, text in shape.captions],
    }
    xs, ys = zip(*(piece["point"] for group in groups.values() for piece in group), strict=True)
    margin = PITCH // 2 + 2
    width, height = max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
    scale = 0.8 if width > _WIDEST_TO_FIT else 1.3
    return groups | {
        "view": f"{min(xs) - margin} {min(ys) - margin} {width} {height}",
        "width": round(width * scale),
        "height": round(height * scale),
        "is_wide": width > _WIDEST_TO_FIT,
        "is_snug": 6 * PITCH < width <= _WIDEST_TO_FIT,
        "is_tall": height > 12 * PITCH,
    }


def _placed(spot: Spot, piece: Piece) -> Piece:
    x, y = round(spot[0] * PITCH), round(spot[1] * PITCH)
    return piece | {"point": (x, y), "at": f"{x} {y}"}
