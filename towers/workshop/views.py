"""The address holds the board, the brush and the last stroke, so nothing is stored and Back undoes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from core.guards.decorators import require_same_origin
from towers.diagram import diagram
from towers.puzzle.own_code import decode, encode, own_name
from towers.puzzle.plan import CUSTOM, DARK, JAMMED_DARK, JAMMED_LIT, LIT, WALL, Plan, PlanError
from towers.puzzle.plan_text import write_plan
from towers.workshop.forms import PasteForm, ShapeForm
from towers.workshop.verdict import judge_plan

BLANK = Plan((DARK * 5,) * 5)
# What each brush makes of each cell. Painting a cell twice takes the stroke back.
BRUSHES = {
    "lit": {DARK: LIT, LIT: DARK, JAMMED_DARK: JAMMED_LIT, JAMMED_LIT: JAMMED_DARK, WALL: LIT},
    "dark": dict.fromkeys((DARK, LIT, JAMMED_DARK, JAMMED_LIT, WALL), DARK),
    "jammed": {DARK: JAMMED_DARK, LIT: JAMMED_LIT, JAMMED_DARK: DARK, JAMMED_LIT: LIT, WALL: JAMMED_DARK},
    "wall": {**dict.fromkeys((DARK, LIT, JAMMED_DARK, JAMMED_LIT), WALL), WALL: DARK},
}


@require_same_origin
def workshop(request: HttpRequest) -> HttpResponse:
    query = request.GET
    plan = _plan_in(query.get("board", ""))
    # A Flip game lists its wires by cell, so its shape cannot change.
    brushes = [brush for brush in BRUSHES if plan.wiring != CUSTOM or brush in ("lit", "dark")]
    brush = query["brush"] if query.get("brush") in brushes else "lit"
    shape = ShapeForm(plan, query if "rows" in query else None)
    paste = PasteForm(request.POST if request.method == "POST" else None)
    if paste.is_valid() or shape.is_valid():
        changed = paste.cleaned_data["text"] if paste.is_valid() else shape.applied()
        return redirect(reverse("towers:workshop", query={"board": encode(changed), "brush": brush}))
    plan = _painted(plan, brush, query.get("paint", ""))
    code, verdict = encode(plan), judge_plan(request, plan)
    stroke = reverse("towers:workshop", query={"board": code, "brush": brush, "paint": ""})
    mark = "proof" if verdict.state == "unsolvable" else "press"
    context = {
        "plan": plan,
        "code": code,
        "own_name": own_name(plan),
        "brush": brush,
        "brushes": brushes,
        "verdict": verdict,
        "diagram": diagram(
            plan, "The board", verdict.marked, mark, lambda place: f"{stroke}{place[0]}-{place[1]}#easel"
        ),
        "shape": shape,
        "paste": paste if paste.is_bound else PasteForm(initial={"text": write_plan(plan)}),
    }
    response = render(request, "towers/workshop.html", context)
    return verdict.refusal.apply_to(response) if verdict.refusal else response


def _plan_in(code: str) -> Plan:
    try:
        return decode(code) if code else BLANK
    except PlanError as error:
        raise Http404(f"That board cannot be opened: {error}.") from None


def _painted(plan: Plan, brush: str, stroke: str) -> Plan:
    places = {f"{r}-{c}": (r, c) for r in range(plan.height) for c in range(plan.width)}
    if stroke not in places:
        return plan
    row, column = places[stroke]
    return plan.painted({(row, column): BRUSHES[brush][plan.rows[row][column]]})
