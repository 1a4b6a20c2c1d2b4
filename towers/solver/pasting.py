"""Text that is pasted into the page: the puzzles in it, or the question that has to be settled first."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property

from django import forms
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from core.guards.models import RateLimit
from core.text import NotTextError, normalize, shorten
from core.translation import thousands
from towers.rules.plan import CUSTOM, WALL, PlanError
from towers.solver import sheets
from towers.solver.base_setup import MAX_MARK, Setup
from towers.solver.forms import MAX_NOTES, address_of, shown_mark
from towers.solver.grid_setup import GridSetup
from towers.solver.list_setup import ListSetup
from towers.solver.presets import MAX_SIDE
from towers.solver.problem import PATTERN, ParsedProblem, Problem, SwitchList
from towers.solver.reader import WhichIsOnError, read_text
from towers.solving import costly_work

MAX_TEXT = 1 << 16
MAX_LINES = 4000
MAX_BOARDS = 200
FREE_TEXT = 8000  # characters, which hold the largest board with commas and brackets
FREE_LINES = 800
LONG_TEXTS = RateLimit("long-texts", gettext_lazy("There have been too many long texts from your network."), 120)
NO_MARK = "none"  # is on, in a board of one mark
_SALT = "towers.solver.notes"
_FROM_ONE = str.maketrans("12345", "01234")


class PasteForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("A board as text, a list of switches, or a game of Simon Tatham’s Flip"),
        strip=False,
        error_messages={"required": gettext_lazy("Paste a board first, such as 010 111 010.")},
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocapitalize": "off", "autocorrect": "off"}),
    )

    def clean_text(self) -> str:
        try:
            text = normalize(self.cleaned_data["text"])
        except NotTextError as error:
            raise forms.ValidationError(_("That cannot be read: %(cause)s.") % {"cause": error}) from None
        if len(text) > MAX_TEXT or text.count("\n") >= MAX_LINES:
            raise forms.ValidationError(
                _("That is too long: the most is %(characters)s characters on %(lines)s lines. Paste a part of it.")
                % {"characters": thousands(MAX_TEXT), "lines": thousands(MAX_LINES)}
            )
        return text


@dataclass(frozen=True)
class Choice:
    """One puzzle of several, or one way to read a text whose marks do not say which is on."""

    setup: Setup
    name: str
    on: str = ""  # for the latter, what the text has to be sent again with

    @property
    def sketch(self) -> list[str]:
        setup = self.setup
        # A contest's lights all start dark, so only the goals tell its lines apart.
        sheet = setup.board if setup.board.strip("0.") or setup.goal != PATTERN else setup.wanted
        marks = "·●" if setup.states == 2 else "".join(setup.wording.states)
        return sheet.translate(str.maketrans("012345"[: setup.states] + sheets.HOLE, marks + " ")).split(".")

    @cached_property
    def address(self) -> str | None:
        """None for a list with more wires than an address can hold."""
        return None if isinstance(self.setup, ListSetup) and not self.setup.fits_an_address else address_of(self.setup)


def rules_for_text(page: Setup) -> dict[str, str]:
    """The rules that the page shows, but for a pattern and a Flip game's wires, which do not fit every board."""
    return {
        "goal": "dark" if page.goal == PATTERN else page.goal_in_force,
        "wiring": page.wiring if isinstance(page, GridSetup) and page.wiring != CUSTOM else "plus",
        "states": str(page.states),
    }


def choices_in(request: HttpRequest, text: str, on: str, page: Setup) -> list[Choice]:
    """Returns the puzzles in the text, or its two readings if nothing says which mark is on.

    The page's rules hold unless the text has its own. Raises PlanError and RefusedError.
    """
    is_long = len(text) > FREE_TEXT or text.count("\n") >= FREE_LINES
    with costly_work(request, LONG_TEXTS) if is_long else nullcontext():
        try:
            return _read(text, on, page)
        except WhichIsOnError as doubt:
            # A board of one mark is all on, or else some other mark is.
            return [replace(_read(text, mark, page)[0], on=mark) for mark in [*doubt.marks, NO_MARK][:2]]


def _read(text: str, on: str, page: Setup) -> list[Choice]:
    found = read_text(text, on, rules_for_text(page), MAX_SIDE)
    if len(found) > MAX_BOARDS:
        cause = ngettext(
            "it holds %(count)s board; paste at most %(most)s at a time",
            "it holds %(count)s boards; paste at most %(most)s at a time",
            len(found),
        )
        raise PlanError(cause % {"count": thousands(len(found)), "most": MAX_BOARDS})
    is_one_line = "\n" not in text.strip()
    return [Choice(_setup_for(parsed, page, is_one_line), parsed.name) for parsed in found]


def _setup_for(parsed: ParsedProblem, page: Setup, is_one_line: bool) -> Setup:
    """Raises PlanError."""
    parsed = _counted_as_on(page, parsed)
    problem = parsed.problem
    notes = [_("“%(name)s” was read as its name.") % {"name": parsed.name}] if parsed.name else []
    setup: Setup
    if isinstance(problem, SwitchList):
        setup = ListSetup.of(problem)
    elif own := _as_lights_of(page, problem, is_one_line):
        setup = own
    else:
        setup = GridSetup.of(problem)
        if isinstance(page, ListSetup):
            note = _("It was read as a grid, because it does not fit the page “%(tab)s”.")
            notes.insert(0, note % {"tab": _(page.preset.tab)})
    # Without rows and columns, a guess at the shape has no bearing.
    notes += parsed.notes if "rows" in setup.preset.sizes else parsed.remarks
    if parsed.on != shown_mark(parsed.on):
        notes.append(_("“%(mark)s” was read as on.") % {"mark": shorten(parsed.on)})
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
        notes = [*notes[:-2], _("More of the text was left out.")]
    return signed if notes else ""


def notes_of(setup: Setup) -> list[str]:
    with suppress(signing.BadSignature):
        return list(signing.Signer(salt=_SALT).unsign_object(setup.notes))
    return []
