from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from django.conf import settings
from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.functional import SimpleLazyObject

from core.accounts.context_processors import needs_back_script
from core.accounts.cookies import COOKIE_AGE, cookie_options
from core.accounts.models import User
from core.accounts.visitor import GUEST_COOKIE, PLAYER_COOKIE, SESSION_PLAYER_KEY, SiteRequest, Visitor, identify
from core.guards.decorators import allow_own_scripts
from core.guards.outage import OUTAGE_ERRORS

Handler = Callable[[SiteRequest], HttpResponse]
_SIGNED_OUT = "out"


def visitor_middleware(get_response: Handler) -> Handler:
    """Sets `request.visitor`. It is lazy, so a view that never asks loads no session and sets no cookie."""

    def middleware(request: SiteRequest) -> HttpResponse:
        request.visitor = cast(Visitor, SimpleLazyObject(lambda: identify(request)))
        request.guest_cookie_to_set, request.is_signing_out = "", False
        response = get_response(request)
        if request.guest_cookie_to_set:
            response.set_cookie(GUEST_COOKIE, request.guest_cookie_to_set, **cookie_options(COOKIE_AGE))
        if request.session.accessed and response.status_code < 500:
            with suppress(*OUTAGE_ERRORS):
                _set_player_cookie(request, response)
        if _is_for_an_account(request) and not response.has_header("Cache-Control"):
            # Every page shows their name, and many their leagues. Back must not, once the session has ended.
            add_never_cache_headers(response)
        if needs_back_script(request):
            allow_own_scripts(lambda request: response)(request)  # it changes the response in place
        if response.status_code == 200 and _has_just_signed_out(request):
            response.delete_cookie(PLAYER_COOKIE, samesite="Lax")
            # WebKit ignores this on a redirect. If the session only ran out, the storage may hold an unsent finish.
            on_purpose = request.COOKIES[PLAYER_COOKIE] == _SIGNED_OUT
            response["Clear-Site-Data"] = '"cache", "storage"' if on_purpose else '"cache"'
        if request.is_signing_out:
            response.set_cookie(PLAYER_COOKIE, _SIGNED_OUT, **cookie_options(COOKIE_AGE))
        return response

    return middleware


def note_sign_out(request: SiteRequest, user: User | None, **kwargs: Any) -> None:
    request.is_signing_out = user is not None


def _set_player_cookie(request: SiteRequest, response: HttpResponse) -> None:
    """It is signed for one session key."""
    player, session_key = request.session.get(SESSION_PLAYER_KEY), request.session.session_key
    is_current = request.COOKIES.get(PLAYER_COOKIE) and session_key == request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if player and session_key and not is_current:
        response.set_signed_cookie(PLAYER_COOKIE, player, salt=session_key, **cookie_options(COOKIE_AGE))


def _is_for_an_account(request: SiteRequest) -> bool:
    return request.session.accessed and request.session.session_key is not None


def _has_just_signed_out(request: SiteRequest) -> bool:
    return bool(request.COOKIES.get(PLAYER_COOKIE)) and not request.session.session_key
