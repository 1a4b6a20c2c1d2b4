"""Text that is pasted into the page: the puzzles in it, or the question that has to be settled first."""

from contextlib import nullcontext
from dataclasses import dataclass, replace

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from core.guards.models import RateLimit
from core.text import NotTextError, normalize
from towers.rules.plan import CUSTOM, PlanError
from towers.solver import sheets
from towers.solver.base_setup import Setup
from towers.solver.forms import address_of
from towers.solver.from_text import setup_for
from towers.solver.grid_setup import GridSetup
from towers.solver.list_setup import ListSetup
from towers.solver.presets import MAX_SIDE
from towers.solver.problem import PATTERN
from towers.solver.reader import WhichIsOnError, read_text
from towers.solving import costly_work

MAX_TEXT = 1 << 16
MAX_LINES = 4000
MAX_BOARDS = 200
FREE_TEXT = 8000  # characters, which hold the largest board with commas and brackets
FREE_LINES = 800
LONG_TEXTS = RateLimit("long-texts", gettext_lazy("There have been too many long texts from your network."), 120)
NO_MARK = "none"  # is on, in a board of one mark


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

    setup: Setup
    name: str
    on: str = ""  # for the latter, what the text has to be sent again with

    @property
    def sketch(self) -> list[str]:
        setup = self.setup
        # A contest's lights all start dark, so only the goals tell its lines apart.
        sheet = setup.board if setup.board.strip("0.") or setup.goal != PATTERN else setup.wanted
        marks = "·●" if setup.states == 2 else "".join(setup.state_names)
        return sheet.translate(str.maketrans("012345"[: setup.states] + sheets.HOLE, marks + " ")).split(".")

    @property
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
        raise PlanError(f"it holds {len(found):,} boards; paste at most {MAX_BOARDS} at a time")
    is_one_line = "\n" not in text.strip()
    return [Choice(setup_for(parsed, page, is_one_line), parsed.name) for parsed in found]
