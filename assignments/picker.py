"""The form that sets assignments."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assignments.choices import find_source
from assignments.forms import AssignmentForm
from assignments.models import MAX_GENERATED, MAX_PUZZLES, Assignment
from assignments.sources import Source
from core import clock
from core.forms import LineField
from core.text import shorten
from leagues.models import League
from leagues.zones import local_day

DEFAULT_COUNT = 5
MAX_AT_ONCE = 20
LONGEST_TITLE = 80
LONGEST_NOTE = 300  # which leaves room for a ready lesson's own


def usual_due(league: League) -> date:
    return local_day(league.zone) + 7 * clock.DAY


class WhatField(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """The form looks each one up, because the address of any pack will do."""
        return True


class NewAssignmentsForm(AssignmentForm):
    """Adds the choice of puzzles, which is made once. Each choice becomes one of `assignments`."""

    what = WhatField(required=False)
    link = forms.CharField(label=gettext_lazy("Or the link of somebody else’s pack"), required=False, max_length=500)
    count = forms.IntegerField(
        label=gettext_lazy("How many of each"),
        required=False,
        initial=DEFAULT_COUNT,
        min_value=1,
        max_value=MAX_GENERATED,
    )
    per_member = forms.BooleanField(
        label=gettext_lazy("Different ones for each member"),
        required=False,
        help_text=gettext_lazy("Then answers cannot be passed round."),
    )
    title = LineField(label=gettext_lazy("Title (optional)"), max_length=LONGEST_TITLE, required=False)
    note = LineField(
        label=gettext_lazy("A note to pupils (optional)"),
        max_length=LONGEST_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3, "class": "words"}),
        help_text=gettext_lazy("A ready lesson’s own instructions follow it."),
    )

    def __init__(self, league: League, **kwargs: Any) -> None:
        super().__init__(league, **kwargs)
        self.initial["due"] = usual_due(league)
        self.sources: list[Source] = []

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        ticked, link = [value.strip() for value in data.get("what", ()) if value.strip()], data.get("link")
        if ticked and link:
            self.add_error("link", _("Choose from the list or paste a link, but not both."))
        elif not (ticked or link):
            self.add_error("what", _("Choose something to set."))
        elif len(ticked) > MAX_AT_ONCE:
            reason = _("That is %(count)s choices. Set up to %(most)s at a time.")
            self.add_error("what", reason % {"count": len(ticked), "most": MAX_AT_ONCE})
        else:
            try:
                self.sources = list({source.value: source for source in map(_settable, ticked or [link])}.values())
            except forms.ValidationError as error:
                self.add_error("link" if link else "what", error)
        if data.get("per_member") and self.sources and not any(source.kind for source in self.sources):
            self.add_error("per_member", _("Only logic towers, grids and lantern rows can differ for each member."))
        return data

    def assignments(self) -> list[Assignment]:
        """Unsaved, in the order chosen."""
        data = self.cleaned_data
        count = data["count"] or DEFAULT_COUNT
        return [
            Assignment(
                **self._titles(source, count),
                note=f"{data['note']} {source.note}".strip(),
                game=source.game,
                puzzles=source.names(count),
                per_member=data["per_member"] and bool(source.kind),
                deadline=self.instance.deadline,
            )
            for source in self.sources
        ]

    def _titles(self, source: Source, count: int) -> dict[str, str]:
        """Several that share a typed title are told apart by their own."""
        typed, own = self.cleaned_data["title"], source.title(count)
        if typed and len(self.sources) == 1:
            return {"title": typed}
        start = f"{shorten(typed)}: " if typed else ""
        own = shorten(own, LONGEST_TITLE - len(start))
        return {"title": start + own, "site_title": own if source.kind or source.site_title else ""}


def _settable(what: str) -> Source:
    source = find_source(what)
    if source is None and what.startswith("lesson:"):
        raise forms.ValidationError(_("That lesson is not on offer now. Choose something else."))
    if source is None:
        reason = _("There is no pack, campaign, street or kind of puzzle at “%(what)s”.")
        raise forms.ValidationError(reason % {"what": shorten(what)})
    if not (source.kind or source.puzzles):
        raise forms.ValidationError(_("“%(title)s” has no towers yet.") % {"title": source.label})
    if (size := len(source.puzzles)) > MAX_PUZZLES:
        reason = _("“%(title)s” has %(count)s towers, and an assignment holds %(most)s. Set a street of it.")
        raise forms.ValidationError(reason % {"title": source.label, "count": size, "most": MAX_PUZZLES})
    return source
