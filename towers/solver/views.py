"""The address holds the board, its rules and the step of its answer, so nothing is stored and Back undoes."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst

from core import gf2
from core.guards.exceptions import RefusedError
from core.guards.origin import allow_own_scripts, require_same_origin
from core.play.run import split_steps
from core.text import counted_presses, join_with_and
from towers.diagram import editor_table, table
from towers.game import TOWERS
from towers.rules.formats import encode, own_name, read_plan
from towers.rules.plan import GOALS, PlanError
from towers.rules.wiring import Place
from towers.solver.answer import Answer, find_answer, find_proof
from towers.solver.board_setup import MAX_MARK, MAX_SIDE, BoardSetup
from towers.solver.forms import FREE_LINES, FREE_TEXT, PasteForm, SetupForm, choices_in, read_setup
from towers.solver.problem import GOAL_NAMES, Problem
from towers.solving import with_limits

# Past either of these, solving a problem's equations is costly before any search begins.
FREE_EQUATIONS = 3200
FREE_WIRES = 30_000
_HOW_OFTEN = {1: "", 2: " (twice)", 3: " (3 times)", 4: " (4 times)", 5: " (5 times)"}


@allow_own_scripts
@require_same_origin
def solver(request: HttpRequest) -> HttpResponse:
    try:
        setup = read_setup(request.GET)
        problem = setup.problem
    except PlanError as error:
        raise Http404(f"That board cannot be opened: {error}.") from None
    if request.method == "POST":
        return _pasted(request, setup)
    refusal = None
    try:
        verdict = _verdict(problem, _answer_with_limits(request, problem), setup.step)
    except PlanError as error:
        verdict = {"verdict": "declined", "reason": f"{capfirst(error.cause)}."}
    except RefusedError as error:
        verdict, refusal = {"verdict": "declined", "reason": error.reason}, error
    plan, names = problem.as_plan(), _state_names(problem)
    squares = {
        place: (str(state), f"{_place_name(place)}: {names[state]}")
        for place, state in zip(problem.places, problem.circuit.lights, strict=True)
    }
    steps = split_steps(request.GET.get("paint", ""))
    context = {
        "setup": setup,
        "problem": problem,
        "start": _address(setup.changed()),
        "state_names": " ".join(names),
        "editor": editor_table(squares, range(1, problem.height + 1), steps, shows_digits=problem.states > 2),
        "settings": SetupForm.showing(setup),
        "code": plan and encode(plan),
        "own_name": plan and own_name(plan),
        "paste": PasteForm(),
        "paste_rules": _paste_rules(setup),
    }
    response = render(request, "towers/solver/page.html", context | verdict)
    return refusal.apply_to(response) if refusal and refusal.retry_after else response


def _pasted(request: HttpRequest, setup: BoardSetup) -> HttpResponse:
    """Redirects to the board if the text leaves no doubt. Otherwise it shows a choice, or what is wrong."""
    form = PasteForm(request.POST)
    context: dict[str, Any] = {"paste": form, "start": _address(setup), "paste_rules": _paste_rules(setup)}
    refusal = None
    if form.is_valid():
        text, on = form.cleaned_data["text"], request.POST.get("on", "")[:MAX_MARK]
        try:
            choices = choices_in(request, text, on, setup.paste_settings)
            if choices[0].on:
                context["readings"] = choices
            elif len(choices) == 1:
                return redirect(_address(BoardSetup.of(choices[0].parsed)))
            else:
                context["boards"] = [(choice, _address(BoardSetup.of(choice.parsed))) for choice in choices]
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


def _address(setup: BoardSetup) -> str:
    return reverse("towers:solver", query=setup.fields)


def _paste_rules(setup: BoardSetup) -> str:
    settings = setup.paste_settings
    return f"{settings['states']} states, {settings['wiring']} wiring and {GOAL_NAMES[settings['goal']]} wanted"


def _answer_with_limits(request: HttpRequest, problem: Problem) -> Answer:
    """Raises PlanError and RefusedError."""
    problem.check(side=MAX_SIDE)
    for goal in GOALS if problem.goal == "same" else [problem.goal]:
        if plan := replace(problem, goal=goal).as_plan():
            TOWERS.check_not_todays(plan)
    return with_limits(request, problem, _answer_cheaply, lambda each: find_answer(each.circuit))


def _answer_cheaply(problem: Problem) -> Answer:
    equations, wires = problem.windows * len(problem.circuit.targets), sum(map(int.bit_count, problem.wires))
    if equations <= FREE_EQUATIONS and wires <= FREE_WIRES:
        answer = find_answer(problem.circuit, gf2.FREE_STEPS)
        if answer.proved:
            return answer
    raise gf2.TooCostlyError


def _verdict(problem: Problem, answer: Answer, step: int) -> dict[str, Any]:
    """What the page shows of the answer after `step` of its presses."""
    if answer.presses is None:
        proof = find_proof(problem.circuit)
        picture = _picture(problem, [], 0, proof.weights)
        return {"verdict": "unsolvable", "answer": answer, "proof": proof, "picture": picture}
    presses, step = answer.presses, min(step, len(answer.presses))
    places = [problem.places[cell] for cell in presses]
    instructions = [f"{n} of {len(places)}: press {_place_name(place)}" for n, place in enumerate(places, 1)]
    instructions.append("That was the last press. Done!")
    for_script = {
        "start": list(problem.circuit.lights),
        "presses": presses,
        "reach": {cell: problem.circuit.switches[cell] for cell in dict.fromkeys(presses)},
        "instructions": instructions,
    }
    return {
        "verdict": ("solvable" if answer.proved else "unproved") if presses else "solved",
        "answer": answer,
        "length": counted_presses(len(presses)),
        "picture": _picture(problem, presses, step, bytes(problem.windows)),
        "step": step,
        "is_over": step == len(presses),
        "instruction": instructions[step],
        "by_row": _by_row(places),
        "for_script": json.dumps(for_script, separators=(",", ":")),
    }


def _picture(problem: Problem, presses: list[int], step: int, weights: bytes) -> dict[str, Any]:
    """The lights after `step` presses, each with the presses that it still needs and its weight in a proof."""
    names, left, squares = _state_names(problem), Counter(presses[step:]), []
    # At the end the picture stays on the last press.
    next_cell = presses[min(step, len(presses) - 1)] if presses else 0
    for cell, (state, weight) in enumerate(zip(problem.circuit.after(presses[:step]), weights, strict=True)):
        label = names[state]
        if left[cell]:
            label += ", to press"
        if weight:
            label += ", ringed" if problem.states == 2 else f", ringed with {weight}"
        square = {"cell": str(cell), "state": str(state), "label": label, "presses": left[cell], "weight": weight}
        squares.append(square | {"is_next": cell == next_cell})
    return table(squares, range(1, problem.height + 1), shows_digits=problem.states > 2)


def _by_row(places: list[Place]) -> list[tuple[int, str]]:
    """Each row with a press in it, and the columns in words."""
    times, rows = Counter(places), []
    for row, in_row in groupby(times, key=lambda place: place[0]):
        columns = [f"{c + 1}{_HOW_OFTEN[times[r, c]]}" for r, c in in_row]
        rows.append((row + 1, f"{'column' if len(columns) == 1 else 'columns'} {join_with_and(columns)}"))
    return rows


def _state_names(problem: Problem) -> list[str]:
    return ["off", "on"] if problem.states == 2 else [str(state) for state in range(problem.states)]


def _place_name(place: Place) -> str:
    return f"row {place[0] + 1}, column {place[1] + 1}"
