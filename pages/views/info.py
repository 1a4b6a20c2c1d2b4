"""Small fixed pages."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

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
    return render(request, "pages/privacy.html", {"contact": settings.CONTACT_EMAIL})
