"""Who sent a request, and what their browser may keep of the answer."""

from typing import Any, cast

from django.contrib import auth, messages
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers
from django.utils.functional import SimpleLazyObject

from core.accounts.visitor import (
    COOKIE_AGE,
    GUEST_COOKIE,
    SiteRequest,
    Visitor,
    cookie_options,
    has_session_cookie,
    identify,
)
from core.guards.exceptions import PRIVATE_CACHE_CONTROL
from core.guards.origin import View, allow_own_scripts

_SESSION_ENDED_COOKIE = "session_ended"
_SIGNED_OUT, _EXPIRED = "signed-out", "expired"


def visitor_middleware(get_response: View) -> View:
    """Sets `request.visitor`. It is lazy, so a view that never asks loads no session and sets no cookie."""

    def middleware(request: SiteRequest) -> HttpResponseBase:
        request.visitor = cast(Visitor, SimpleLazyObject(lambda: identify(request)))
        request.guest_cookie_to_set = ""
        response = get_response(request)
        # After a failure, a sign-in may have been rolled back, and the old cookie still holds the guest's progress.
        if request.guest_cookie_to_set and response.status_code < 500:
            response.set_cookie(GUEST_COOKIE, request.guest_cookie_to_set, **cookie_options(COOKIE_AGE))
        return response

    return middleware


def browser_cache_middleware(get_response: View) -> View:
    """Keeps a page out of shared caches, and an account's pages from whoever uses the browser next."""
    get_response_with_script = allow_own_scripts(get_response)

    def middleware(request: SiteRequest) -> HttpResponseBase:
        request.session_ending = ""
        request.needs_back_script = _needs_back_script(request)
        response = get_response_with_script(request) if request.needs_back_script else get_response(request)
        if not response.has_header("Cache-Control"):
            if request.session.accessed and request.session.session_key:
                add_never_cache_headers(response)  # every page shows an account's name, and many its leagues
            else:
                response["Cache-Control"] = PRIVATE_CACHE_CONTROL
        if ending := _how_session_ended(request):
            _clear_site_data(response, ending)
        return response

    return middleware


def _needs_back_script(request: HttpRequest) -> bool:
    """Whether only static/js/back.js can keep Back from showing this page, or a password, to the next person."""
    # Loopback is no exception: WebKit heeds `Clear-Site-Data` there, but may then keep the page that it is leaving.
    if request.is_secure():
        return False
    try:
        route = resolve(request.path_info)
    except Resolver404:
        return False
    if "game" in route.kwargs:
        return False  # a game's own script includes it, and a game without it must allow none
    return has_session_cookie(request) or route.namespace in ("accounts", "admin")


@receiver(user_logged_out)
def _note_sign_out(request: SiteRequest, **kwargs: Any) -> None:
    """It goes by the cookie, because on a second tap the first has already ended the session."""
    request.session_ending = _SIGNED_OUT if has_session_cookie(request) else ""


def sign_out_for_next_person(request: SiteRequest) -> None:
    """A shared session leaves only unsent finishes in the browser's storage, and they stay for their player."""
    if not has_session_cookie(request):
        return
    may_have_kept_more = request.user.is_authenticated and not request.session.is_shared
    list(messages.get_messages(request))  # which discards those that were not yet shown
    auth.logout(request)
    request.session_ending = _SIGNED_OUT if may_have_kept_more else _EXPIRED


def _how_session_ended(request: SiteRequest) -> str | None:
    if request.session_ending:
        return request.session_ending
    has_expired = has_session_cookie(request) and not request.session.session_key
    return request.COOKIES.get(_SESSION_ENDED_COOKIE) or (_EXPIRED if has_expired else None)


def _clear_site_data(response: HttpResponseBase, ending: str) -> None:
    """WebKit ignores the header on a redirect, so a cookie puts it off until the next page."""
    if response.status_code == 200:
        # If the session only ran out, the storage may hold an unsent finish.
        response["Clear-Site-Data"] = '"cache", "storage"' if ending == _SIGNED_OUT else '"cache"'
        response.delete_cookie(_SESSION_ENDED_COOKIE, samesite="Lax")
    else:
        response.set_cookie(_SESSION_ENDED_COOKIE, ending, **cookie_options(COOKIE_AGE))
