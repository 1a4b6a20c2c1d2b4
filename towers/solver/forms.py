"""Reading a puzzle from its address, and the settings that stand beside it."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django_stubs_ext import StrOrPromise

from core.play.run import split_steps
from core.text import join_with_and
from towers.rules.plan import CUSTOM, PlanError
from towers.rules.wiring import WIRINGS, wiring_choices
from towers.solver import sheets
from towers.solver.base_setup import MAX_MARK, MAX_PACKED, Setup
from towers.solver.grid_setup import GridSetup
from towers.solver.list_setup import ListSetup
from towers.solver.presets import GRID, MAX_SIDE, Preset
from towers.solver.problem import LARGEST_SIDE_WITH_STATES, MAX_SWITCHES, NAMED_GOALS, PATTERN, STATES

MAX_NOTES = 600
_GOALS = [*NAMED_GOALS, PATTERN]
_CUT_SHORT = gettext_noop("its address ends too soon; it may have been cut short when it was copied")
_STATE_WORDS = {"on", "off", "true", "false", "yes", "no"}


def _number_from(numbers: Iterable[int], label: StrOrPromise) -> forms.TypedChoiceField:
    choices = [(number, number) for number in numbers]
    return forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None, required=False, label=label)


def _choice(choices: Callable[[], Any], label: StrOrPromise) -> forms.ChoiceField:
    return forms.ChoiceField(choices=choices, required=False, label=label)


def _hidden_text(longest: int) -> forms.Field:
    return forms.CharField(max_length=longest, required=False, widget=forms.HiddenInput)


def _hidden_sheet(marks: str) -> forms.Field:
    return forms.RegexField(rf"^[{marks}]+(\.[{marks}]+)*\Z", max_length=2000, required=False, widget=forms.HiddenInput)


def shown_mark(mark: str) -> str:
    """Anybody can write an address, so the page repeats from it only a mark that is too short to say anything."""
    return mark if (len(mark) == 1 and mark.isprintable()) or mark.lower() in _STATE_WORDS else ""


class SetupForm(forms.Form):
    """Reads the query string, and draws the settings. Any field may be left out."""

    board = _hidden_sheet(sheets.LIGHTS)
    wanted = _hidden_sheet("0-5")
    states = _number_from(STATES, gettext_lazy("States"))
    first = _number_from([0, 1], gettext_lazy("Counted from"))
    goal = _choice(lambda: [(goal, goal) for goal in _GOALS], gettext_lazy("Goal"))
    on = _hidden_text(MAX_MARK)
    off = _hidden_text(MAX_MARK)
    source = forms.ChoiceField(choices=[("text", "Text"), ("flip", "Flip")], required=False, widget=forms.HiddenInput)
    notes = _hidden_text(MAX_NOTES)
    step = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)

    def __init__(self, preset: Preset, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        sizes = {name: _number_from(range(s.least, s.most + 1), _(s.label)) for name, s in preset.sizes.items()}
        self.fields = sizes | self.fields

    def clean_on(self) -> str:
        return shown_mark(self.cleaned_data["on"])

    def clean_off(self) -> str:
        return shown_mark(self.cleaned_data["off"])


class GridForm(SetupForm):
    board = _hidden_sheet(sheets.LIGHTS + sheets.HOLE)
    wiring = _choice(lambda: [(CUSTOM, _("As in Flip")), *wiring_choices()], gettext_lazy("Wiring"))
    wires = _hidden_text(MAX_PACKED)
    brush = _choice(lambda: [("light", _("Lights")), ("hole", _("Holes"))], gettext_lazy("Taps set"))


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
    """The choices that this puzzle has, and hidden fields for the rest of its address but the board."""
    query = {name: value for name, value in setup.changed().query.items() if name != "board"}
    form = _form_for(setup.preset)
    form.initial = {name: getattr(setup, name) for name in form.fields} | query | {"goal": setup.goal_in_force}
    goals = [(goal, capfirst(name)) for goal, name in setup.wording.goals.items()]
    form.fields["goal"] = forms.ChoiceField(choices=goals, label=_("Goal"))
    if setup.states == 2:
        form.fields["first"].widget = forms.HiddenInput()
    if isinstance(setup, GridSetup) and not setup.wires:
        form.fields["wiring"] = forms.ChoiceField(choices=wiring_choices, label=_("Wiring"))
    form.fields = {name: field for name, field in form.fields.items() if name in query or not field.widget.is_hidden}
    return form


def address_of(setup: Setup) -> str:
    """The board comes last and its length first, so that a cut anywhere shows. The page's form has that order too."""
    settings = {name: value for name, value in setup.query.items() if name != "board"}
    query = {"chars": len(setup.board), **settings, "board": setup.board}
    if setup.preset is GRID:
        return reverse("towers:solver", query=query)
    return reverse("towers:solver_preset", args=[setup.preset.name], query=query)


def read_setup(query: QueryDict, preset: Preset = GRID) -> Setup:
    """The puzzle that an address shows. Raises PlanError."""
    board = query.get("board", "")
    chars = query.get("chars", "0")
    if board.endswith(".") or not re.fullmatch("[0-9]{1,4}", chars) or len(board) < int(chars):
        raise PlanError(_(_CUT_SHORT))
    implied: dict[str, Any] = preset.sizes_of(board) if board else {}
    form = _form_for(preset, implied | {name: value for name, value in query.items() if value})
    if not form.is_valid():
        fault = next(iter(form.errors))
        cause = _("its address has a faulty “%(name)s”") % {"name": fault}
        raise PlanError(f"{cause}; {allowed}" if (allowed := _what_is_allowed(preset, fault)) else cause)
    given = {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
    kind = GridSetup if preset is GRID else ListSetup
    # An address that was written by hand has no `chars`, but a cut within its last row still shows.
    if board and "chars" not in query:
        shown: dict[str, Any] = {name: min(size, given[name]) for name, size in implied.items()}
        if not sheets.reaches(board, max(kind(preset, **preset.defaults | shown).places)):
            raise PlanError(_(_CUT_SHORT))
    # At the size of its board, so that another size counts as a change.
    setup: Setup = kind(preset, **preset.defaults | given | implied).changed(**{"step": 0} | given)
    for step in split_steps(query.get("paint", "")):
        setup = _after_setting(setup, form, step) or setup.after(step)
    return replace(setup, board=sheets.fit(setup.board, setup.places))


def _form_for(preset: Preset, data: Mapping[str, Any] | None = None) -> SetupForm:
    return GridForm(preset, data) if preset is GRID else ListForm(preset, data)


def _after_setting(setup: Setup, form: SetupForm, step: str) -> Setup | None:
    """Takes a step such as `rows:6`. Returns None for any other, or for a value that the setting cannot have."""
    name, _colon, value = step.partition(":")
    field = form.fields.get(name)
    if value.strip() and isinstance(field, forms.ChoiceField | forms.IntegerField):
        with suppress(forms.ValidationError):
            return setup.changed(**{name: field.clean(value)})
    return None


def _what_is_allowed(preset: Preset, name: str) -> str:
    if size := preset.sizes.get(name):
        if preset is GRID:
            sides = _("a board has 1 to %(most)s rows and columns, or up to %(fewer)s with more than two states")
            return sides % {"most": MAX_SIDE, "fewer": LARGEST_SIDE_WITH_STATES}
        return _("it goes from %(least)s to %(most)s") % {"least": size.least, "most": size.most}
    digits = _("each cell is a digit from 0 to %(highest)s, for up to %(most)s states")
    allowed = {
        **dict.fromkeys(["board", "wanted"], digits % {"highest": max(STATES) - 1, "most": max(STATES)}),
        "states": _("a board has %(least)s to %(most)s states") % {"least": min(STATES), "most": max(STATES)},
        "goal": _("the goals are %(names)s") % {"names": join_with_and(_GOALS)},
        "wiring": _("the wirings are %(names)s") % {"names": join_with_and(list(WIRINGS))},
    }
    return allowed.get(name, "")
