from django import forms

from core.forms import clean_line
from core.leagues.models import League


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name"]
        labels = {"name": "Name of the league"}

    def clean_name(self) -> str:
        return clean_line(self.cleaned_data["name"])
