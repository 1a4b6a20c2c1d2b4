from collections.abc import Callable
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from core.accounts.visitor import SiteRequest
from core.guards.origin import site_root


def site(request: SiteRequest) -> dict[str, Callable[[], object]]:
    """A template calls what it is given, so a page with no header identifies nobody."""
    return {
        "signed_in": lambda: None if request.visitor.session_error else request.visitor.user is not None,
        "player_name": lambda: request.visitor.name,
        "sign_in": lambda: sign_in_link(request),
        "signups_open": lambda: settings.SIGNUPS_OPEN,
        "needs_back_script": lambda: needs_back_script(request),
        "root": lambda: site_root(request),
    }


def sign_in_link(request: HttpRequest) -> str:
    """It leads back to this page, at this point of a run."""
    login, route = reverse("accounts:login"), request.resolver_match
    if request.method != "GET" or route is None or route.namespace == "accounts" or route.view_name == "pages:home":
        return login
    query = request.META.get("QUERY_STRING")
    return f"{login}?next=" + quote(f"{request.path}?{query}" if query else request.path)


def needs_back_script(request: HttpRequest) -> bool:
    """Whether only static/js/back.js can keep Back from showing this page, or a password, to the next person.

    A game's own script asks the server again, and a game without it must allow none.
    """
    route = request.resolver_match
    if route is None or "game" in route.kwargs or request.is_secure():
        return False
    is_private = settings.SESSION_COOKIE_NAME in request.COOKIES or route.namespace in ("accounts", "admin")
    return is_private and split_domain_port(request.get_host())[0] not in ("localhost", "127.0.0.1", "[::1]")
