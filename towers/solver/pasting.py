"""Text that is pasted into the page: the puzzles in it, or the question that has to be settled first."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

from django import forms
from django.core import signing
from django.http import HttpRequest

from core.guards.models import RateLimit
from core.text import NotTextError, normalize
from towers.rules.plan import CUSTOM, WALL, PlanError
from towers.solver import sheets
from towers.solver.base_setup import MAX_MARK, PATTERN, Setup
from towers.solver.forms import MAX_NOTES, address_of
from towers.solver.grid_setup import GridSetup
from towers.solver.list_setup import ListSetup
from towers.solver.presets import MAX_SIDE
from towers.solver.problem import ParsedProblem, Problem, SwitchList
from towers.solver.reader import WhichIsOnError, read_text
from towers.solving import costly_work

MAX_TEXT = 1 << 18  # which holds the longest list of switches
MAX_LINES = 4000
MAX_BOARDS = 200
FREE_TEXT = 8000  # characters, which hold the largest board with commas and brackets
FREE_LINES = 800
LONG_TEXTS = RateLimit("long-texts", "long texts from your network", 120)
NO_MARK = "none"  # is on, in a board of one mark
_NOTES_SALT = "towers.solver.notes"


class PasteForm(forms.Form):
    text = forms.CharField(
        label="A board as text, a list of switches, or a game of Simon Tatham’s Flip",
        strip=False,
        error_messages={"required": "Paste a board first, such as 010 111 010."},
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocapitalize": "off", "autocorrect": "off"}),
    )

    def clean_text(self) -> str:
        try:
            text = normalize(self.cleaned_data["text"])
        except NotTextError as error:
            raise forms.ValidationError(f"That cannot be read: {error}.") from None
        if len(text) > MAX_TEXT or text.count("\n") >= MAX_LINES:
            raise forms.ValidationError(
                f"That is too long: the most is {MAX_TEXT:,} characters on {MAX_LINES:,} lines. Paste a part of it."
            )
        return text


@dataclass(frozen=True)
class Choice:
    """One puzzle of several, or one way to read a text whose marks do not say which is on."""

    parsed: ParsedProblem
    on: str = ""  # for the latter, what the text has to be sent again with
    page: ListSetup | None = None  # the circle, cubes or the like, if the text gives only their lights

    @property
    def notes(self) -> tuple[str, ...]:
        title = [f"“{self.parsed.name}” was read as its name."] if self.parsed.name else []
        return (*title, *self.parsed.notes)

    @property
    def sketch(self) -> list[str]:
        problem = self.parsed.problem
        if isinstance(problem, SwitchList):
            # A contest's lights all start dark, so only the goals tell its lines apart.
            rows: Sequence[str] = [problem.goal if problem.goal.isdigit() else problem.lights]
        else:
            rows = problem.rows
        marks = "·●" if problem.states == 2 else "0123456"[self.parsed.first :][: problem.states]
        drawn = str.maketrans("012345"[: problem.states] + WALL, marks + " ")
        return [row.translate(drawn) for row in rows]

    def setup(self) -> Setup:
        """Raises PlanError."""
        parsed, problem = self.parsed, self.parsed.problem
        setup: Setup = replace(
            self._lights_and_switches(),
            states=problem.states,
            first=parsed.first,
            goal=PATTERN if problem.goal.isdigit() else problem.goal,
            on=parsed.on[:MAX_MARK],
            off=parsed.off[:MAX_MARK],
            source="flip" if parsed.is_flip else "text",
            notes=_sign(self.notes),
        )
        if setup.goal != PATTERN:
            return setup
        return replace(setup, wanted=sheets.write("", dict(zip(setup.light_places, problem.goal, strict=True))))

    def _lights_and_switches(self) -> Setup:
        problem = self.parsed.problem
        if isinstance(problem, SwitchList):
            return ListSetup.of(problem)
        if self.page and problem.wiring == "plus" and WALL not in "".join(problem.rows):
            return self.page.with_lights(problem.rows)
        return GridSetup.of(problem)

    def address(self) -> str | None:
        """None for a list with more wires than an address can hold. Raises PlanError."""
        setup = self.setup()
        return None if isinstance(setup, ListSetup) and not setup.fits_an_address else address_of(setup)


def _sign(notes: tuple[str, ...]) -> str:
    """Signed, so that a link cannot put a stranger's words on the page as the site's own."""
    shown = list(notes)
    while len(signed := signing.Signer(salt=_NOTES_SALT).sign_object(shown, compress=True)) > MAX_NOTES:
        shown[-2:] = ["More of the text was left out."]
    return signed if notes else ""


def notes_of(setup: Setup) -> list[str]:
    with suppress(signing.BadSignature):
        return list(signing.Signer(salt=_NOTES_SALT).unsign_object(setup.notes))
    return []


def rules_for_text(page: Setup) -> dict[str, str]:
    """The rules that the page shows, but for a pattern and a Flip game's wires, which fit no other board."""
    return {
        "goal": "dark" if page.goal == PATTERN else page.goal_in_force,
        "wiring": page.wiring if isinstance(page, GridSetup) and page.wiring != CUSTOM else "plus",
        "states": str(page.states),
    }


def choices_in(request: HttpRequest, text: str, on: str, page: Setup) -> list[Choice]:
    """Returns the puzzles in the text, or its two readings if nothing says which mark is on.

    The page's rules hold unless the text has its own. Raises PlanError and RefusedError.
    """
    rules = rules_for_text(page)
    is_long = len(text) > FREE_TEXT or text.count("\n") >= FREE_LINES
    with costly_work(request, LONG_TEXTS) if is_long else nullcontext():
        try:
            found = read_text(text, on, rules, MAX_SIDE)
        except WhichIsOnError as doubt:
            # A board of one mark is all on, or else some other mark is.
            marks = [*doubt.marks, NO_MARK][:2]
            return [Choice(read_text(text, mark, rules, MAX_SIDE)[0], on=mark) for mark in marks]
    if len(found) > MAX_BOARDS:
        raise PlanError(f"it holds {len(found):,} boards; paste at most {MAX_BOARDS} at a time")
    return [Choice(parsed, page=_page_for(parsed, text, page)) for parsed in found]


def _page_for(parsed: ParsedProblem, text: str, page: Setup) -> ListSetup | None:
    """Marks that are pasted under a circle are its torches, if they are in one line. Otherwise they are a grid."""
    if not isinstance(page, ListSetup) or not isinstance(parsed.problem, Problem) or parsed.is_flip:
        return None
    is_one_line = parsed.problem.height == 1 or "\n" not in text.strip()
    return page if "rows" in page.preset.sizes or (is_one_line and page.size == len(page.places)) else None
