from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.generic.edit import FormMixin, ProcessFormView

from core.guards.exceptions import RefusedError
from core.guards.outage import OUTAGE_ERRORS, report_outage


class RefusalFormMixin(FormMixin[Any], ProcessFormView):
    """A refusal or an outage shows the form again with the reason, so that nothing typed is lost."""

    # Django would take a PUT for a POST, and the origin check looks at POSTs alone.
    http_method_names = ["get", "post", "head", "options"]

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        try:
            return self.form_valid(form) if form.is_valid() else self.form_invalid(form)
        except RefusedError as error:
            refusal = error
        except OUTAGE_ERRORS as error:
            refusal = report_outage(error)
        form.add_error(None, refusal.reason)
        return refusal.apply_to(self.form_invalid(form))
