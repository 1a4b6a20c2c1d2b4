from datetime import date, timedelta
from typing import Any

from django import forms

from assignments.models import Assignment
from core import clock
from core.forms import LineField, send_back_initial

FURTHEST = timedelta(days=366)


class AssignmentForm(forms.ModelForm[Assignment]):
    """What the owner chooses when setting an assignment, and can change later."""

    class Meta:
        model = Assignment
        fields = ["due", "title"]
        field_classes = {"title": LineField}
        labels = {"due": "Due by the end of"}
        widgets = {"due": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}
        help_texts = {"due": "A day ends at midnight UTC. Later finishes still count, and are marked late."}
        error_messages = {"due": {"invalid": "Write the date as year, month and day, like 2027-01-31."}}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if self.instance.pk:
            send_back_initial(self)

    def clean_due(self) -> date:
        due: date = self.cleaned_data["due"]
        if due < (earliest := self.instance.made.date()):
            raise forms.ValidationError(f"That day is too early. Choose {clock.long_date(earliest)} or later.")
        if due > clock.today() + FURTHEST:
            raise forms.ValidationError("That is more than a year away. Choose an earlier day.")
        return due
