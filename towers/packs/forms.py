import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.http import Http404, HttpRequest, QueryDict
from django.urls import Resolver404, resolve
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from core.forms import LineField, send_back_initial
from core.play.run import split_steps
from towers.campaigns.progress import small_picture
from towers.game import TOWERS
from towers.models import clean_plan, look_choices
from towers.packs.models import Pack, PackTower
from towers.rules.editing import painted
from towers.rules.formats import decode, own_name, write_plan
from towers.rules.plan import Plan, PlanError
from towers.rules.reasoning import grade
from towers.rules.tower import Tower
from towers.scene.looks import look_for
from towers.solver.forms import read_setup
from towers.solving import solve_with_limits

_LINK = re.compile(r"(?:https?://[^\s/]+|[\w.:-]*)(/[a-z]\S*)|(own-[a-z2-7]+\S*)")
_SAMPLE = Plan(("...",) * 4)


class PackForm(forms.ModelForm[Pack]):
    class Meta:
        model = Pack
        fields = ["title", "story"]
        field_classes = {"title": LineField, "story": LineField}
        labels = {"title": gettext_lazy("Title"), "story": gettext_lazy("A line about it (optional)")}
        widgets = {"story": forms.Textarea({"rows": 2, "class": "words"})}


class ChangePackForm(PackForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        send_back_initial(self)


def pictured_looks() -> list[tuple[str, str]]:
    return [
        (look, format_html("{}<span>{}</span>", small_picture(_SAMPLE, look, lit=True), name))
        for look, name in look_choices()
    ]


class PackTowerForm(forms.ModelForm[PackTower]):
    board = forms.CharField(
        label=gettext_lazy("Board"),
        strip=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off", "translate": "no"}),
        help_text=gettext_lazy(
            "A line for each floor: . dark, o lit, x and * the same but jammed, # wall. "
            "Or paste the link of any tower on this site."
        ),
    )
    look = forms.ChoiceField(
        label=pgettext_lazy("of a tower", "Look"),
        choices=pictured_looks,
        required=False,
        widget=forms.RadioSelect({"class": "looks"}),
    )
    field_order = ["board", "name", "story", "look"]

    class Meta:
        model = PackTower
        fields = ["name", "story", "look"]
        field_classes = {"name": LineField, "story": LineField}
        labels = {"name": pgettext_lazy("of a tower", "Name"), "story": gettext_lazy("A line of story (optional)")}

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """Takes the request because solving is rate-limited by network."""
        super().__init__(*args, **kwargs)
        self.request = request
        self.fields["name"].required = False
        self.initial["look"] = (kwargs.get("initial") or {}).get("look", "")  # not the model's default

    def clean_board(self) -> Tower:
        text = self.cleaned_data["board"]
        if link := _LINK.fullmatch(text.strip()):
            try:
                text = write_plan(_plan_at(self.request, link[1] or f"{TOWERS.prefix}/{link[2]}"))
            except (Http404, PlanError) as error:
                raise forms.ValidationError(f"{capfirst(str(error)).removesuffix('.')}.") from None
        return clean_plan(text, self._solve)

    def _solve(self, plan: Plan) -> Tower:
        plan.check_size()
        TOWERS.check_not_todays(plan)
        return Tower.solved(plan, solve_with_limits(self.request, plan))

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


class ChangeTowerForm(PackTowerForm):
    place = forms.IntegerField(label=gettext_lazy("Place in the pack"), min_value=1, max_value=1000, required=False)
    field_order = ["name", "story", "place", "board", "look"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        send_back_initial(self)

    def changed_fields(self) -> list[str]:
        """The tower's fields that the user changed. An emptied name is not among them."""
        fields: list[str] = [field for field in ("story", "look") if field in self.changed_data]
        if "name" in self.changed_data and self.cleaned_data["name"]:
            fields.append("name")
        if "board" in self.changed_data:
            fields += ["plan", "par", "grade"]
        return fields


def _plan_at(request: HttpRequest, address: str) -> Plan:
    """The plan that an address of this site shows to this visitor. Raises Http404, PlanError or RefusedError."""
    parts = urlsplit(address)
    try:
        route = resolve(parts.path)
    except Resolver404:
        raise PlanError(_("that is not the link of a tower on this site")) from None
    query, game, name = QueryDict(parts.query), route.kwargs.get("game"), route.kwargs.get("name", "")
    if game is TOWERS and name.startswith("own-"):
        return decode(name.removeprefix("own-"))
    if game and name and isinstance(puzzle := game.deal(name, request).puzzle, Tower):
        return puzzle.plan
    if route.view_name == "towers:workshop" and query.get("board"):
        return painted(decode(query["board"]), query.get("brush", ""), split_steps(query.get("paint", "")))[0]
    if route.view_name.startswith("towers:solver") and query:
        if route.kwargs.get("preset", "grid") == "grid" and (plan := read_setup(query).plan):
            return plan
        raise PlanError(
            _(
                "that puzzle of the solver cannot be a tower: it is too large, is no grid, has more than two states, "
                "or has another goal than all on or all off"
            )
        )
    raise PlanError(_("that link does not name one tower. Open the tower, and copy its address"))
