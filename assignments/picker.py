"""Choosing what to set."""

from typing import Any

from django import forms

from assignments.forms import AssignmentForm
from assignments.models import MAX_GENERATED, MAX_PUZZLES
from assignments.sources import choices_for, find_source
from core import clock
from core.accounts.models import User
from core.forms import LineField
from core.text import shorten
from leagues.zones import local_day

DEFAULT_COUNT = 5


class NewAssignmentForm(AssignmentForm):
    """Adds the choice of puzzles, which is made once."""

    # No ChoiceField, because it also takes the address of any pack.
    what = forms.CharField(
        label="What to set",
        required=False,
        widget=forms.Select,
        help_text="Towers that are added later do not join it.",
    )
    link = forms.CharField(label="Or the link of somebody else’s pack", required=False, max_length=500)
    count = forms.IntegerField(
        label="How many", required=False, initial=DEFAULT_COUNT, min_value=1, max_value=MAX_GENERATED
    )
    per_member = forms.BooleanField(
        label="Different ones for each member", required=False, help_text="Then answers cannot be passed round."
    )
    title = LineField(label="Title (optional)", max_length=80, required=False)

    def __init__(self, owner: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["what"].widget.choices = [("", "Choose"), *choices_for(owner)]
        self.initial["due"] = local_day(self.league.zone) + 7 * clock.DAY

    def details(self) -> list[forms.BoundField]:
        """The fields that follow the choice of puzzles on the page."""
        return [self[name] for name in AssignmentForm.Meta.fields]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        what, link = data.get("what", ""), data.get("link", "")
        field = "link" if link else "what"
        source = find_source(link or what)
        if what and link:
            self.add_error(field, "Choose from the list or paste a link, but not both.")
        elif not (what or link):
            self.add_error(field, "Choose something to set.")
        elif source is None:
            self.add_error(field, f"There is no pack, campaign, street or kind of puzzle at “{shorten(link or what)}”.")
        elif not (source.kind or source.puzzles):
            self.add_error(field, "That pack has no towers yet.")
        elif (size := len(source.puzzles)) > MAX_PUZZLES:
            self.add_error(field, f"That has {size} towers, and an assignment holds {MAX_PUZZLES}. Set a street of it.")
        elif data.get("per_member") and not source.kind:
            self.add_error("per_member", "Only logic towers, grids and lantern rows can differ for each member.")
        else:
            count = data.get("count") or DEFAULT_COUNT
            data["title"] = data.get("title") or shorten(source.title(count), 80)
            self.instance.game, self.instance.puzzles = source.game, source.names(count)
            self.instance.per_member = data["per_member"]
        return data
