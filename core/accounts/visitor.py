"""Who sent a request, for views and templates. A guest's id is a hash of the cookie, so it takes no query."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any
from urllib.parse import quote
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import Player, User
from core.accounts.sessions import SessionStore
from core.clock import to_microseconds
from core.guards.exceptions import RefusedError
from core.guards.origin import site_root

COOKIE_AGE = timedelta(days=400)
GUEST_COOKIE = "guest"
SESSION_FORMER_GUEST_KEY = "former"
_COOKIE_VALUE = re.compile(r"(?P<secret>[\w-]{32})(?:\.(?P<stamp>[0-9a-f]{1,8}))?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Visitor:
    player_id: UUID
    has_cookie: bool
    user: User | None = None
    former: UUID | None = None  # the guest that this session adopted, whose runs carry on
    stamp: int = 0  # changes when they take help or finish, so that a move knows without a query to read their result
    is_shared: bool = False  # signed in on a device that others use, as every card is

    @property
    def is_pupil(self) -> bool:
        return self.user is not None and self.user.is_pupil

    @property
    def is_staff(self) -> bool:
        return self.user is not None and self.user.is_staff

    @property
    def name(self) -> str:
        """What a leaderboard calls them. Guests and card accounts have no such name."""
        return self.user.username if self.user and not self.is_pupil else ""

    @property
    def own_name(self) -> str:
        """For their own eyes only."""
        return (self.user.pupil_name or self.user.username) if self.user else ""

    @property
    def tags(self) -> str:
        """Names for this player and their former guest, by which a browser tells whose games it has kept."""
        return " ".join(blake2b(id.bytes, digest_size=6).hexdigest() for id in (self.player_id, self.former) if id)

    def lock(self) -> Player:
        return Player.lock_account(self.user) if self.user else Player.lock(self.player_id)

    def check_has_cookie(self) -> None:
        if not self.has_cookie:
            reason = _("This site needs cookies to know whose game this is. Allow them, reload the page and try again.")
            raise RefusedError(403, _("Cookies are needed"), reason)


class SiteRequest(HttpRequest):
    """For annotations: a request that has passed `visitor_middleware`."""

    visitor: Visitor
    guest_cookie_to_set: str
    session: SessionStore
    session_ending: str
    needs_back_script: bool


class AccountRequest(SiteRequest):
    """For annotations: a request that has passed `login_required` too."""

    user: User


def identify(request: SiteRequest) -> Visitor:
    if has_session_cookie(request) and request.user.is_authenticated:
        return _signed_in(request, request.user)
    if cookie := _guest_cookie(request):
        return Visitor(_hashed(cookie["secret"]), has_cookie=True, stamp=int(cookie["stamp"] or "0", 16))
    # A POST from another site arrives without the cookie, and must not replace it.
    player = UUID(int=0) if request.method == "POST" else issue_guest_cookie(request)
    return Visitor(player, has_cookie=False)


def has_session_cookie(request: HttpRequest) -> bool:
    return bool(request.COOKIES.get(settings.SESSION_COOKIE_NAME))


def guest_id(request: HttpRequest) -> UUID | None:
    cookie = _guest_cookie(request)
    return _hashed(cookie["secret"]) if cookie else None


def issue_guest_cookie(request: SiteRequest) -> UUID:
    request.guest_cookie_to_set = secrets.token_urlsafe(24)
    return _hashed(request.guest_cookie_to_set)


def stamp_guest_cookie(request: SiteRequest) -> None:
    """After help or a finish. It renews the cookie too. An account's stamp is the time that it last played."""
    if cookie := _guest_cookie(request):
        request.guest_cookie_to_set = f"{cookie['secret']}.{_stamp(timezone.now()):x}"


def cookie_options(max_age: timedelta | None) -> dict[str, Any]:
    """For every cookie that the site sets itself. With no age, it ends with the browser."""
    return {"max_age": max_age, "secure": settings.HTTPS, "httponly": True, "samesite": "Lax"}


def _guest_cookie(request: HttpRequest) -> re.Match[str] | None:
    return _COOKIE_VALUE.fullmatch(request.COOKIES.get(GUEST_COOKIE, ""))


def _stamp(moment: datetime | None) -> int:
    """Stamps are only compared for equality, so 32 bits of the time will do, and no two clocks need agree."""
    return to_microseconds(moment) % 2**32 if moment else 0


def _signed_in(request: SiteRequest, user: User) -> Visitor:
    stored = request.session.get(SESSION_FORMER_GUEST_KEY)
    former = UUID(stored) if stored else None
    if former and former == guest_id(request):
        issue_guest_cookie(request)  # an answer to the guest came after the sign-in's, and put the old one back
    stamp, is_shared = _stamp(user.player.seen), request.session.is_shared
    return Visitor(user.player.id, has_cookie=True, user=user, former=former, stamp=stamp, is_shared=is_shared)


def _hashed(cookie: str) -> UUID:
    """A copy of the database then holds nobody's cookie."""
    return UUID(bytes=blake2b(cookie.encode(), digest_size=16).digest())


def page_context(request: SiteRequest) -> dict[str, Callable[[], object]]:
    """The context processor. A template calls what it is given, so a page with no header identifies nobody."""
    return {
        "signed_in": lambda: request.visitor.user is not None,
        "player_name": lambda: request.visitor.own_name,
        "is_pupil": lambda: request.visitor.is_pupil,
        "is_shared": lambda: request.visitor.is_shared,
        "sign_in": lambda: _sign_in_link(request),
        "signups_open": lambda: settings.SIGNUPS_OPEN,
        "root": lambda: site_root(request),
    }


def _sign_in_link(request: HttpRequest) -> str:
    """It leads back to this page, at this point of a run."""
    login, route = reverse("accounts:login"), request.resolver_match
    if request.method != "GET" or route is None or route.namespace == "accounts" or route.view_name == "pages:home":
        return login
    query = request.META.get("QUERY_STRING")
    return f"{login}?next=" + quote(f"{request.path}?{query}" if query else request.path)
