"""Towers grown to a curator's order."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from django import forms

from core.dice import Dice
from towers.admin.preview import TowerPreview
from towers.catalog import catalog
from towers.models import Campaign
from towers.publishing import free_number, taken_tower_slugs
from towers.rules.generators import OUTLINES, Recipe, graded_towers, lit_outline
from towers.rules.plan import Plan, PlanError
from towers.rules.reasoning import GRADES
from towers.rules.symmetry import canonical_form
from towers.rules.tower import Tower
from towers.rules.wiring import WIRINGS
from towers.scene.looks import LOOKS

WANTED, TRIES = 8, 200
GRADED_TRIES = 40  # each costs far more


class Candidate(NamedTuple):
    preview: TowerPreview
    name: str
    slug: str


def as_typed(candidate: Candidate, sent: Mapping[str, Any]) -> Candidate:
    """With the name and slug that the curator gave it, if it is the one that they sent."""
    if sent.get("plan", "").split() != candidate.preview.text.split():
        return candidate
    return Candidate(candidate.preview, sent.get("name", ""), sent.get("slug", ""))


class SuggestionForm(forms.Form):
    campaign = forms.ModelChoiceField(Campaign.objects.order_by("-id"), empty_label=None)
    shape = forms.ChoiceField(choices=[(name, name.capitalize()) for name in OUTLINES])
    floors = forms.IntegerField(min_value=3, max_value=8, initial=5)
    columns = forms.IntegerField(min_value=3, max_value=8, initial=5)
    wiring = forms.ChoiceField(choices=[(name, name.capitalize()) for name in WIRINGS])
    jams = forms.IntegerField(label="Jammed switches", min_value=0, max_value=3, initial=0)
    grade = forms.TypedChoiceField(
        choices=[("", "Any"), *((each, each) for each in GRADES)], coerce=int, required=False
    )
    least = forms.IntegerField(label="Par from", min_value=1, max_value=32, initial=4)
    most = forms.IntegerField(label="Par to", min_value=1, max_value=32, initial=7)
    batch = forms.IntegerField(min_value=0, max_value=10**6, required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.cleaned_data["least"] > self.cleaned_data["most"]:
            raise forms.ValidationError("The range of par runs backwards.")
        return self.cleaned_data

    def candidates(self) -> list[Candidate]:
        """None is a tower that the site has already, however turned."""
        options = self.cleaned_data
        pars = range(options["least"], options["most"] + 1)
        name = f"suggestion-{options['batch'] or 0}"
        looks = Dice(name, "looks").sample(tuple(LOOKS), WANTED)
        seen = {canonical_form(deal.puzzle.plan) for deal in catalog().deals.values()}
        taken = taken_tower_slugs()
        found: list[Candidate] = []
        with suppress(PlanError):
            for tower in self._towers(Dice(name, "towers")):
                if tower.par in pars and (like := canonical_form(tower.plan)) not in seen:
                    seen.add(like)
                    look = looks[len(found)]
                    number = free_number(look, taken)
                    found.append(
                        Candidate(TowerPreview(tower, look), f"{look.capitalize()} No. {number}", f"{look}-{number}")
                    )
                if len(found) == WANTED:
                    break
        return found

    def _towers(self, dice: Dice) -> Iterator[Tower]:
        options = self.cleaned_data
        floors, columns, least, most = options["floors"], options["columns"], options["least"], options["most"]
        if options["grade"]:
            lit = Plan(lit_outline(options["shape"], floors, columns), options["wiring"])
            return graded_towers(lit, options["grade"], (least, most), dice, GRADED_TRIES)
        recipe = Recipe(
            (options["wiring"],),
            (options["shape"],),
            (floors, floors),
            (columns, columns),
            (least, most + 2),
            options["jams"],
        )
        return recipe.towers(dice, TRIES)
