"""What ties a page that a browser keeps, for play with no connection, to one release and one player."""

from functools import cache, wraps
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from core.accounts.visitor import SiteRequest, Visitor
from core.context_processors import site_names
from core.guards.exceptions import PRIVATE_CACHE_CONTROL
from core.guards.origin import View

# The header then shows neither a name nor "Sign in".
NAMELESS = {"signed_in": None, "player_name": ""}


@cache
def release() -> str:
    """Changes with anything that a puzzle's page is made from, including the key that signs its token."""
    folders = [settings.ASSETS_DIR / name for name in ("templates", "static", "locale")]
    folders += [settings.BASE_DIR / name for name in ("core", "pages", "towers", "lanterns")]
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    files = (path for path in paths if path.is_file() and path.parent.name != "__pycache__")
    content = b"".join(path.read_bytes() for path in files) + repr(site_names()).encode()
    return salted_hmac("release", content, algorithm="sha256").hexdigest()[:12]


def makes_no_guest(view: View) -> View:
    """For what a worker asks. It outlives pages, so its new guest could replace the one who has just begun to play."""

    @wraps(view)
    def wrapper(request: SiteRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.visitor.has_cookie:
            request.guest_cookie_to_set = ""
        return view(request, *args, **kwargs)

    return wrapper


def cache_name(visitor: Visitor) -> str:
    return f"{release()} {visitor.tags.split()[0]} {get_language()}"


def keepable(response: HttpResponse, visitor: Visitor) -> HttpResponse:
    """The service worker stores a page only in the cache that it names, so none crosses a sign-out or an upgrade."""
    if visitor.has_cookie:
        response["Offline-Cache"] = cache_name(visitor)
    response["Cache-Control"] = PRIVATE_CACHE_CONTROL
    response["X-Robots-Tag"] = "noindex"
    return response
