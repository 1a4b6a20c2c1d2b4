from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from core.forms import LineField, clean_line, send_back_initial
from leagues.models import League


class LeagueForm(forms.ModelForm[League]):
    class Meta:
        model = League
        fields = ["name"]
        labels = {"name": gettext_lazy("Name of the league")}
        field_classes = {"name": LineField}


class RenameForm(LeagueForm):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["name"].label = pgettext("of a league", "Name")
        send_back_initial(self)


class LanguageField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=gettext_lazy("Language for pupils"),
            choices=lambda: [("", _("Each pupil’s browser decides")), *settings.LANGUAGES],
            required=False,
            widget=forms.Select({"translate": "no"}),
        )


class LanguageForm(forms.Form):
    language = LanguageField()


class LabelField(forms.CharField):
    def __init__(self, name: str, initial: str) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(label=name, initial=initial, required=False, max_length=60, widget=widget)

    def to_python(self, value: Any) -> str:
        return clean_line(super().to_python(value) or "")


class LabelsForm(forms.Form):
    """A field for each pupil without a card and each kept label, named by the account's id."""

    def __init__(self, league: League, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for each in league.memberships.taught().without_cards().by_name():
            self.fields[f"label-{each.user_id}"] = LabelField(each.user.username, each.label)
        for kept in league.kept_labels.order_by("pk"):  # their names left with them
            self.fields[f"label-{kept.user_id}"] = LabelField(_("A former member"), kept.label)
        send_back_initial(self)

    def changed_labels(self) -> dict[int, str]:
        names = [name for name in self.changed_data if name in self.data]
        return {int(name.removeprefix("label-")): self.cleaned_data[name] for name in names}
