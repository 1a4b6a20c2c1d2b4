from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware as sessions
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path, iri_to_uri
from django.utils.http import escape_leading_slashes

from core.database.waiting import REQUEST_SECONDS, waiting_at_most
from core.guards.exceptions import PRIVATE_CACHE_CONTROL, RefusedError
from core.guards.origin import own_origin
from core.guards.outage import OUTAGE_ERRORS, outage_behind, report_outage

Handler = Callable[[HttpRequest], HttpResponse]


def proxy_middleware(get_response: Handler) -> Handler:
    """Corrects the scheme, host and origin that a proxy or a container's network has changed."""
    health_path = reverse("healthz")

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if settings.HTTPS:
            # A proxy ends TLS, so a request is secure unless a trusted proxy denies it.
            plain = settings.TRUSTED_PROXIES and meta.get("HTTP_X_FORWARDED_PROTO") == "http"
            meta["wsgi.url_scheme"] = "http" if plain else "https"
        if request.path == health_path:
            # A probe calls by whatever address it knows, and this answer makes no use of the name.
            meta["HTTP_HOST"] = "localhost"
        if meta.get("HTTP_ORIGIN") == "null" and meta.get("HTTP_SEC_FETCH_SITE") == "same-origin":
            # `Referrer-Policy: no-referrer` blanks the origin, but the browser still vouches for it.
            meta["HTTP_ORIGIN"] = own_origin(request)
        return get_response(request)

    return middleware


def request_checks_middleware(get_response: Handler) -> Handler:
    """Refuses a body that is too large before it is parsed, and text that the database cannot hold."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            _check_size(request)
            _check_for_nul(request)
        except RefusedError as refusal:
            return refusal.response()
        return get_response(request)

    return middleware


def remove_slash_middleware(get_response: Handler) -> Handler:
    """Redirects to the address without its trailing slash, except in the admin."""

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path
        if path == "/" or not path.endswith("/") or path.startswith(reverse("admin:index")):
            return get_response(request)
        target = escape_leading_slashes(escape_uri_path(path.rstrip("/") or "/"))
        if query := request.META.get("QUERY_STRING"):
            target += f"?{iri_to_uri(query)}"
        return HttpResponsePermanentRedirect(target, preserve_request=request.method not in ("GET", "HEAD"))

    return middleware


def private_cache_middleware(get_response: Handler) -> Handler:
    """Marks every response as private, unless its view has set Cache-Control."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", PRIVATE_CACHE_CONTROL)
        return response

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Bounds a request's wait for the database, and turns a refusal or an outage into its page."""

    def __call__(self, request: HttpRequest) -> Any:
        with waiting_at_most(REQUEST_SECONDS):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, RefusedError):
            return exception.response()
        if outage := outage_behind(exception):
            return report_outage(outage).response()
        return None


class SessionMiddleware(sessions.SessionMiddleware):
    """Shows the outage page when an outage stops the session from saving. Django would answer 400 or 500."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except (SessionInterrupted, *OUTAGE_ERRORS) as error:
            if outage := outage_behind(error):
                return report_outage(outage).response()
            raise


def _check_size(request: HttpRequest) -> None:
    length, most = str(request.META.get("CONTENT_LENGTH") or 0), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if not (length.isascii() and length.isdigit()):
        raise RefusedError(400, "A garbled request", "The request’s length is not a number.")
    if len(length) > 12 or int(length) > most:
        reason = f"The site takes at most {most // 1024} KB at a time. Go back, and send something smaller."
        raise RefusedError(413, "Too large", reason)
    if length == "0" and "HTTP_TRANSFER_ENCODING" in request.META:
        raise RefusedError(411, "Length needed", "Send the request with a Content-Length header.")


def _check_for_nul(request: HttpRequest) -> None:
    """PostgreSQL cannot hold a NUL, or even search for one. Uploads are checked by the forms that read them."""
    query = request.META.get("QUERY_STRING", "")
    nul = "\0" in request.path or "%00" in query or "\0" in query
    if request.method == "POST":
        nul = nul or any("\0" in name + "".join(values) for name, values in request.POST.lists())
    if nul:
        raise RefusedError(400, "A garbled request", "The request holds a NUL character, which no text has.")
    cookies = request.META.get("HTTP_COOKIE", "")
    if "\0" in cookies or "\\" in cookies:
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
