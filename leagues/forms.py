from typing import Any

from django import forms

from core.forms import clean_line, was_edited
from leagues.models import League


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name"]
        labels = {"name": "Name of the league"}

    def clean_name(self) -> str:
        return clean_line(self.cleaned_data["name"])


class RenameForm(LeagueForm):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["name"].show_hidden_initial = True


class LabelField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_line(super().to_python(value) or "")


class LabelsForm(forms.Form):
    """A field for each member and each kept label, named by the account's id."""

    def __init__(self, league: League, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for each in league.memberships.others():
            self._add_field(each.user_id, each.user.username, each.label)
        for kept in league.kept_labels.order_by("pk"):
            self._add_field(kept.user_id, "A former member", kept.label)  # their name left with them

    def labels(self) -> dict[int, str]:
        """Only those that were changed on the page."""
        edited = [name for name in self.fields if name in self.data and was_edited(self, name)]
        return {int(name.removeprefix("label-")): self.cleaned_data[name] for name in edited}

    def _add_field(self, user_id: int, name: str, label: str) -> None:
        self.fields[f"label-{user_id}"] = LabelField(
            label=name,
            initial=label,
            show_hidden_initial=True,
            required=False,
            max_length=60,
            widget=forms.TextInput({"autocomplete": "off"}),
        )
