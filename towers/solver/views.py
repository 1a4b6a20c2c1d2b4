"""The address holds the board, its rules and the step of its answer, so nothing is stored and Back undoes."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from core.guards.exceptions import RefusedError
from core.guards.origin import allow_own_scripts, require_same_origin
from core.play.run import split_steps
from towers.diagram import latest_place
from towers.problems.problem import Problem
from towers.rules.formats import encode, own_name, read_plan
from towers.rules.plan import PlanError
from towers.solver.board_setup import MAX_MARK, BoardSetup
from towers.solver.forms import PasteForm, SetupForm
from towers.solver.pasting import FREE_LINES, FREE_TEXT, choices_in
from towers.solver.pictures import Walkthrough, editor_squares, state_names
from towers.solver.steps import apply_steps
from towers.solver.verdict import judge_problem


@allow_own_scripts
@require_same_origin
def solver(request: HttpRequest) -> HttpResponse:
    steps = split_steps(request.GET.get("paint", ""))
    setup, problem = _setup_in(request, steps)
    if request.method == "POST":
        return _pasted(request, setup)
    verdict, plan = judge_problem(request, problem), problem.as_plan()
    context = {
        "setup": setup,
        "problem": problem,
        "start": setup.changed().address,
        "state_names": " ".join(state_names(problem)),
        "editor": editor_squares(problem, latest_place(steps, problem.height, problem.width)),
        "settings": SetupForm.showing(setup),
        "verdict": verdict,
        "walkthrough": Walkthrough(problem, verdict, setup.step),
        "code": plan and encode(plan),
        "own_name": plan and own_name(plan),
        "paste": PasteForm(),
        "paste_rules": setup.rules_for_a_paste,
    }
    response = render(request, "towers/solver/page.html", context)
    return verdict.refusal.apply_to(response) if verdict.refusal else response


def _setup_in(request: HttpRequest, steps: list[str]) -> tuple[BoardSetup, Problem]:
    form = SetupForm(request.GET)
    if not form.is_valid():
        raise Http404(f"That board cannot be opened: {form.fault}.")
    setup = apply_steps(form.to_setup(), steps)
    try:
        return setup, setup.problem
    except PlanError as error:
        raise Http404(f"That board cannot be opened: {error}.") from None


def _pasted(request: HttpRequest, current: BoardSetup) -> HttpResponse:
    """Redirects to the board if the text leaves no doubt. Otherwise it shows a choice, or what is wrong."""
    form = PasteForm(request.POST)
    context: dict[str, Any] = {"paste": form, "start": current.address, "paste_rules": current.rules_for_a_paste}
    refusal = None
    if form.is_valid():
        text, on = form.cleaned_data["text"], request.POST.get("on", "")[:MAX_MARK]
        try:
            context["choices"] = choices = choices_in(request, text, on, current.rules_for_a_paste)
            if len(choices) == 1:
                return redirect(choices[0].address)
        except PlanError as error:
            form.add_error("text", f"That cannot be read: {error}.")
            with suppress(PlanError):
                context["code"] = encode(read_plan(text))
        except RefusedError as error:
            refusal = error
            advice = f"Or paste a part of it now, up to {FREE_TEXT:,} characters on {FREE_LINES} lines."
            form.add_error("text", f"{error.reason} {advice}")
    response = render(request, "towers/solver/pasted.html", context)
    return refusal.apply_to(response) if refusal else response
