import re
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import capfirst

from core import gf2
from core.decoding import NotTextError, normalize
from core.forms import clean_line
from towers.game import TOWERS
from towers.models import look_choices
from towers.packs.models import Pack, PackTower
from towers.puzzle.own_code import decode, own_name
from towers.puzzle.plan import Plan, PlanError
from towers.puzzle.plan_text import read_plan, write_plan
from towers.puzzle.reasoning import grade
from towers.puzzle.tower import Tower
from towers.scene.looks import look_for
from towers.skyline import small_picture
from towers.solving import solve_with_limits

_WORKSHOP_TOWER = re.compile(r"(?:\S*/)?own-([a-z2-7]+)\S*")
_SAMPLE = Plan(("...",) * 4)


class PackForm(forms.ModelForm[Pack]):
    class Meta:
        model = Pack
        fields = ["title", "story"]
        labels = {"story": "A line about it (optional)"}
        widgets = {"story": forms.Textarea({"rows": 2, "class": "words"})}

    def clean_title(self) -> str:
        return clean_line(self.cleaned_data["title"])

    def clean_story(self) -> str:
        return clean_line(self.cleaned_data["story"])


class ImportForm(forms.Form):
    file = forms.FileField(label="Campaign file", widget=forms.FileInput({"accept": ".toml,text/plain"}))


def pictured_looks() -> list[tuple[str, str]]:
    return [
        (look, format_html("{}<span>{}</span>", small_picture(_SAMPLE, look, lit=True), name))
        for look, name in look_choices()
    ]


class TowerForm(forms.ModelForm[PackTower]):
    board = forms.CharField(
        label="Board",
        strip=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off"}),
        help_text=(
            "A line for each floor: . dark, o lit, x and * the same but jammed, # wall. "
            "Or paste the link of a workshop tower."
        ),
    )
    look = forms.ChoiceField(
        choices=pictured_looks,
        required=False,
        widget=forms.RadioSelect({"class": "looks"}),
        error_messages={"invalid_choice": "There is no such look. Choose one from the list."},
    )
    field_order = ["board", "name", "story", "look"]

    class Meta:
        model = PackTower
        fields = ["name", "story", "look"]
        labels = {"story": "A line of story (optional)"}

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """Takes the request because solving is rate-limited by network."""
        super().__init__(*args, **kwargs)
        self.request = request
        self.fields["name"].required = False
        self.initial["look"] = (kwargs.get("initial") or {}).get("look", "")  # not the model's default

    def clean_board(self) -> Tower:
        try:
            plan = _read_board(self.cleaned_data["board"])
            TOWERS.check_not_todays(plan)
            return Tower.solved(plan, solve_with_limits(self.request, plan))
        except gf2.TooCostlyError as error:
            raise forms.ValidationError(f"Its par cannot be worked out: {error}.") from None
        except (PlanError, NotTextError) as error:
            raise forms.ValidationError(f"{capfirst(str(error))}.") from None

    def clean_name(self) -> str:
        return clean_line(self.cleaned_data["name"])

    def clean_story(self) -> str:
        return clean_line(self.cleaned_data["story"])

    def design(self) -> PackTower:
        """Returns an unsaved tower. If no look was chosen, it gets the one that the workshop showed."""
        data, plan = self.cleaned_data, self.cleaned_data["board"].plan
        return PackTower(
            name=data["name"],
            story=data["story"],
            look=data["look"] or look_for(own_name(plan)),
            plan=write_plan(plan),
            par=data["board"].par,
            grade=grade(plan),
        )


class ChangeTowerForm(TowerForm):
    place = forms.IntegerField(label="Place in the pack", min_value=1, max_value=1000, required=False)
    field_order = ["name", "story", "place", "board", "look"]


def _read_board(text: str) -> Plan:
    link = _WORKSHOP_TOWER.fullmatch(text.strip())
    plan = decode(link[1]) if link else read_plan(normalize(text))
    plan.check_size()
    return plan
