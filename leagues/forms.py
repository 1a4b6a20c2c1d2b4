import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from core.forms import LineField, clean_line, send_back_initial
from core.text import NotTextError, normalize, read_text, shorten
from core.translation import thousands
from leagues.membership import MAX_MEMBERS
from leagues.models import League
from leagues.pupils import MAX_REAL_NAME
from leagues.roster import Reading, read_names
from leagues.zones import ZoneField

MAX_TEXT = 100_000
_NOT_TEXT_FILES = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".docx", ".doc", ".rtf", ".pdf"}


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


class RosterForm(forms.Form):
    """Unless the list is plain, the form comes back with the names as they were read, to be checked."""

    names = forms.CharField(
        label=gettext_lazy("Pupils’ names"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "class": "words", "spellcheck": "false", "autocomplete": "off"}),
        help_text=gettext_lazy(
            "One a line, or pasted from a register or spreadsheet. First names or initials are enough."
        ),
    )
    file = forms.FileField(label=gettext_lazy("Or a CSV or text file"), required=False, allow_empty_file=True)
    # What was first sent. While it is there, the names have been shown, and each line is taken as it stands.
    source = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.text, self.reading, self.is_checked = "", Reading(), False
        self.known: list[str] = []  # those left out because the class has them

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if {"names", "source"} & set(self.errors):
            return data
        is_swap = "swap" in self.data
        text = self.text = self._read(data["source"] if is_swap else data["names"])
        # A tab cannot be typed, so it comes from another paste.
        self.is_checked = bool(data["source"]) and not (is_swap or data.get("file") or "\t" in text)
        if self.is_checked:
            self.reading = Reading([line.strip() for line in text.split("\n") if line.strip()])
        else:
            self.reading = read_names(text, swap=self.data.get("swap") == "1")
            self._show(names=text, source="")  # a browser forgets the file
        self._check_names()
        return data

    def _read(self, typed: str) -> str:
        upload = self.cleaned_data.get("file")
        file = shorten(upload.name) if upload else ""
        if upload and PurePath(upload.name).suffix.lower() in _NOT_TEXT_FILES:
            reason = _(
                "“%(file)s” is not a text file. Open it, copy the names and paste them here, or save it as “CSV UTF-8”."
            )
            raise forms.ValidationError(reason % {"file": file})
        if upload and typed.strip() and not self.cleaned_data["source"]:
            raise forms.ValidationError(_("There are names in the box too. To use the file, empty the box first."))
        if upload and upload.size > MAX_TEXT:
            reason = _("“%(file)s” is too long for one class. Copy only the names.")
            raise forms.ValidationError(reason % {"file": file})
        if not upload and len(typed) > MAX_TEXT:
            raise forms.ValidationError(_("The list is too long for one class. Copy only the names."))
        try:
            return read_text(upload.read()) if upload else normalize(typed)
        except NotTextError as error:
            if upload:
                reason = _("“%(file)s” cannot be used: %(cause)s. Or open it, copy the names and paste them here.")
            else:
                reason = _("The list cannot be used: %(cause)s.")
            raise forms.ValidationError(reason % {"file": file, "cause": error}) from None

    def _check_names(self) -> None:
        names = self.reading.names
        if len(names) >= MAX_MEMBERS:
            reason = ngettext(
                "That is %(count)s name, and a class has room for %(most)s pupils.",
                "That is %(count)s names, and a class has room for %(most)s pupils.",
                len(names),
            )
            raise forms.ValidationError(reason % {"count": thousands(len(names)), "most": MAX_MEMBERS - 1})
        if not self.reading.is_plain:
            return  # the teacher has yet to put them right
        if not names:
            self.add_error("names", _("Give at least one name."))
        for name in names:
            if len(clean_line(name)) > MAX_REAL_NAME:
                reason = _("“%(name)s” is longer than %(most)s characters. Put one name a line.")
                self.add_error("names", reason % {"name": shorten(name), "most": MAX_REAL_NAME})

    @property
    def pupil_names(self) -> list[str]:
        return [" ".join(name.split()) for name in self.reading.names]

    def leave_out(self, classmates: Iterable[str]) -> None:
        """A register is often pasted again for the sake of one newcomer."""
        unmatched = Counter(re.sub(r" \(\d+\)$", "", name).casefold() for name in classmates)  # as in "Sam Lee (2)"
        new: list[str] = []
        for name in self.reading.names:
            (self.known if unmatched[name.casefold()] > 0 else new).append(name)
            unmatched[name.casefold()] -= 1
        self.reading.names = new

    def show_reading(self) -> None:
        self._show(names="\n".join(self.reading.names), source=self.text)
        self.fields["names"].widget.attrs["rows"] = min(len(self.reading.names) + 2, 32)
        self.fields["names"].help_text = _("Each line becomes one card, just as it stands. You can change them here.")

    def _show(self, **values: str) -> None:
        self.data = dict(self.data.items()) | values


class ClassForm(RosterForm):
    name = LineField(label=gettext_lazy("Name of the class"), max_length=40, required=False)
    zone = ZoneField(label=gettext_lazy("Time zone, for deadlines"), required=False, from_browser=True)
    language = LanguageField()
    field_order = ["name", "names", "file", "zone", "language"]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["name"].widget.attrs["placeholder"] = _("My class")

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or _("My class")


class RenamePupilForm(forms.Form):
    name = LineField(
        label=pgettext_lazy("of a pupil", "Name"),
        max_length=MAX_REAL_NAME,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        send_back_initial(self)
