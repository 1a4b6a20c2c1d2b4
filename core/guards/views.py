"""The error pages, the health check, and the mixin by which a refused form keeps what was typed."""

import sys
from typing import Any

from django.core.exceptions import DisallowedHost
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.generic.base import TemplateResponseMixin
from django.views.generic.edit import FormMixin, ProcessFormView

from core.guards.exceptions import RefusedError, refusal_for, report_outage
from core.models import SiteState


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django also comes here when the database fails to save a session."""
    if isinstance(exception, DisallowedHost):
        reason = _("The site does not answer under this name. Its operator names it with SITE_URL and ALLOWED_HOSTS.")
    else:
        reason = _("The request was malformed, or had too many parts. Go back and try again.")
    return (refusal_for(exception) or RefusedError(400, _("A garbled request"), reason)).response()


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return RefusedError(403, _("Not for you"), _("Your account has no right to do that.")).response(request)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    given = exception.args[0] if exception.args else None
    usual = _("There is no page at this address. It may have been cut short or mistyped.")
    reason = str(given) if isinstance(given, str | Promise) else usual
    return RefusedError(404, _("No light on here"), reason).response(request)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django also comes here when the database fails outside a view, where no middleware is shown the error."""
    bug = RefusedError(500, _("A fuse has blown"), _("Something went wrong on our side, and it has been logged."))
    return (refusal_for(sys.exception()) or bug).response()


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Checks the database with a write, because a locked or full one still answers reads."""
    try:
        SiteState.note_time("health")
    except DatabaseError as error:
        return report_outage(error).apply_to(HttpResponse("database unavailable\n", content_type="text/plain"))
    return HttpResponse("ok\n", content_type="text/plain")


class RefusalFormMixin(TemplateResponseMixin, FormMixin[Any], ProcessFormView):
    """A refusal or an outage shows the form again with the reason, so that nothing typed is lost."""

    # Django would take a PUT for a POST, and the origin check looks at POSTs alone.
    http_method_names = ["get", "post", "head", "options"]

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        try:
            return self.form_valid(form) if form.is_valid() else self.form_invalid(form)
        except Exception as error:
            if (refusal := refusal_for(error)) is None:
                raise
        form.add_error(None, refusal.reason)
        context = self.get_context_data(form=form)
        if refusal.status == 503:
            context["signed_in"] = None  # or the page's header would ask the database who is there
        return refusal.apply_to(self.render_to_response(context))
