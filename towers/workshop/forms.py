from dataclasses import replace

from django import forms

from core.text import NotTextError, tidy
from towers.puzzle.mending import resized
from towers.puzzle.plan import CUSTOM, MAX_SIDE, BoardError, Plan
from towers.puzzle.text import read_board
from towers.puzzle.wiring import WIRINGS


class ShapeForm(forms.Form):
    rows = forms.IntegerField(min_value=1, max_value=MAX_SIDE)
    columns = forms.IntegerField(min_value=1, max_value=MAX_SIDE)
    wiring = forms.ChoiceField(choices=[(name, name.capitalize()) for name in WIRINGS])
    goal = forms.ChoiceField(choices=[("lit", "All lit"), ("dark", "All dark")])

    @classmethod
    def showing(cls, plan: Plan) -> "ShapeForm":
        wiring = "plus" if plan.wiring == CUSTOM else plan.wiring
        return cls(
            initial={"rows": plan.height, "columns": plan.width, "wiring": wiring, "goal": plan.goal}, label_suffix=""
        )

    def applied_to(self, plan: Plan) -> Plan:
        data = self.cleaned_data
        return resized(replace(plan, wiring=data["wiring"], goal=data["goal"], wires=()), data["rows"], data["columns"])


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Board text, or a game ID from Simon Tatham’s Flip",
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off"}),
    )

    def clean_text(self) -> Plan:
        try:
            return read_board(tidy(self.cleaned_data["text"]))
        except (BoardError, NotTextError) as error:
            raise forms.ValidationError(f"That cannot be read: {error}.") from None
