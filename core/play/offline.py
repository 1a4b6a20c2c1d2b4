"""What ties a page that a browser keeps, for play with no connection, to one release and one player."""

from functools import cache

from django.conf import settings
from django.http import HttpResponse
from django.utils.crypto import salted_hmac

from core.accounts.visitor import Visitor
from core.guards.exceptions import PRIVATE_CACHE_CONTROL

# The header then shows neither a name nor "Sign in".
NAMELESS = {"signed_in": None, "player_name": ""}


@cache
def release() -> str:
    """Changes with anything that a puzzle's page is made from, including the key that signs its token."""
    folders = [settings.ASSETS_DIR / name for name in ("templates", "static")]
    folders += [settings.BASE_DIR / name for name in ("core", "pages", "towers", "lanterns")]
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    files = (path for path in paths if path.is_file() and path.parent.name != "__pycache__")
    return salted_hmac("release", b"".join(path.read_bytes() for path in files), algorithm="sha256").hexdigest()[:12]


def cache_name(visitor: Visitor) -> str:
    return f"{release()} {visitor.tags.split()[0]}"


def keepable(response: HttpResponse, visitor: Visitor) -> HttpResponse:
    """The service worker stores a page only in the cache that it names, so none crosses a sign-out or an upgrade."""
    response["Offline-Cache"] = cache_name(visitor)
    response["Cache-Control"] = PRIVATE_CACHE_CONTROL
    response["X-Robots-Tag"] = "noindex"
    return response
