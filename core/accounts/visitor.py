"""Who sent a request. A guest's id is a hash of the cookie, so knowing a guest takes no query."""

import re
import secrets
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any
from urllib.parse import quote
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core.accounts.models import User
from core.guards.exceptions import RefusedError
from core.guards.middleware import Handler
from core.guards.outage import OUTAGE_ERRORS, report_outage

COOKIE = "guest"
COOKIE_AGE = 400 * 86400
PLAYER_KEY, FORMER_KEY = "player", "former"
_TOKEN = re.compile(r"[\w-]{32}", re.ASCII)
_VISITOR, _TO_SET = "lamplighter.visitor", "lamplighter.cookie"


@dataclass(frozen=True, slots=True)
class Visitor:
    player: UUID
    known: bool  # the request carried the cookie
    user: User | None = None
    former: UUID | None = None  # the guest that this session adopted, whose runs carry on
    trouble: RefusedError | None = None  # why a session could not be read

    @property
    def is_staff(self) -> bool:
        return self.user is not None and self.user.is_staff

    def check_may_write(self) -> None:
        if self.trouble:
            raise self.trouble
        if not self.known:
            reason = "This site needs cookies to know whose game this is. Allow them, reload the page and try again."
            raise RefusedError(403, "Cookies are needed", reason)


def visitor_of(request: HttpRequest) -> Visitor:
    visitor: Visitor | None = request.META.get(_VISITOR)
    if visitor is None:
        visitor = request.META[_VISITOR] = _identify(request)
    return visitor


def guest_id(request: HttpRequest) -> UUID | None:
    token = request.COOKIES.get(COOKIE, "")
    return _hashed(token) if _TOKEN.fullmatch(token) else None


def issue_cookie(request: HttpRequest) -> UUID:
    token = request.META[_TO_SET] = secrets.token_urlsafe(24)
    return _hashed(token)


def renew_cookie(request: HttpRequest) -> None:
    if guest_id(request):
        request.META[_TO_SET] = request.COOKIES[COOKIE]


def guest_cookie(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if token := request.META.get(_TO_SET):
            response.set_cookie(COOKIE, token, COOKIE_AGE, secure=settings.HTTPS, httponly=True, samesite="Lax")
        return response

    return middleware


def page_context(request: HttpRequest) -> dict[str, Any]:
    """A template calls what it is given, so a page with no header identifies nobody."""
    return {
        "player_name": lambda: getattr(visitor_of(request).user, "username", ""),
        "sign_in": lambda: sign_in_link(request),
    }


def sign_in_link(request: HttpRequest) -> str:
    """It leads back to this page, at this point of a run."""
    if request.method != "GET" or request.path.startswith("/account") or request.path == "/":
        return str(settings.LOGIN_URL)
    query = request.META.get("QUERY_STRING")
    return f"{settings.LOGIN_URL}?next=" + quote(f"{request.path}?{query}" if query else request.path)


def _identify(request: HttpRequest) -> Visitor:
    trouble = None
    if settings.SESSION_COOKIE_NAME in request.COOKIES:
        try:
            if request.user.is_authenticated:
                return _signed_in(request, request.user)
        except OUTAGE_ERRORS as error:
            trouble = report_outage(error)
    if guest := guest_id(request):
        return Visitor(guest, known=True, trouble=trouble)
    # A POST from another site arrives without the cookie, and must not replace it.
    return Visitor(UUID(int=0) if request.method == "POST" else issue_cookie(request), known=False, trouble=trouble)


def _signed_in(request: HttpRequest, user: User) -> Visitor:
    former = request.session.get(FORMER_KEY)
    return Visitor(UUID(request.session[PLAYER_KEY]), True, user, UUID(former) if former else None)


def _hashed(token: str) -> UUID:
    """A copy of the database then holds nobody's cookie."""
    return UUID(bytes=blake2b(token.encode(), digest_size=16).digest())
