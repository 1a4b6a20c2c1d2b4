"""Solving a puzzle for the page, within a visitor's limits, and putting the answer into words."""

import json
from collections import Counter
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import gf2
from core.text import counted_presses, join_with_and
from towers.game import TOWERS
from towers.rules.shortest import FREE_STEPS, MAX_STEPS, TooCostlyError
from towers.rules.wiring import Place
from towers.solver import sheets
from towers.solver.answer import Answer, find_answer
from towers.solver.base_setup import MAX_WIRES, Setup
from towers.solver.drawing import picture
from towers.solver.forms import address_of
from towers.solver.list_setup import ListSetup
from towers.solver.presets import MAX_SIDE
from towers.solver.problem import PATTERN, Problem, SwitchList
from towers.solver.repairs import Proof, Repairs, find_proof, find_repairs
from towers.solver.wording import Wording
from towers.solving import with_limits

# Past either of these, solving a problem's equations is costly before any search begins.
FREE_EQUATIONS = 3200
FREE_TABLE = 10_000  # lights times switches, in a list
MOST_SUGGESTIONS = 8  # of each kind


class Outcome(NamedTuple):
    answer: Answer
    failure: tuple[Proof, Repairs] | None  # where there is no solution


def solve_with_limits(request: HttpRequest, problem: Problem | SwitchList) -> Outcome:
    """Raises PlanError and RefusedError."""
    if isinstance(problem, Problem):
        problem.check(side=MAX_SIDE)
        _check_not_todays(problem)
    return with_limits(request, problem, _solve_cheaply, _solve)


def _check_not_todays(problem: Problem) -> None:
    if plan := replace(problem, goal="dark").as_plan():
        for target in problem.circuit.targets:
            TOWERS.check_not_todays(plan.flipped(gf2.from_states(target)))


def _solve(problem: Problem | SwitchList, steps: int = MAX_STEPS) -> Outcome:
    answer = find_answer(problem.circuit, steps)
    if answer.presses is not None:
        return Outcome(answer, None)
    repairs = find_repairs(problem.circuit, with_wires=isinstance(problem, SwitchList))
    return Outcome(answer, (find_proof(problem.circuit), repairs))


def _solve_cheaply(problem: Problem | SwitchList) -> Outcome:
    if isinstance(problem, SwitchList):
        is_small = problem.windows * len(problem.switches) <= FREE_TABLE
    else:
        equations, wires = problem.windows * len(problem.circuit.targets), sum(map(int.bit_count, problem.wires))
        is_small = equations <= FREE_EQUATIONS and wires <= MAX_WIRES
    if is_small and (outcome := _solve(problem, FREE_STEPS)).answer.proved:
        return outcome
    raise TooCostlyError


def describe(setup: Setup, outcome: Outcome, with_links: bool = True) -> dict[str, Any]:
    """What the page shows of the answer, at the setup's step."""
    answer, problem, wording = outcome.answer, setup.problem, setup.wording
    if outcome.failure:
        proof, repairs = outcome.failure
        return {
            "verdict": "unsolvable",
            "answer": answer,
            "proof": proof,
            "picture": picture(setup, _("The proof"), weights=proof.weights),
            "is_unwired": isinstance(setup, ListSetup) and _is_being_wired(setup),
            **_suggestions(setup, repairs, with_links),
        }
    presses = answer.presses or []
    step, words = min(setup.step, len(presses)), wording.switches.verb.step
    instructions = [
        words % {"number": n, "total": len(presses), "switch": wording.switch(each)}
        for n, each in enumerate(presses, 1)
    ]
    instructions.append(_("That was the last press. Done!"))
    for_script = {
        "start": list(problem.circuit.lights),
        "presses": presses,
        "reach": {switch: problem.circuit.switches[switch] for switch in dict.fromkeys(presses)},
        "instructions": instructions,
    }
    label = _("The lights as they should now look") if presses else _("The board as it was read")
    verdict = "solvable" if answer.proved else "unproved"
    return {
        "verdict": verdict if presses else "solved",
        "answer": answer,
        "length": counted_presses(len(presses)),
        "picture": picture(setup, label, presses, step),
        "step": step,
        "is_over": step == len(presses),
        "instruction": instructions[step],
        "in_words": wording.presses(presses) if isinstance(problem, SwitchList) else "",
        "by_row": _by_row([problem.places[cell] for cell in presses], wording) if isinstance(problem, Problem) else [],
        "for_script": json.dumps(for_script, separators=(",", ":")),
    }


def _is_being_wired(setup: ListSetup) -> bool:
    return not any(setup.problem.switches) or (setup.watched is not None and setup.idle_switches > 0)


def _suggestions(setup: Setup, repairs: Repairs, with_links: bool) -> dict[str, Any]:
    """Each leads to the puzzle with that one change."""

    def suggest(words: str, changed: Setup) -> tuple[str, str]:
        return capfirst(words), address_of(changed) if with_links else ""

    wording, places = setup.wording, setup.light_places
    lights, wires, goals = [], [], []
    for light, state in repairs.lights[:MOST_SUGGESTIONS]:
        board = sheets.write(setup.board, {places[light]: str(state)})
        lights.append(suggest(wording.light_repair(light, state), setup.changed(board=board)))
    for wire in repairs.wires[:MOST_SUGGESTIONS]:
        assert isinstance(setup, ListSetup)
        wires.append(suggest(wording.wire_repair(*wire), setup.rewired(*wire)))
    for state in repairs.goals:
        if state == 0 or setup.states == 2:
            changed = setup.changed(goal="lit" if state else "dark")
        else:
            changed = setup.changed(goal=PATTERN, wanted=sheets.write("", dict.fromkeys(places, str(state))))
        goals.append(suggest(wording.all_in(state), changed))
    return {
        "wrong_lights": lights,
        "more_lights": len(repairs.lights) - len(lights),
        "wrong_wires": wires,
        "more_wires": len(repairs.wires) - len(wires),
        "other_goals": goals,
    }


def _by_row(places: list[Place], wording: Wording) -> list[tuple[int, str]]:
    """Each row with a press in it, and the columns in words."""
    times, rows = Counter(places), []
    for row, in_row in groupby(times, key=lambda place: place[0]):
        columns = [f"{c + 1} ({wording.how_often[times[r, c]]})" if times[r, c] > 1 else c + 1 for r, c in in_row]
        words = ngettext("column %(numbers)s", "columns %(numbers)s", len(columns))
        rows.append((row + 1, words % {"numbers": join_with_and(columns)}))
    return rows
