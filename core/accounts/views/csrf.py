"""A form that fails Django's CSRF check is told why."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from core.accounts.views.base import next_page_url
from core.guards.exceptions import RefusedError
from core.guards.origin import foreign_request_refusal, is_same_origin, own_origin
from core.text import shorten

_SIGN_IN_VIEWS = ("accounts:login", "admin:login")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    names_a_source = "Origin" in request.headers or "Sec-Fetch-Site" in request.headers
    if names_a_source and not is_same_origin(request, "Origin"):
        return foreign_request_refusal(request).response()
    origin = request.headers.get("Origin")
    if origin and origin not in (own_origin(request), settings.SITE_URL):
        cause = (
            f"That form came from {shorten(origin, 80)}, and the site thinks that it is {own_origin(request)}. "
            "Its operator has to set SITE_URL to the public address, and have any proxy pass the Host header on."
        )
        return RefusedError(403, "The site is set up wrongly", cause).response()
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        cause = "This form needs cookies, and your browser sent none. Allow them, then open the form again."
        return RefusedError(403, "Cookies are needed", cause, retry_url=_form_url(request)).response()
    # Signing in renews the token, which outdates the forms in other tabs.
    name = request.user.get_username()
    if name and _signs_in_as(request, name):
        return redirect(next_page_url(request))
    if name:
        cause = f"You signed in as {name} after that form was opened, so it was not taken. Nothing was changed."
    else:
        cause = "That form is from an earlier visit or sign-in, so it was not taken. Nothing was changed."
    return RefusedError(403, "That form is out of date", cause, retry_url=_form_url(request)).response()


def _signs_in_as(request: HttpRequest, name: str) -> bool:
    is_sign_in = request.resolver_match is not None and request.resolver_match.view_name in _SIGN_IN_VIEWS
    return is_sign_in and request.POST.get("username", "").strip().lower() == name.lower()


def _form_url(request: HttpRequest) -> str:
    """The page that the form was on, which need not be where it was sent."""
    referer = request.headers.get("Referer", "")
    return referer if referer.startswith(f"{own_origin(request)}/") else request.get_full_path()
