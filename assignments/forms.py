from datetime import date, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from assignments.choices import find_source
from assignments.models import MAX_GENERATED, MAX_PUZZLES, Assignment
from assignments.sources import Source
from core import clock
from core.forms import LineField, send_back_initial
from core.text import shorten
from leagues.models import League, Membership
from leagues.zones import ZoneField, end_of_day, local_day, zone_name

FURTHEST = timedelta(days=366)
USUAL_EXTENSION = timedelta(days=7)
DEFAULT_COUNT = 5
MAX_AT_ONCE = 20
LONGEST_TITLE = 80
LONGEST_NOTE = 300  # which leaves room for a ready lesson's own


class DueField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_error_messages = {"invalid": gettext_lazy("Write the date as year, month and day, like 2027-01-31.")}


def check_due(due: date, earliest: date, league: League) -> None:
    if due < earliest:
        reason = _("That day is too early. Choose %(day)s or later.")
        raise forms.ValidationError(reason % {"day": clock.long_date(earliest)})
    if due > local_day(league.zone) + FURTHEST:
        raise forms.ValidationError(_("That is more than a year away. Choose an earlier day."))


class AssignmentForm(forms.ModelForm[Assignment]):
    """What a teacher chooses when setting an assignment, and can change later."""

    due = DueField(label=gettext_lazy("Due by the end of"))

    class Meta:
        model = Assignment
        fields = ["due", "title", "note"]
        field_classes = {"title": LineField, "note": LineField}
        labels = {"title": gettext_lazy("Title"), "note": gettext_lazy("A note to pupils (optional)")}
        widgets = {"note": forms.Textarea({"rows": 3, "class": "words"})}

    def __init__(self, league: League, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.league = league
        help_text = _("A day ends at midnight %(zone)s. Later finishes still count, and are marked late.")
        self.fields["due"].help_text = help_text % {"zone": zone_name(league.zone)}

    def clean_due(self) -> date:
        due: date = self.cleaned_data["due"]
        check_due(due, local_day(self.league.zone, self.instance.made), self.league)
        self.instance.deadline = end_of_day(due, self.league.zone)
        return due


class ChangeAssignmentForm(AssignmentForm):
    """A deadline that was set in another time zone keeps its hour, unless the teacher moves it."""

    to_midnight = forms.BooleanField(label=gettext_lazy("Move it to the end of that day"), required=False)
    field_order = ["due", "to_midnight"]

    def __init__(self, instance: Assignment, **kwargs: Any) -> None:
        super().__init__(instance.league, instance=instance, **kwargs)
        self.initial["due"] = instance.due
        for name, shown in (("title", instance.shown_title), ("note", instance.shown_note)):
            self.initial[name] = shorten(shown, cast(LineField, self.fields[name]).max_length or 0)
        send_back_initial(self, "due", "title", "note")
        if instance.deadline == end_of_day(instance.due, self.league.zone):
            del self.fields["to_midnight"]
        else:
            hour = f"{instance.deadline.astimezone(self.league.zone):%H:%M}"
            help_text = _("It is due at %(hour)s %(zone)s. If you choose another day, it is due at midnight.")
            self.fields["due"].label = _("Due on")
            self.fields["due"].help_text = help_text % {"hour": hour, "zone": zone_name(self.league.zone)}

    def changes(self) -> dict[str, Any]:
        names = {"deadline" if name in ("due", "to_midnight") else name for name in self.changed_data}
        changes = {name: getattr(self.instance, name) for name in names}
        return changes | {"site_title": ""} if "title" in changes else changes


class ExtensionForm(forms.Form):
    member = forms.ChoiceField(
        label=pgettext_lazy("whose extension", "For"),
        error_messages={"invalid_choice": gettext_lazy("Choose somebody who is in the class.")},
    )
    due = DueField(label=gettext_lazy("Until the end of"))
    whole_lesson = forms.BooleanField(label=gettext_lazy("Also for what else is due at the same time"), required=False)

    def __init__(self, assignment: Assignment, members: list[Membership], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.league, zone = assignment.league, assignment.league.zone
        self.earliest = local_day(zone, assignment.deadline)  # the first day to end after the deadline
        self.initial.setdefault("due", max(assignment.due, local_day(zone)) + USUAL_EXTENSION)
        member, due = cast(forms.ChoiceField, self.fields["member"]), self.fields["due"]
        member.choices = [("", _("Choose")), *((each.pk, each.name) for each in members)]
        due.widget.attrs["min"] = self.earliest.isoformat()
        due.help_text = _("A day ends at midnight %(zone)s.") % {"zone": zone_name(zone)}
        if not assignment.lesson().exclude(pk=assignment.pk).exists():
            del self.fields["whole_lesson"]

    def clean_due(self) -> date:
        due: date = self.cleaned_data["due"]
        check_due(due, self.earliest, self.league)
        return due


class ZoneForm(forms.Form):
    zone = ZoneField(help_text=gettext_lazy("Choose a city that keeps the same time as your school."))

    def __init__(self, zone: ZoneInfo, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.initial["zone"] = zone.key
        send_back_initial(self)
        if zone.key.startswith("Etc/"):  # a bare offset, which only a browser can have chosen
            self.fields["zone"].widget.choices = [(zone.key, zone_name(zone)), *self.fields["zone"].widget.choices]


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
