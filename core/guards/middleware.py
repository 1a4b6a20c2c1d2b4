"""What every request passes before it reaches a view, and every answer after."""

from collections.abc import Callable, Iterable
from math import inf
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path, iri_to_uri
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from core.guards.exceptions import PRIVATE_CACHE_CONTROL, RefusedError, refusal_for
from core.guards.origin import is_embed, own_origin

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


class GZipTextMiddleware(GZipMiddleware):
    """Leaves out pictures and archives, which are compressed already.

    Against BREACH, Django pads each answer by a random length, and masks the CSRF token afresh.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(("text/", "application/json", "image/svg+xml")):
            return super().process_response(request, response)
        return response


def cookie_middleware(get_response: Handler) -> Handler:
    """Drops all of an embed's cookies, so that nothing further in can read or renew one, and any that holds a NUL."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_embed(request):
            request.COOKIES = {}
        else:
            request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        return get_response(request)

    return middleware


class GuardMiddleware(MiddlewareMixin):
    """Answers a request that no view should see, and shows the page for a refusal or an outage that a view raises."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            _check_size(request)
            _check_for_nul(request)
        except RefusedError as refusal:
            return refusal.response()
        # Only the admin's addresses end in a slash.
        if request.path != "/" and request.path.endswith("/") and not request.path.startswith(reverse("admin:index")):
            return _redirect_without_slash(request)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        refusal = refusal_for(exception)
        return refusal.response(request) if refusal else None


def _redirect_without_slash(request: HttpRequest) -> HttpResponse:
    target = escape_leading_slashes(escape_uri_path(request.path.rstrip("/") or "/"))
    if query := request.META.get("QUERY_STRING"):
        target += f"?{iri_to_uri(query)}"
    keeps_method = request.method not in ("GET", "HEAD")
    headers = {"Cache-Control": PRIVATE_CACHE_CONTROL}
    return HttpResponsePermanentRedirect(target, preserve_request=keeps_method, headers=headers)


def _check_size(request: HttpRequest) -> None:
    """Before the body is parsed, because Django's own limit leaves uploads out."""
    length, most = str(request.META.get("CONTENT_LENGTH") or 0), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if not (length.isascii() and length.isdigit()):
        raise RefusedError(400, _("A garbled request"), _("The request’s length is not a number."))
    size = int(length) if len(length) <= 12 else inf
    if size > most:
        if size <= 2 * most:  # as much as the proxy lets through
            request.read()  # closing on an unread body resets the connection, and the answer would be lost
        reason = _("The site takes at most %(size)s KB at a time. Go back, and send something smaller.")
        raise RefusedError(413, _("Too large"), reason % {"size": most // 1024})
    if length == "0" and "HTTP_TRANSFER_ENCODING" in request.META:
        raise RefusedError(411, _("Length needed"), _("Send the request with a Content-Length header."))


def _check_for_nul(request: HttpRequest) -> None:
    """PostgreSQL cannot hold a NUL, or even search for one. Uploads are checked by the forms that read them."""
    query = request.META.get("QUERY_STRING", "")
    nul = "\0" in request.path or "%00" in query or "\0" in query
    if request.method == "POST":
        nul = nul or any("\0" in name + "".join(values) for name, values in request.POST.lists())
    if nul:
        raise RefusedError(400, _("A garbled request"), _("The request holds a NUL character, which no text has."))


def utf8_only(application: WSGIApplication) -> WSGIApplication:
    """Drops the charset from a request's Content-Type. An odd one would crash Django before any middleware ran."""

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        media_type, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        if parameters:
            boundary = [each for each in parameters if each.strip().lower().startswith("boundary=")]
            environ["CONTENT_TYPE"] = ";".join([media_type, *boundary])
        return application(environ, start_response)

    return guarded
