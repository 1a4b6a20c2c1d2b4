"""Towers grown to a curator's order."""

from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from django import forms

from core.dice import Dice
from towers.admin.preview import TowerPreview
from towers.catalog import catalog
from towers.models import Campaign, CampaignTower, FrozenPlan
from towers.puzzle.growers import Recipe
from towers.puzzle.outlines import OUTLINES
from towers.puzzle.plan import PlanError
from towers.puzzle.symmetry import canonical_form
from towers.puzzle.wiring import WIRINGS
from towers.scene.looks import LOOKS

WANTED, TRIES = 8, 200


class Candidate(NamedTuple):
    preview: TowerPreview
    name: str
    slug: str


class SuggestionForm(forms.Form):
    campaign = forms.ModelChoiceField(Campaign.objects.order_by("-id"), empty_label=None)
    shape = forms.ChoiceField(choices=[(name, name.capitalize()) for name in OUTLINES])
    floors = forms.IntegerField(min_value=3, max_value=8, initial=5)
    columns = forms.IntegerField(min_value=3, max_value=8, initial=5)
    wiring = forms.ChoiceField(choices=[(name, name.capitalize()) for name in WIRINGS])
    jams = forms.IntegerField(label="Jammed switches", min_value=0, max_value=3, initial=0)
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
        floors, columns, pars = options["floors"], options["columns"], range(options["least"], options["most"] + 1)
        recipe = Recipe(
            (options["wiring"],),
            (options["shape"],),
            (floors, floors),
            (columns, columns),
            (pars[0], pars[-1] + 2),
            options["jams"],
        )
        name = f"suggestion-{options['batch'] or 0}"
        looks = Dice(name, "looks").sample(tuple(LOOKS), WANTED)
        seen = {canonical_form(deal.puzzle.plan) for deal in catalog().deals.values()}
        taken = {
            *CampaignTower.objects.values_list("slug", flat=True),
            *FrozenPlan.objects.values_list("slug", flat=True),
        }
        found: list[Candidate] = []
        with suppress(PlanError):
            for tower in recipe.towers(Dice(name, "towers"), TRIES):
                if tower.par in pars and (like := canonical_form(tower.plan)) not in seen:
                    seen.add(like)
                    look = looks[len(found)]
                    number = next(number for number in count(2) if f"{look}-{number}" not in taken)
                    found.append(
                        Candidate(TowerPreview(tower, look), f"{look.capitalize()} No. {number}", f"{look}-{number}")
                    )
                if len(found) == WANTED:
                    break
        return found
