from collections.abc import Iterable
from dataclasses import asdict

from django import forms

from core.decoding import NotTextError, normalize
from core.text import join_with_and
from towers.problems.problem import GOAL_NAMES, LARGEST_SIDE_WITH_STATES, STATES
from towers.rules.plan import CUSTOM
from towers.rules.wiring import WIRING_CHOICES, WIRINGS
from towers.solver.board_setup import MAX_MARK, MAX_SIDE, BoardSetup
from towers.solver.packed_wires import MAX_PACKED

SETTINGS = ("rows", "columns", "states", "goal", "wiring")
MAX_TEXT = 1 << 16
MAX_LINES = 4000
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
        form.fields = {name: field for name, field in form.fields.items() if name in SETTINGS or name in setup.fields}
        form.fields.pop("step", None)
        if not setup.wires:
            form.fields["wiring"] = forms.ChoiceField(choices=WIRING_CHOICES)
        if setup.states > 2:
            form.fields["goal"] = forms.ChoiceField(choices=[choice for choice in _GOALS if choice[0] != "lit"])
        return form

    @property
    def fault(self) -> str:
        name = next(iter(self.errors))
        fault = f"its address has a faulty “{name}”"
        return f"{fault}; {_ALLOWED[name]}" if name in _ALLOWED else fault

    def to_setup(self) -> BoardSetup:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        settings = {name: given.pop(name) for name in (*SETTINGS, "step") if name in given}
        if "board" in given:
            painted = given["board"].split(".")
            given |= {"rows": len(painted), "columns": max(map(len, painted))}
        return BoardSetup(**given).changed(**settings)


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
