from datetime import date, timedelta
from typing import Any

from django import forms

from assignments.models import MAX_GENERATED, MAX_PUZZLES, Assignment
from assignments.sources import choices_for, find_source
from core import clock
from core.accounts.models import User
from core.forms import clean_line, send_back_initial
from core.text import shorten

FURTHEST = timedelta(days=366)
DEFAULT_COUNT = 5


class AssignmentForm(forms.Form):
    due = forms.DateField(
        label="Due by the end of",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        help_text="A day ends at midnight UTC. Later finishes still count, and are marked late.",
        error_messages={"invalid": "Write the date as year, month and day, like 2027-01-31."},
    )
    title = forms.CharField(max_length=80)

    def clean_due(self) -> date:
        due: date = self.cleaned_data["due"]
        if due < self.earliest_due():
            raise forms.ValidationError(
                f"That day is too early. Choose {clock.long_date(self.earliest_due())} or later."
            )
        if due > clock.today() + FURTHEST:
            raise forms.ValidationError("That is more than a year away. Choose an earlier day.")
        return due

    def clean_title(self) -> str:
        return clean_line(self.cleaned_data["title"])

    def earliest_due(self) -> date:
        """One that is set already can be due on any day since."""
        since: date = self.initial.get("since", clock.today())
        return since


class ChangeAssignmentForm(AssignmentForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        send_back_initial(self)


class NewAssignmentForm(AssignmentForm):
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
    title = forms.CharField(label="Title (optional)", max_length=80, required=False)

    def __init__(self, owner: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["what"].widget.choices = [("", "Choose"), *choices_for(owner)]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        what, link = data.get("what", ""), data.get("link", "")
        field = "link" if link else "what"
        self.source = find_source(link or what)
        if what and link:
            self.add_error(field, "Choose from the list or paste a link, but not both.")
        elif not (what or link):
            self.add_error(field, "Choose something to set.")
        elif self.source is None:
            self.add_error(field, f"There is no pack, campaign, street or kind of puzzle at “{shorten(link or what)}”.")
        elif not (self.source.kind or self.source.puzzles):
            self.add_error(field, "That pack has no towers yet.")
        elif (size := len(self.source.puzzles)) > MAX_PUZZLES:
            self.add_error(field, f"That has {size} towers, and an assignment holds {MAX_PUZZLES}. Set a street of it.")
        elif data.get("per_member") and not self.source.kind:
            self.add_error("per_member", "Only logic towers, grids and lantern rows can differ for each member.")
        return data

    def unsaved_assignment(self) -> Assignment:
        assert self.source
        data = self.cleaned_data
        count = data["count"] or DEFAULT_COUNT
        return Assignment(
            title=data["title"] or shorten(self.source.title(count), 80),
            game=self.source.game,
            puzzles=self.source.names(count),
            per_member=data["per_member"],
            due=data["due"],
        )
