"""The address holds the board, the brush and the latest strokes, so nothing is stored and Back undoes."""

import re
from itertools import product

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from core.accounts.visitor import SiteRequest, Visitor
from core.guards.origin import allow_own_scripts, require_same_origin
from core.play.run import split_steps
from towers.diagram import KINDS, Paintable, Squares, latest_place, step_at
from towers.packs.models import ID_PATTERN, Pack
from towers.rules import editing
from towers.rules.formats import decode, encode, own_name
from towers.rules.plan import DARK, Plan, PlanError
from towers.rules.wiring import Place
from towers.workshop.forms import PasteForm, ShapeForm
from towers.workshop.verdict import judge_plan

BLANK = Plan((DARK * 5,) * 5)


@allow_own_scripts
@require_same_origin
def workshop(request: SiteRequest) -> HttpResponse:
    query = request.GET
    plan = _plan_in(query.get("board", ""))
    brush = query["brush"] if query.get("brush") in editing.brushes_for(plan) else "lit"
    pack_id = query["pack"] if re.fullmatch(ID_PATTERN, query.get("pack", "")) else ""
    shape = ShapeForm(plan, query if "rows" in query else None)
    paste = PasteForm(plan, request.POST if request.method == "POST" else None)
    if paste.is_valid() or shape.is_valid():
        changed = paste.cleaned_data["text"] if paste.is_valid() else shape.applied()
        return redirect(_address(changed, brush, pack_id))
    steps, with_solution = split_steps(query.get("paint", "")), "solution" in query
    plan, brush = editing.painted(plan, brush, steps)
    verdict = judge_plan(request, plan, with_solution)
    context = {
        "plan": plan,
        "code": encode(plan),
        "own_name": own_name(plan),
        "brush": brush,
        "brushes": editing.brushes_for(plan),
        "for_script": editing.for_script(plan),
        "editor": _editor_squares(plan, latest_place(steps, plan.height, plan.width)),
        "verdict": verdict,
        "with_solution": with_solution,
        "address": _address(plan, brush, pack_id, with_solution),
        "other_view": _address(plan, brush, pack_id, not with_solution),
        "from_the_goal": _address(plan.flipped(plan.wrong), editing.PRESS, pack_id),
        "pack_id": pack_id,
        "packs": _own_packs(request.visitor, first=pack_id) if verdict.state == "solvable" else [],
        "shape": shape,
        "paste": paste if paste.is_bound else PasteForm(plan, None),
    }
    response = render(request, "towers/workshop.html", context)
    return verdict.refusal.apply_to(response) if verdict.refusal else response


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


def _editor_squares(plan: Plan, latest: Place) -> Squares:
    squares = []
    for place in product(range(plan.height), range(plan.width)):
        kind = KINDS[plan.rows[place[0]][place[1]]]
        squares.append(Paintable(step_at(place), kind, f"{plan.place_name(place)}: {kind}", place == latest))
    return Squares(squares, range(plan.height, 0, -1))


def _plan_in(code: str) -> Plan:
    try:
        return decode(code) if code else BLANK
    except PlanError as error:
        raise Http404(f"That board cannot be opened: {error}.") from None
