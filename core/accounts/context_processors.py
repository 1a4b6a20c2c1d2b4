from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest

from core.accounts.visitor import SiteRequest


def header(request: SiteRequest) -> dict[str, Any]:
    """A template calls what it is given, so a page with no header identifies nobody."""
    return {"player_name": lambda: request.visitor.name, "sign_in": lambda: sign_in_link(request)}


def sign_in_link(request: HttpRequest) -> str:
    """It leads back to this page, at this point of a run."""
    if request.method != "GET" or request.path.startswith("/account") or request.path == "/":
        return str(settings.LOGIN_URL)
    query = request.META.get("QUERY_STRING")
    return f"{settings.LOGIN_URL}?next=" + quote(f"{request.path}?{query}" if query else request.path)
