"""The first and last things done to every request."""

from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.utils.encoding import escape_uri_path, iri_to_uri
from django.utils.http import escape_leading_slashes

from core.guards.outage import OUTAGE, unavailable
from core.guards.refusals import RefusedError

Handler = Callable[[HttpRequest], HttpResponse]


def utf8_only(application: WSGIApplication) -> WSGIApplication:
    """Every page here sends UTF-8. Django would use any codec that a client names, and fail before its middleware."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        if parameters:
            environ["CONTENT_TYPE"] = ";".join(
                [kind, *(p for p in parameters if p.strip().lower().startswith("boundary="))]
            )
        return application(environ, start_response)

    return guarded


def behind_proxy(get_response: Handler) -> Handler:
    """An https:// SITE_URL means that a proxy ends TLS, so a request is secure unless a trusted proxy denies it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.HTTPS:
            plain = settings.TRUSTED_PROXIES and request.META.get("HTTP_X_FORWARDED_PROTO") == "http"
            request.META["wsgi.url_scheme"] = "http" if plain else "https"
        return get_response(request)

    return middleware


class EdgeMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            _check_size(request)
            _check_text(request)
        except RefusedError as refusal:
            return refusal.page()
        response = _without_slash(request) or self.get_response(request)
        if request.path.startswith("/admin/"):
            response._csp_update = {"script-src": ["'self'"], "connect-src": ["'self'"]}  # type: ignore[attr-defined]
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, OUTAGE):
            exception = unavailable(exception)
        return exception.page() if isinstance(exception, RefusedError) else None


def _check_size(request: HttpRequest) -> None:
    length, most = str(request.META.get("CONTENT_LENGTH") or 0), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if not (length.isascii() and length.isdigit()):
        raise RefusedError(400, "A garbled request", "The request’s length is not a number.")
    if len(length) > 12 or int(length) > most:
        reason = f"The site takes at most {most // 1024} KB at a time. Go back, and send something smaller."
        raise RefusedError(413, "Too large", reason)
    if length == "0" and "HTTP_TRANSFER_ENCODING" in request.META:
        raise RefusedError(411, "Length needed", "Send the request with a Content-Length header.")


def _check_text(request: HttpRequest) -> None:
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


def _without_slash(request: HttpRequest) -> HttpResponse | None:
    path = request.path
    if path == "/" or not path.endswith("/") or path.startswith("/admin/"):
        return None
    query = request.META.get("QUERY_STRING", "")
    target = escape_leading_slashes(escape_uri_path(path.rstrip("/") or "/")) + (
        f"?{iri_to_uri(query)}" if query else ""
    )
    return HttpResponsePermanentRedirect(target, preserve_request=request.method not in ("GET", "HEAD"))
