"""The address holds the puzzle, its rules and the step of its answer, so nothing is stored and Back undoes."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core.guards.exceptions import RefusedError
from core.guards.origin import allow_own_scripts, require_same_origin
from core.translation import thousands
from towers.rules.formats import encode, own_name, read_plan
from towers.rules.plan import PlanError
from towers.rules.wiring import wiring_label
from towers.solver import drawing
from towers.solver.base_setup import MAX_MARK, Setup
from towers.solver.forms import address_of, read_setup, settings_form
from towers.solver.list_setup import ListSetup
from towers.solver.pasting import FREE_LINES, FREE_TEXT, PasteForm, choices_in, notes_of, rules_for_text
from towers.solver.presets import PRESETS
from towers.solver.problem import PATTERN
from towers.solver.verdict import describe, solve_with_limits


@allow_own_scripts
@require_same_origin
def solver(request: HttpRequest, preset: str = "grid") -> HttpResponse:
    if preset not in PRESETS:
        raise Http404(_("The solver has no such page."))
    try:
        setup = read_setup(request.GET, PRESETS[preset])
        problem = setup.problem
    except PlanError as error:
        raise Http404(_("That board cannot be opened: %(cause)s.") % {"cause": error}) from None
    if request.method == "POST":
        return _pasted(request, setup)
    refusal = None
    try:
        verdict = describe(setup, solve_with_limits(request, problem))
    except PlanError as error:
        verdict = {"verdict": "declined", "reason": f"{capfirst(error.cause)}."}
    except RefusedError as error:
        verdict, refusal = {"verdict": "declined", "reason": error.reason}, error
    latest = request.GET.get("paint", "").rpartition(".")[2]
    context = {
        **_shared_context(setup),
        **_editors(setup, latest),
        "settings": settings_form(setup),
        "notes": notes_of(setup),
        "paste": PasteForm(),
    }
    if plan := setup.plan:
        context |= {"code": encode(plan), "own_name": own_name(plan)}
    response = render(request, "towers/solver/page.html", context | verdict)
    return refusal.apply_to(response) if refusal and refusal.retry_after else response


def _shared_context(setup: Setup) -> dict[str, Any]:
    rules = rules_for_text(setup)
    return {
        "setup": setup,
        "preset": setup.preset,
        "presets": PRESETS.values(),
        "start": address_of(setup.changed()),
        "paste_rules": {"wiring": wiring_label(rules["wiring"]), "goal": setup.wording.goals[rules["goal"]]},
    }


def _editors(setup: Setup, latest: str) -> dict[str, Any]:
    editors: dict[str, Any] = {"editor": drawing.editor(setup, setup.marks, "", latest, _("Tap to copy your lights"))}
    if setup.goal == PATTERN:
        editors["goal_editor"] = drawing.goal_editor(setup, latest)
    if not isinstance(setup, ListSetup):
        return editors
    editors["wire_names"] = drawing.wire_names(setup)
    editors["is_about_wires"] = latest.startswith(("watch", "made", "table", "unwire"))
    if setup.watched is not None:
        editors["watched"] = setup.wording.switches.verb.watch % {"switch": setup.wording.switch(setup.watched)}
        editors["before"] = drawing.picture(setup, _("Before"))
        editors["after"] = drawing.editor(setup, setup.marks_after(setup.watched), "a", latest, _("After"))
    elif setup.shows_table:
        editors["wire_table"] = drawing.wire_table(setup, latest)
    return editors


def _pasted(request: HttpRequest, setup: Setup) -> HttpResponse:
    """Redirects to the puzzle if the text leaves no doubt. Otherwise it shows a choice, or what is wrong."""
    form = PasteForm(request.POST)
    context, refusal = _shared_context(setup) | {"paste": form}, None
    if form.is_valid():
        text, on = form.cleaned_data["text"], request.POST.get("on", "")[:MAX_MARK]
        try:
            choices = choices_in(request, text, on, setup)
            numbered = {str(number): [choice] for number, choice in enumerate(choices, 1)}
            choices = numbered.get(request.POST.get("number", ""), choices)
            if choices[0].on:
                context["readings"] = choices
            elif len(choices) > 1:
                context["boards"] = choices
            elif address := choices[0].address:
                return redirect(address)
            else:
                unlinked = choices[0].setup
                context |= describe(unlinked, solve_with_limits(request, unlinked.problem), with_links=False)
                context |= {"unlinked": unlinked, "notes": notes_of(unlinked)}
        except PlanError as error:
            form.add_error("text", _("That cannot be read: %(cause)s.") % {"cause": error})
            with suppress(PlanError):
                context["workshop_code"] = encode(read_plan(text))
        except RefusedError as error:
            refusal = error
            advice = _("Or paste a part of it now, up to %(characters)s characters on %(lines)s lines.")
            advice %= {"characters": thousands(FREE_TEXT), "lines": FREE_LINES}
            form.add_error("text", f"{error.reason} {advice}")
    response = render(request, "towers/solver/pasted.html", context)
    return refusal.apply_to(response) if refusal else response
