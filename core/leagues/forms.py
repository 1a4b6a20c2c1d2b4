from django import forms

from core.leagues.models import League
from core.text import is_visible


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name"]
        labels = {"name": "Name of the league"}

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not is_visible(name):
            raise forms.ValidationError("That name is invisible. Give it a letter, digit or symbol that can be seen.")
        return name
