from collections.abc import Iterable
from typing import Any

from django import forms

from core.forms import clean_line
from core.leagues.models import League, Membership


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name"]
        labels = {"name": "Name of the league"}

    def clean_name(self) -> str:
        return clean_line(self.cleaned_data["name"])


class LabelField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_line(super().to_python(value) or "")


class LabelsForm(forms.Form):
    """A field for each member, named by their account's id."""

    def __init__(self, memberships: Iterable[Membership], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for each in memberships:
            self.fields[f"label-{each.user_id}"] = LabelField(
                label=each.user.username,
                initial=each.label,
                required=False,
                max_length=60,
                widget=forms.TextInput({"autocomplete": "off"}),
            )

    def labels(self) -> dict[int, str]:
        """Without those who joined after the page was opened."""
        return {int(name.removeprefix("label-")): text for name, text in self.cleaned_data.items() if name in self.data}
