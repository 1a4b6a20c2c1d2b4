"""Refusals, which are shown on an error page that can do without the database and the session."""

import logging
from math import ceil

from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from core.context_processors import site_names
from core.text import first_line

# What a database raises when it is unreachable, locked or full.
OUTAGE_ERRORS = (OperationalError, InterfaceError, InternalError)
PRIVATE_CACHE_CONTROL = "private, no-cache"
_logger = logging.getLogger(__name__)


class RefusedError(Exception):
    """Raise it anywhere under a view, and `GuardMiddleware` answers with an error page that gives the reason."""

    def __init__(
        self, status: int, title: StrOrPromise, reason: StrOrPromise, retry_after: int = 0, retry_url: str = ""
    ) -> None:
        super().__init__(str(reason))
        self.status, self.title, self.reason = status, str(title), str(reason)
        self.retry_after, self.retry_url = retry_after, retry_url

    def response(self, request: HttpRequest | None = None) -> HttpResponse:
        """Given the request, the page says who is signed in on a shared device, unless the database has failed."""
        context = {"title": self.title, "reason": self.reason, "status": self.status, "retry_url": self.retry_url}
        if self.status < 500 and getattr(getattr(request, "session", None), "is_shared", False):
            return self.apply_to(render(request, "refusal.html", context))
        page = render_to_string("refusal.html", context | site_names())
        return self.apply_to(HttpResponse(page, headers={"Cache-Control": PRIVATE_CACHE_CONTROL}))

    def apply_to(self, response: HttpResponse) -> HttpResponse:
        """Gives a response this refusal's status and headers, as when a form is shown again with what was typed."""
        response.status_code = self.status
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        return response


class RateLimitError(RefusedError):
    def __init__(self, reason: str, seconds: int) -> None:
        if seconds < 60:
            count = seconds
            wait = ngettext("Try again in %(count)s second.", "Try again in %(count)s seconds.", count)
        else:
            count = ceil(seconds / 60)
            wait = ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", count)
        super().__init__(429, _("Wait a little"), f"{reason} {wait % {'count': count}}", seconds)


def report_outage(error: Exception) -> RefusedError:
    """Logs the cause for the operator, and returns what to tell the visitor."""
    _logger.error("The database failed: %s", first_line(error))
    # A write may have been applied although its connection was lost, so this cannot say that nothing was saved.
    reason = _(
        "The site cannot reach its records just now. If you were saving something, it may not have been saved. "
        "Try again in a minute."
    )
    return RefusedError(503, _("The records are closed"), reason, retry_after=30)


def refusal_for(error: BaseException | None) -> RefusedError | None:
    """Returns what to tell the visitor about a refusal or a failed database, and None for any other error."""
    while isinstance(error, SessionInterrupted | UpdateError):  # Django's sessions wrap the database's errors
        error = error.__context__
    if isinstance(error, OUTAGE_ERRORS):
        return report_outage(error)
    return error if isinstance(error, RefusedError) else None
