"""The pages for Django's own errors."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from core.guards.exceptions import RefusedError


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        reason = "The site does not answer under this name. Its operator names it with SITE_URL and ALLOWED_HOSTS."
    else:
        reason = "The request was malformed, or had too many parts. Go back and try again."
    return RefusedError(400, "A garbled request", reason).response()


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return RefusedError(403, "Not for you", "Your account has no right to do that.").response()


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    given = exception.args[0] if exception.args else None
    reason = (
        given if isinstance(given, str) else "There is no page at this address. It may have been cut short or mistyped."
    )
    return RefusedError(404, "No light on here", reason).response()


def server_error(request: HttpRequest) -> HttpResponse:
    return RefusedError(500, "A fuse has blown", "Something went wrong on our side, and it has been logged.").response()
