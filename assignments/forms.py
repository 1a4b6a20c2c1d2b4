from datetime import date, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from assignments.models import Assignment
from core import clock
from core.forms import LineField, send_back_initial
from core.text import shorten
from leagues.models import League, Membership
from leagues.zones import ZoneField, end_of_day, local_day, zone_name

FURTHEST = timedelta(days=366)
USUAL_EXTENSION = timedelta(days=7)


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
