from collections.abc import Callable
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from core.accounts.middleware import needs_back_script
from core.accounts.visitor import SiteRequest
from core.guards.origin import site_root


def site(request: SiteRequest) -> dict[str, Callable[[], object]]:
    """A template calls what it is given, so a page with no header identifies nobody."""
    return {
        "signed_in": lambda: request.visitor.user is not None,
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
