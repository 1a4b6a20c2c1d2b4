from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from core.decoding import NotTextError, normalize
from towers.rules.editing import resized
from towers.rules.formats import read_plan, write_plan
from towers.rules.plan import CUSTOM, MAX_SIDE, Plan, PlanError
from towers.rules.wiring import WIRING_CHOICES

MAX_TEXT = 20_000  # many times the largest tower
_SIDE_ERRORS = dict.fromkeys(("required", "invalid", "min_value", "max_value"), f"Choose from 1 to {MAX_SIDE}.")


class ShapeForm(forms.Form):
    rows = forms.IntegerField(min_value=1, max_value=MAX_SIDE, error_messages=_SIDE_ERRORS)
    columns = forms.IntegerField(min_value=1, max_value=MAX_SIDE, error_messages=_SIDE_ERRORS)
    wiring = forms.ChoiceField(choices=WIRING_CHOICES)
    goal = forms.ChoiceField(choices=[("lit", "All lit"), ("dark", "All dark")])

    def __init__(self, plan: Plan, data: QueryDict | None) -> None:
        shown = {"rows": plan.height, "columns": plan.width, "wiring": plan.wiring, "goal": plan.goal}
        super().__init__(data, initial=shown)
        self.plan = plan
        if plan.wiring == CUSTOM:
            choices = [(CUSTOM, "As in the Flip game"), *WIRING_CHOICES]
            self.fields["wiring"] = forms.ChoiceField(choices=choices)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        is_resized = (data.get("rows"), data.get("columns")) != (self.plan.height, self.plan.width)
        if data.get("wiring") == CUSTOM and is_resized:
            self.add_error("wiring", "With this wiring the size cannot change.")
        return data

    def applied(self) -> Plan:
        data = self.cleaned_data
        wires = self.plan.wires if data["wiring"] == CUSTOM else ()
        rewired = replace(self.plan, wiring=data["wiring"], goal=data["goal"], wires=wires)
        return resized(rewired, data["rows"], data["columns"])


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Board text, or a game ID from Simon Tatham’s Flip",
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off"}),
    )

    def __init__(self, plan: Plan, data: QueryDict | None) -> None:
        super().__init__(data, initial={"text": write_plan(plan)})
        self.plan = plan

    def clean_text(self) -> Plan:
        text = self.cleaned_data["text"]
        if len(text) > MAX_TEXT:
            raise forms.ValidationError(f"That is too long: the most is {MAX_TEXT:,} characters.")
        try:
            return read_plan(normalize(text), self.plan.goal)
        except (PlanError, NotTextError) as error:
            raise forms.ValidationError(f"That cannot be read: {error}.") from None
