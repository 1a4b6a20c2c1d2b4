"""What a card account may not do: publish, write to strangers, or change what its teacher looks after."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from core.accounts.visitor import SiteRequest, has_session_cookie
from core.guards.exceptions import OUTAGE_ERRORS, RefusedError

# It outlasts a session that runs out or is ended by a new card, so that the pupil does not play on as a guest unawares.
CARD_COOKIE = "card"

_PUBLISHING = gettext_lazy("With a card, what you do stays private, so you cannot make albums or packs.")
_REPORTING = gettext_lazy("If something here is wrong or unkind, tell your teacher.")
_ACCOUNT = gettext_lazy("Your teacher looks after your account. Ask them if something needs to change.")

# By the route's name. One with no namespace stands for that route in every game. Leagues decide for themselves.
CLOSED = {
    **dict.fromkeys(["album_edit", "album_keep", "packs:import", "packs:copy"], _PUBLISHING),
    **dict.fromkeys(["albums:report", "packs:report"], _REPORTING),
    "accounts:change_name": _ACCOUNT,
    "accounts:change_email": _ACCOUNT,
    "accounts:send_confirmation": _ACCOUNT,
    "accounts:confirm_email": _ACCOUNT,
    "accounts:change_password": _ACCOUNT,
    "accounts:recovery_code": _ACCOUNT,
    "accounts:delete": _ACCOUNT,
}
READ_ONLY = {"packs:index": _PUBLISHING, "accounts:settings": _ACCOUNT}


class PupilMiddleware(MiddlewareMixin):
    def process_view(self, request: SiteRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        assert route
        with suppress(*OUTAGE_ERRORS):  # the game meets it again, and offers a finish once more
            if had_card(request) and "game" in route.kwargs and request.visitor.user is None:
                return redirect("accounts:card")
        reason = CLOSED.get(route.view_name) or CLOSED.get(route.url_name or "")
        if request.method == "POST":
            reason = reason or READ_ONLY.get(route.view_name)
        if reason and has_session_cookie(request) and request.visitor.is_pupil:
            return _refusal(reason).response(request)
        return None

    def process_response(self, request: SiteRequest, response: HttpResponse) -> HttpResponse:
        if request.session_ending and had_card(request) and CARD_COOKIE not in response.cookies:
            response.delete_cookie(CARD_COOKIE, samesite="Lax")
        return response


def had_card(request: HttpRequest) -> bool:
    return bool(request.COOKIES.get(CARD_COOKIE))


def check_may_publish(request: SiteRequest) -> None:
    """For a form that keeps what was typed through an outage, which the middleware's query would meet first."""
    if request.visitor.is_pupil:
        raise _refusal(_PUBLISHING)


def _refusal(reason: StrOrPromise) -> RefusedError:
    return RefusedError(403, _("Not with a card"), reason)
