"""The two ways in which a board reaches the page: in its address, and as pasted text."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass
from math import inf

from django import forms
from django.http import HttpRequest, QueryDict

from core.guards.models import RateLimit
from core.play.run import split_steps
from core.text import NotTextError, join_with_and, normalize
from towers.rules.editing import place_in
from towers.rules.plan import CUSTOM, PlanError
from towers.rules.wiring import WIRING_CHOICES, WIRINGS
from towers.solver import classic
from towers.solver.board_setup import MAX_MARK, MAX_PACKED, MAX_SIDE, BoardSetup
from towers.solver.classic.lines import Line, spelled_out
from towers.solver.classic.marks import WhichIsOnError
from towers.solver.problem import GOAL_NAMES, LARGEST_SIDE_WITH_STATES, STATES, ParsedProblem
from towers.solving import costly_work

MAX_TEXT = 1 << 16
MAX_LINES = 4000
MAX_BOARDS = 200
FREE_TEXT = 8000  # characters, which hold the largest board with commas and brackets
FREE_LINES = 800
LONG_TEXTS = RateLimit("long-texts", "long texts from your network", 120)
NO_MARK = "none"  # is on, in a board of one mark

_SETTINGS = ("rows", "columns", "states", "goal", "wiring")
_GOALS = [(goal, name.capitalize()) for goal, name in GOAL_NAMES.items()]
_SIDES_ALLOWED = (
    f"a board has 1 to {MAX_SIDE} rows and columns, or up to {LARGEST_SIDE_WITH_STATES} with more than two states"
)
_ALLOWED = {
    "board": f"{_SIDES_ALLOWED}, and each cell is a digit from 0 to {max(STATES) - 1}, for up to {max(STATES)} states",
    "rows": _SIDES_ALLOWED,
    "columns": _SIDES_ALLOWED,
    "states": f"a board has {min(STATES)} to {max(STATES)} states",
    "goal": f"the goals are {join_with_and(list(GOAL_NAMES))}",
    "wiring": f"the wirings are {join_with_and(list(WIRINGS))}",
}


def _number_from(numbers: Iterable[int]) -> forms.Field:
    return forms.TypedChoiceField(choices=[(number, number) for number in numbers], coerce=int, required=False)


class SetupForm(forms.Form):
    """Reads the query string, and draws the settings beside the board. Any field may be left out."""

    board = forms.RegexField(
        rf"^[0-5]{{1,{MAX_SIDE}}}(\.[0-5]{{1,{MAX_SIDE}}}){{0,{MAX_SIDE - 1}}}\Z",
        required=False,
        widget=forms.HiddenInput,
    )
    rows = _number_from(range(1, MAX_SIDE + 1))
    columns = _number_from(range(1, MAX_SIDE + 1))
    states = _number_from(STATES)
    goal = forms.ChoiceField(choices=_GOALS, required=False)
    wiring = forms.ChoiceField(choices=[(CUSTOM, "As in Flip"), *WIRING_CHOICES], required=False)
    wires = forms.CharField(max_length=MAX_PACKED, required=False, widget=forms.HiddenInput)
    on = forms.CharField(max_length=MAX_MARK, required=False, widget=forms.HiddenInput)
    off = forms.CharField(max_length=MAX_MARK, required=False, widget=forms.HiddenInput)
    source = forms.ChoiceField(choices=[("text", "Text"), ("flip", "Flip")], required=False, widget=forms.HiddenInput)
    step = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)

    @classmethod
    def showing(cls, setup: BoardSetup) -> "SetupForm":
        form = cls(initial={**asdict(setup), "goal": setup.problem.goal})
        shown = {*_SETTINGS, *setup.fields} - {"step"}
        form.fields = {name: field for name, field in form.fields.items() if name in shown}
        if not setup.wires:
            form.fields["wiring"] = forms.ChoiceField(choices=WIRING_CHOICES)
        if setup.states > 2:
            form.fields["goal"] = forms.ChoiceField(choices=[choice for choice in _GOALS if choice[0] != "lit"])
        return form


def read_setup(query: QueryDict) -> BoardSetup:
    """The board that an address shows. Raises PlanError."""
    form = SetupForm(query)
    if not form.is_valid():
        name = next(iter(form.errors))
        fault = f"its address has a faulty “{name}”"
        raise PlanError(f"{fault}; {_ALLOWED[name]}" if name in _ALLOWED else fault)
    given = {name: value for name, value in form.cleaned_data.items() if value}
    settings = {name: given.pop(name) for name in (*_SETTINGS, "step") if name in given}
    if "board" in given:
        painted = given["board"].split(".")
        given |= {"rows": len(painted), "columns": max(map(len, painted))}
    return _apply_steps(BoardSetup(**given).changed(**settings), split_steps(query.get("paint", "")))


def _apply_steps(setup: BoardSetup, steps: list[str]) -> BoardSetup:
    """Applies steps such as `0-1`, `rows:6` and `swap` in order, and skips any that makes no sense."""
    for step in steps:
        name, _, value = step.partition(":")
        if place := place_in(step):
            setup = setup.tapped(*place)
        elif step == "swap":
            setup = setup.swapped()
        elif step == "clear":
            setup = setup.cleared()
        elif value.strip() and name in (*_SETTINGS, "step"):
            with suppress(forms.ValidationError):
                setup = setup.changed(**{name: SetupForm.base_fields[name].clean(value)})
    return setup.filled()


class PasteForm(forms.Form):
    text = forms.CharField(
        label="A board as text, or a link or game ID from Simon Tatham’s Flip",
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
    """One board of several, or one way to read a text whose marks do not say which is on."""

    parsed: ParsedProblem
    on: str = ""  # for the latter, what the text has to be sent again with

    @property
    def sketch(self) -> str:
        problem = self.parsed.problem
        text = "\n".join(problem.rows)
        return text.replace("0", "·").replace("1", "●") if problem.states == 2 else text


def choices_in(request: HttpRequest, text: str, on: str, settings: dict[str, str]) -> list[Choice]:
    """Returns the boards in the text, or its two readings if nothing says which mark is on.

    The settings hold unless the text has its own. Raises PlanError and RefusedError.
    """
    # The cost follows the text as it is read, and one character may stand for many.
    plain = spelled_out(text)
    if len(plain) > 2 * MAX_TEXT or plain.count("\n") >= MAX_LINES:
        raise PlanError(f"spelled out, it has more than {MAX_TEXT:,} characters or {MAX_LINES:,} lines")
    is_long = len(plain) > FREE_TEXT or plain.count("\n") >= FREE_LINES
    with costly_work(request, LONG_TEXTS) if is_long else nullcontext():
        choices = _choices_with_any_states(text, on, settings)
        for choice in choices:
            choice.parsed.problem.check(choice.parsed.line, MAX_SIDE)
        return choices


def _choices_with_any_states(text: str, on: str, settings: dict[str, str]) -> list[Choice]:
    """A text that is not in digits, such as X-X, has two states whatever the page shows."""
    errors = []
    for states in dict.fromkeys([settings["states"], "2"]):
        try:
            return _choices(text, on, settings | {"states": states})
        except PlanError as error:
            errors.append(error)
    # The reading that got further is the one that was meant.
    raise max(errors, key=lambda error: error.line or inf)


def _choices(text: str, on: str, settings: dict[str, str]) -> list[Choice]:
    sections = classic.split_text(text, int(settings["states"]))
    try:
        return [Choice(parsed) for parsed in _read(sections, on, settings)]
    except WhichIsOnError as doubt:
        # A board of one mark is all on, or else some other mark is.
        marks = [*doubt.marks, NO_MARK][:2]
        return [Choice(_read(sections, mark, settings)[0], on=mark) for mark in marks]


def _read(sections: list[list[Line]], on: str, settings: dict[str, str]) -> list[ParsedProblem]:
    boards = []
    for section in sections:
        # The answer to "which is on?" is about one pair of marks, and another section may have another.
        is_here = on == NO_MARK or any(on.lower() in line.text.lower() for line in section)
        boards += classic.read_section(section, on if is_here else "", settings, MAX_SIDE)
    if len(boards) > MAX_BOARDS:
        raise PlanError(f"it holds {len(boards):,} boards; paste at most {MAX_BOARDS} at a time")
    return boards
