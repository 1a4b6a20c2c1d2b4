"""A choice about how games are shown, kept in a cookie of its own."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from core.accounts.visitor import COOKIE_AGE, cookie_options


def save_preference(request: HttpRequest, cookie: str, value: str) -> HttpResponse:
    """Sets the cookie, and redirects to the form's `next` if that is on this site, or else to the home page."""
    next_url = request.POST.get("next", "")
    if not url_has_allowed_host_and_scheme(next_url, request.get_host()):
        next_url = reverse("pages:home")
    response = HttpResponseRedirect(next_url)
    response.set_cookie(cookie, value, **cookie_options(COOKIE_AGE))
    return response
