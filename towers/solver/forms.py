"""Reading a puzzle from its address, and the settings that stand beside it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.text import capfirst

from core.play.run import split_steps
from core.text import join_with_and
from towers.rules.plan import CUSTOM, PlanError
from towers.rules.wiring import WIRING_CHOICES, WIRINGS
from towers.solver import sheets
from towers.solver.base_setup import MAX_MARK, MAX_PACKED, PATTERN, Setup
from towers.solver.grid_setup import GridSetup
from towers.solver.list_setup import ListSetup
from towers.solver.presets import GRID, MAX_SIDE, Preset
from towers.solver.problem import GOAL_NAMES, LARGEST_SIDE_WITH_STATES, MAX_SWITCHES, STATES

MAX_NOTES = 600
_GOALS = [*GOAL_NAMES, PATTERN]
_DIGITS_ALLOWED = f"each cell is a digit from 0 to {max(STATES) - 1}, for up to {max(STATES)} states"
_SIDES_ALLOWED = (
    f"a board has 1 to {MAX_SIDE} rows and columns, or up to {LARGEST_SIDE_WITH_STATES} with more than two states"
)
_ALLOWED = {
    "board": _DIGITS_ALLOWED,
    "wanted": _DIGITS_ALLOWED,
    "states": f"a board has {min(STATES)} to {max(STATES)} states",
    "goal": f"the goals are {join_with_and(_GOALS)}",
    "wiring": f"the wirings are {join_with_and(list(WIRINGS))}",
}


def _number_from(numbers: Iterable[int], label: str | None = None) -> forms.TypedChoiceField:
    choices = [(number, number) for number in numbers]
    return forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None, required=False, label=label)


def _hidden_text(longest: int) -> forms.Field:
    return forms.CharField(max_length=longest, required=False, widget=forms.HiddenInput)


def _hidden_sheet(marks: str) -> forms.Field:
    return forms.RegexField(rf"^[{marks}]+(\.[{marks}]+)*\Z", max_length=2000, required=False, widget=forms.HiddenInput)


class SetupForm(forms.Form):
    """Reads the query string, and draws the settings. Any field may be left out."""

    board = _hidden_sheet("0-5")
    wanted = _hidden_sheet("0-5")
    states = _number_from(STATES)
    first = _number_from([0, 1], "Counted from")
    goal = forms.ChoiceField(choices=[(goal, goal) for goal in _GOALS], required=False)
    on = _hidden_text(MAX_MARK)
    off = _hidden_text(MAX_MARK)
    source = forms.ChoiceField(choices=[("text", "Text"), ("flip", "Flip")], required=False, widget=forms.HiddenInput)
    notes = _hidden_text(MAX_NOTES)
    step = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)

    def __init__(self, preset: Preset, data: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        sizes = {name: _number_from(range(s.least, s.most + 1), s.label) for name, s in preset.sizes.items()}
        self.fields = sizes | self.fields


class GridForm(SetupForm):
    board = _hidden_sheet(f"0-5{sheets.HOLE}")
    wiring = forms.ChoiceField(choices=[(CUSTOM, "As in Flip"), *WIRING_CHOICES], required=False)
    wires = _hidden_text(MAX_PACKED)
    brush = forms.ChoiceField(choices=[("light", "Lights"), ("hole", "Holes")], required=False, label="Taps set")


class ListForm(SetupForm):
    # Taps may add to a list that only just fitted.
    changes = _hidden_text(2 * MAX_PACKED)
    names = _hidden_text(MAX_PACKED)
    watch = forms.IntegerField(min_value=0, max_value=MAX_SWITCHES + 1, required=False, widget=forms.HiddenInput)
    table = forms.IntegerField(min_value=0, max_value=1, required=False, widget=forms.HiddenInput)

    def clean_changes(self) -> str:
        return ListSetup.unpack_changes(self.cleaned_data["changes"])

    def clean_names(self) -> str:
        return sheets.unpack(self.cleaned_data["names"])


def settings_form(setup: Setup) -> SetupForm:
    """The choices that this puzzle has, and hidden fields for the rest of its address."""
    query = setup.changed().query
    form = _form_for(setup.preset)
    form.initial = {name: getattr(setup, name) for name in form.fields} | query | {"goal": setup.goal_in_force}
    form.fields["goal"] = forms.ChoiceField(choices=[(goal, capfirst(name)) for goal, name in setup.goal_names.items()])
    if setup.states == 2:
        form.fields["first"].widget = forms.HiddenInput()
    if isinstance(setup, GridSetup) and not setup.wires:
        form.fields["wiring"] = forms.ChoiceField(choices=WIRING_CHOICES)
    form.fields = {name: field for name, field in form.fields.items() if name in query or not field.widget.is_hidden}
    return form


def address_of(setup: Setup) -> str:
    if setup.preset is GRID:
        return reverse("towers:solver", query=setup.query)
    return reverse("towers:solver_preset", args=[setup.preset.name], query=setup.query)


def read_setup(query: QueryDict, preset: Preset = GRID) -> Setup:
    """The puzzle that an address shows. Raises PlanError."""
    board = query.get("board")
    implied: dict[str, Any] = preset.sizes_of(board) if board else {}
    form = _form_for(preset, implied | {name: value for name, value in query.items() if value})
    if not form.is_valid():
        name = next(iter(form.errors))
        raise PlanError(f"its address has a faulty “{name}”{_what_is_allowed(preset, name)}")
    given = {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
    kind = GridSetup if preset is GRID else ListSetup
    # At the size of its board, so that another size counts as a change.
    setup: Setup = kind(preset, **preset.defaults | given | implied).changed(**{"step": 0} | given)
    for step in split_steps(query.get("paint", "")):
        setup = _after_setting(setup, form, step) or setup.after(step)
    return replace(setup, board=sheets.fit(setup.board, setup.places))


def _form_for(preset: Preset, data: Mapping[str, Any] | None = None) -> SetupForm:
    return GridForm(preset, data) if preset is GRID else ListForm(preset, data)


def _after_setting(setup: Setup, form: SetupForm, step: str) -> Setup | None:
    """Takes a step such as `rows:6`. Returns None for any other, or for a value that the setting cannot have."""
    name, _, value = step.partition(":")
    field = form.fields.get(name)
    if value.strip() and isinstance(field, forms.ChoiceField | forms.IntegerField):
        with suppress(forms.ValidationError):
            return setup.changed(**{name: field.clean(value)})
    return None


def _what_is_allowed(preset: Preset, name: str) -> str:
    if size := preset.sizes.get(name):
        return f"; {_SIDES_ALLOWED}" if preset is GRID else f"; it goes from {size.least} to {size.most}"
    return f"; {_ALLOWED[name]}" if name in _ALLOWED else ""
