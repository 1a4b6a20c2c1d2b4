"""What every app's forms share."""

import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import BaseForm, CharField
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from core.text import NotTextError, is_visible, normalize

SUBMISSION_FIELD = "submission"  # what `{% submission_id %}` writes


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def send_back_initial(form: BaseForm, *names: str) -> None:
    """Makes `changed_data` go by what the page showed, so that a form which was opened long ago undoes nothing.

    It applies to the named fields, or else to all that can be edited.
    """
    is_from_script = form.is_bound and not any(form.add_initial_prefix(name) in form.data for name in form.fields)
    for name in names or form.fields:
        field = form.fields[name]
        if is_from_script and not field.widget.value_omitted_from_data(form.data, form.files, form.add_prefix(name)):
            continue  # it saw no page, so Django compares what it sent with the form's `initial`
        field.show_hidden_initial = not (field.disabled or field.widget.is_hidden)


def submission_hash(request: HttpRequest) -> str:
    """Is the same for two copies of a POST that has a submission id, and cannot be guessed without that POST."""
    content = request.POST.urlencode() if request.POST.get(SUBMISSION_FIELD) else secrets.token_hex()
    return salted_hmac("submission hash", request.path + content, algorithm="sha256").hexdigest()


def clean_line(text: str) -> str:
    """Cleans a typed name or title into one line. It may be empty, but not invisible."""
    try:
        line = " ".join(normalize(text).split())
    except NotTextError:
        raise ValidationError(_("That holds an invisible control character. Type it again.")) from None
    if text.strip() and not is_visible(line):
        raise ValidationError(_("That name is invisible. Give it a letter, digit or symbol that can be seen."))
    return line


class LineField(CharField):
    """A name or title that is typed, although a file may have stored one that no typing could give."""

    def clean(self, value: Any) -> str:
        """Not in `to_python`, or an odd stored name that nobody touched would count as changed."""
        return clean_line(super().clean(value))

    def prepare_value(self, value: Any) -> Any:
        """A browser would drop the line ends in a stored one, and run the words together."""
        return " ".join(value.splitlines()) if value else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        """Spaces around a stored one are no change either."""
        return super().has_changed(self.to_python(self.prepare_value(initial)), data)
