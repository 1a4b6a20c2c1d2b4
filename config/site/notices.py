"""Small fixed pages, and the pages for errors."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from core.guards.exceptions import RefusedError

# Positions, and the endless numbered puzzles, would keep a crawler busy for ever.
_NO_CRAWLING = (
    *("/tower/*/", "/tower/random", "/tower/own-", "/grid/", "/lanterns/*/", "/lanterns/row-"),
    *("/workshop?", "/how-it-works?", "/account", "/leagues/", "/admin/"),
)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    previews = (f"Allow: /{game}/*/preview.png" for game in ("tower", "grid", "lanterns"))
    lines = ["User-agent: *", *previews, *(f"Disallow: {path}" for path in _NO_CRAWLING), ""]
    return HttpResponse("\n".join(lines), content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icon.png"))


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "site/privacy.html", {"contact": settings.CONTACT_EMAIL})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        reason = "The site does not answer under this name. Its operator sets the public address with SITE_URL."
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
