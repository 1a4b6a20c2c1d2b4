"""The workshop: paint or paste any tower, and see its solution or the proof that it has none.

The address holds the board, the brush and the latest strokes, so nothing is stored and Back undoes.
"""

import json
import re
from dataclasses import replace
from itertools import islice
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from core.accounts.visitor import SiteRequest, Visitor
from core.guards.exceptions import RefusedError
from core.guards.origin import allow_own_scripts, require_same_origin
from core.play.board import still
from core.play.run import split_steps
from core.text import NotTextError, normalize
from core.translation import thousands
from towers.deal import solution_dots
from towers.diagram import KIND_NAMES, KINDS, diagram, square, table
from towers.game import TOWERS
from towers.packs.models import ID_PATTERN, Pack
from towers.rules.editing import (
    BRUSHES,
    PRESS,
    brushes_for,
    painted,
    place_in,
    places_reached,
    repairs,
    resized,
    step_at,
)
from towers.rules.formats import decode, encode, own_name, read_plan, write_plan
from towers.rules.plan import CUSTOM, DARK, MAX_SIDE, Plan, PlanError
from towers.rules.shortest import TooCostlyError
from towers.rules.wiring import Place, wiring_choices
from towers.scene.building import tower_stage
from towers.scene.looks import look_for
from towers.solving import solve_with_limits

BLANK = Plan((DARK * 5,) * 5)
MAX_TEXT = 20_000  # many times the largest tower
_BRUSH_NAMES = {
    "lit": pgettext_lazy("a brush", "Lit"),
    "dark": pgettext_lazy("a brush", "Dark"),
    PRESS: pgettext_lazy("a brush", "Press"),
    "jammed": pgettext_lazy("a brush", "Jammed"),
    "wall": pgettext_lazy("a brush", "Wall"),
}


class ShapeForm(forms.Form):
    rows = forms.IntegerField(label=gettext_lazy("Rows"), min_value=1, max_value=MAX_SIDE)
    columns = forms.IntegerField(label=gettext_lazy("Columns"), min_value=1, max_value=MAX_SIDE)
    wiring = forms.ChoiceField(label=gettext_lazy("Wiring"), choices=wiring_choices)
    goal = forms.ChoiceField(
        label=gettext_lazy("Goal"), choices=[("lit", gettext_lazy("All lit")), ("dark", gettext_lazy("All dark"))]
    )

    def __init__(self, plan: Plan, data: QueryDict | None) -> None:
        shown = {"rows": plan.height, "columns": plan.width, "wiring": plan.wiring, "goal": plan.goal}
        super().__init__(data, initial=shown)
        self.plan = plan
        advice = _("Choose from 1 to %(most)s.") % {"most": MAX_SIDE}
        for side in ("rows", "columns"):
            self.fields[side].error_messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), advice)
        if plan.wiring == CUSTOM:
            choices = [(CUSTOM, _("As in the Flip game")), *wiring_choices()]
            self.fields["wiring"] = forms.ChoiceField(label=_("Wiring"), choices=choices)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        is_resized = (data.get("rows"), data.get("columns")) != (self.plan.height, self.plan.width)
        if data.get("wiring") == CUSTOM and is_resized:
            self.add_error("wiring", _("With this wiring the size cannot change."))
        return data

    def applied(self) -> Plan:
        data = self.cleaned_data
        wires = self.plan.wires if data["wiring"] == CUSTOM else ()
        rewired = replace(self.plan, wiring=data["wiring"], goal=data["goal"], wires=wires)
        return resized(rewired, data["rows"], data["columns"])


class BoardTextForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Board text, or a game ID from Simon Tatham’s Flip"),
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off", "translate": "no"}),
    )

    def __init__(self, plan: Plan, data: QueryDict | None) -> None:
        super().__init__(data, initial={"text": write_plan(plan)})
        self.plan = plan

    def clean_text(self) -> Plan:
        text = self.cleaned_data["text"]
        if len(text) > MAX_TEXT:
            raise forms.ValidationError(
                _("That is too long: the most is %(most)s characters.") % {"most": thousands(MAX_TEXT)}
            )
        try:
            return read_plan(normalize(text), self.plan.goal)
        except (PlanError, NotTextError) as error:
            raise forms.ValidationError(_("That cannot be read: %(cause)s.") % {"cause": error}) from None


@allow_own_scripts
@require_same_origin
def workshop(request: SiteRequest) -> HttpResponse:
    query = request.GET
    try:
        plan = decode(query["board"]) if query.get("board") else BLANK
    except PlanError as error:
        raise Http404(_("That board cannot be opened: %(cause)s.") % {"cause": error}) from None
    steps, with_solution = split_steps(query.get("paint", "")), "solution" in query
    plan, brush = painted(plan, query.get("brush", ""), steps)
    pack_id = query["pack"] if re.fullmatch(ID_PATTERN, query.get("pack", "")) else ""
    shape = ShapeForm(plan, query if "rows" in query else None)
    paste = BoardTextForm(plan, request.POST if request.method == "POST" else None)
    if paste.is_valid():
        return redirect(_address(paste.cleaned_data["text"], brush, pack_id))
    if shape.is_valid():
        return redirect(_address(shape.applied(), brush, pack_id))
    refusal = None
    try:
        verdict = _verdict(request, plan, with_solution)
    except RefusedError as error:
        verdict, refusal = {"state": "declined", "reason": error.reason}, error
    kinds = {(r, c): KINDS[mark] for r, row in enumerate(plan.rows) for c, mark in enumerate(row)}
    strokes = [place for place in map(place_in, steps) if place in kinds]
    latest = step_at(strokes[-1] if strokes else (0, 0))
    names = {kind: str(name) for kind, name in KIND_NAMES.items()}
    squares = [square(step_at(at), kind, f"{plan.place_name(at)}: {names[kind]}", latest) for at, kind in kinds.items()]
    context = {
        "plan": plan,
        "code": encode(plan),
        "own_name": own_name(plan),
        "brush": brush,
        "brushes": [(each, _BRUSH_NAMES[each]) for each in brushes_for(plan)],
        "for_script": _brushes_for_script(plan, list(kinds), names),
        "editor": table(squares, range(plan.height, 0, -1)),
        "verdict": verdict,
        "with_solution": with_solution,
        "address": _address(plan, brush, pack_id, with_solution),
        "other_view": _address(plan, brush, pack_id, not with_solution),
        "from_the_goal": _address(plan.flipped(plan.wrong), PRESS, pack_id),
        "pack_id": pack_id,
        "packs": _own_packs(request.visitor, first=pack_id) if verdict["state"] == "solvable" else [],
        "shape": shape,
        "paste": paste,
    }
    response = render(request, "towers/workshop.html", context)
    return refusal.apply_to(response) if refusal and refusal.retry_after else response


def _verdict(request: HttpRequest, plan: Plan, with_solution: bool) -> dict[str, Any]:
    """What the solver has to say about the plan. Raises RefusedError."""
    try:
        plan.check_size()
        TOWERS.check_not_todays(plan)
        shortest = solve_with_limits(request, plan)
    except PlanError as error:
        reason = _("This cannot be a tower: %(cause)s. Paint or resize it.")
        return {"state": "declined", "reason": reason % {"cause": error}}
    except TooCostlyError as error:
        reason = _("This board can be solved, but its par is out of reach: %(cause)s.")
        return {"state": "declined", "reason": reason % {"cause": error}}
    blank = plan.flipped(plan.lit)
    quiet = [
        diagram(blank, _("Quiet pattern %(number)s") % {"number": n}, each)
        for n, each in enumerate(plan.system.quiet_patterns, 1)
    ]
    if shortest is None:
        proof = plan.system.obstruction(plan.wrong) or 0
        return {
            "state": "unsolvable",
            "picture": diagram(plan, _("The proof"), proof, "proof"),
            "ringed": proof.bit_count(),
            "odd": (proof & plan.wrong).bit_count(),
            "repairs": [(words, encode(repaired)) for words, repaired in islice(repairs(plan), 6)],
            "quiet": quiet,
        }
    stage = tower_stage(plan, look_for(own_name(plan)))
    return {
        "state": "solvable" if plan.wrong else "solved",
        "picture": still(stage, plan.lit, solution_dots(stage, shortest.nearest() if with_solution else 0)),
        "par": shortest.length,
        "solutions": 1 << plan.system.nullity,
        "quiet": quiet,
    }


def _brushes_for_script(plan: Plan, places: list[Place], names: dict[str, str]) -> str:
    effects = {brush: {KINDS[old]: KINDS[new] for old, new in changes.items()} for brush, changes in BRUSHES.items()}
    reach = {step_at(place): " ".join(map(step_at, places_reached(plan, place))) for place in places}
    return json.dumps({"effects": effects, "reach": reach, "names": names}, separators=(",", ":"))


def _address(plan: Plan, brush: str, pack_id: str, with_solution: bool = False) -> str:
    """`pack_id` names the pack that the tower is being designed for, if there is one."""
    query = {"board": encode(plan), "brush": brush}
    if pack_id:
        query["pack"] = pack_id
    if with_solution:
        query["solution"] = "1"
    return reverse("towers:workshop", query=query)


def _own_packs(visitor: Visitor, first: str) -> list[Pack]:
    """Returns the pack whose id is `first`, if it is the visitor's, and then their others by the latest change."""
    if visitor.user is None:
        return []
    packs = Pack.objects.filter(author=visitor.user).with_sizes()
    return sorted(packs, key=lambda pack: pack.id != first)
