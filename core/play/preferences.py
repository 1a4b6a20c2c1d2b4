"""Choices about how games are shown, each kept in a cookie of its own. Instant moves is one."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from core.accounts.visitor import COOKIE_AGE, SiteRequest, cookie_options
from core.guards.exceptions import RefusedError
from core.guards.origin import View, allow_own_scripts, require_same_origin
from core.play.game import Game

INSTANT_COOKIE = "instant"
_CHOICES = {"1": True, "0": False}


def is_instant(request: HttpRequest, game: Game[Any]) -> bool:
    return not game.script_is_optional or _CHOICES.get(request.COOKIES.get(INSTANT_COOKIE, ""), settings.INSTANT_TOWERS)


def allow_script_if_instant(view: View) -> View:
    with_script: View = allow_own_scripts(view)

    @wraps(view)
    def chosen(request: HttpRequest, game: Game[Any], *args: Any, **kwargs: Any) -> HttpResponseBase:
        if is_instant(request, game):
            return with_script(request, game, *args, **kwargs)
        return view(request, game, *args, **kwargs)

    return chosen


@require_same_origin
@require_POST
def switch(request: SiteRequest) -> HttpResponse:
    request.visitor.check_has_cookie()
    on = request.POST.get("on", "")
    if on not in _CHOICES:
        raise RefusedError(400, "On or off?", "The field “on” has to be 1 or 0.")
    return save_preference(request, INSTANT_COOKIE, on)


def save_preference(request: HttpRequest, cookie: str, value: str) -> HttpResponse:
    """Sets the cookie, and redirects to the form's `next` if that is on this site, or else to the home page."""
    next_url = request.POST.get("next", "")
    if not url_has_allowed_host_and_scheme(next_url, request.get_host()):
        next_url = reverse("pages:home")
    response = HttpResponseRedirect(next_url)
    response.set_cookie(cookie, value, **cookie_options(COOKIE_AGE))
    return response
