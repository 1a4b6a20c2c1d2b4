"""From a puzzle that was read out of pasted text to its setup, given the page that it was pasted on."""

from contextlib import suppress
from dataclasses import replace

from django.core import signing

from core.text import shorten
from towers.rules.plan import WALL
from towers.solver import sheets
from towers.solver.base_setup import MAX_MARK, Setup
from towers.solver.forms import MAX_NOTES, shown_mark
from towers.solver.grid_setup import GridSetup
from towers.solver.list_setup import ListSetup
from towers.solver.problem import PATTERN, ParsedProblem, Problem, SwitchList

_SALT = "towers.solver.notes"
_FROM_ONE = str.maketrans("12345", "01234")


def setup_for(parsed: ParsedProblem, page: Setup, is_one_line: bool) -> Setup:
    """Raises PlanError."""
    parsed = _counted_as_on(page, parsed)
    problem = parsed.problem
    notes = [f"“{parsed.name}” was read as its name."] if parsed.name else []
    setup: Setup
    if isinstance(problem, SwitchList):
        setup = ListSetup.of(problem)
    elif own := _as_lights_of(page, problem, is_one_line):
        setup = own
    else:
        setup = GridSetup.of(problem)
        if isinstance(page, ListSetup):
            notes.insert(0, f"It was read as a grid, because it does not fit the page “{page.preset.tab}”.")
    # Without rows and columns, a guess at the shape has no bearing.
    notes += parsed.notes if "rows" in setup.preset.sizes else parsed.remarks
    if parsed.on != shown_mark(parsed.on):
        notes.append(f"“{shorten(parsed.on)}” was read as on.")
    setup = replace(
        setup,
        states=problem.states,
        first=parsed.first,
        goal=problem.goal,
        on=parsed.on[:MAX_MARK],
        off=parsed.off[:MAX_MARK],
        source="flip" if parsed.is_flip else "text",
        notes=_sign(notes),
    )
    if problem.goal.isdigit():
        wanted = sheets.write("", dict(zip(setup.light_places, problem.goal, strict=True)))
        return replace(setup, goal=PATTERN, wanted=wanted)
    if page.goal == PATTERN and not parsed.names_goal and (setup.places, setup.states) == (page.places, page.states):
        return replace(setup, goal=PATTERN, wanted=page.wanted)
    return setup


def _counted_as_on(page: Setup, parsed: ParsedProblem) -> ParsedProblem:
    """A grid with neither a 0 nor the highest digit may count from either, so the page decides."""
    problem = parsed.problem
    if not (isinstance(problem, Problem) and page.first and not parsed.first and page.states == problem.states > 2):
        return parsed
    if "0" in "".join([*problem.rows, problem.goal]):
        return parsed
    rows = tuple(row.translate(_FROM_ONE) for row in problem.rows)
    return replace(parsed, first=1, problem=replace(problem, rows=rows, goal=problem.goal.translate(_FROM_ONE)))


def _as_lights_of(page: Setup, problem: Problem, is_one_line: bool) -> ListSetup | None:
    """A line of marks that is pasted under a circle gives its torches. People call that wiring a ring."""
    marks = "".join(problem.rows)
    if not isinstance(page, ListSetup) or WALL in marks or problem.wiring not in ("plus", "ring"):
        return None
    if "rows" in page.preset.sizes:
        return page.with_board(".".join(problem.rows))
    if not is_one_line and 1 not in (problem.height, problem.width):
        return None
    if len(marks) == len(page.places):
        return page.with_board(sheets.write("", dict(zip(page.places, marks, strict=True))))
    return page.with_board(marks) if page.size == len(page.places) else None


def _sign(notes: list[str]) -> str:
    """Signed, so that a link cannot put a stranger's words on the page as the site's own."""
    while len(signed := signing.Signer(salt=_SALT).sign_object(notes, compress=True)) > MAX_NOTES:
        notes = [*notes[:-2], "More of the text was left out."]
    return signed if notes else ""


def notes_of(setup: Setup) -> list[str]:
    with suppress(signing.BadSignature):
        return list(signing.Signer(salt=_SALT).unsign_object(setup.notes))
    return []
