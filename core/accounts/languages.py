"""Which language a request gets. On a shared device, the switch's lasting cookie is somebody else's choice."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from core.accounts.pupils import had_card
from core.accounts.visitor import SiteRequest, cookie_options
from core.guards.exceptions import OUTAGE_ERRORS
from core.guards.origin import require_same_origin

# Signed for one session, so that it ends with it, and takes no query to read.
_SESSION_LANGUAGE_COOKIE = "session_language"


class LanguageMiddleware(LocaleMiddleware):
    """It takes no query, so it comes before the guards, whose refusals need a language too."""

    def process_request(self, request: HttpRequest) -> None:
        if language := _settled_language(request):
            translation.activate(language)
        else:
            super().process_request(request)  # the lasting cookie's, or else the browser's


class ClassLanguageMiddleware(MiddlewareMixin):
    """A pupil's language is never the lasting cookie's. This reads the account, so it comes after the guards."""

    def process_request(self, request: HttpRequest) -> None:
        if not had_card(request) or _settled_language(request):
            return
        with suppress(*OUTAGE_ERRORS):  # the view meets it again, and may have a finish to offer
            if request.user.is_authenticated and request.user.is_pupil:
                translation.activate(request.user.class_language or _browser_language(request))


def _settled_language(request: HttpRequest) -> str:
    """The one that neither the lasting cookie nor a class can change, or ""."""
    if request.path.startswith("/admin/"):
        return settings.LANGUAGE_CODE  # or Django's half of a page would be in another than ours
    if request.path.endswith((".png", "/manifest.json")):
        return _browser_language(request)  # no cookie counts, because a shared cache may keep these
    return _session_language(request)


def _browser_language(request: HttpRequest) -> str:
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return translation.get_language_from_request(without_cookies)


def _session_language(request: HttpRequest) -> str:
    """What the switch chose during this sign-in on a shared device, or ""."""
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    chosen = request.get_signed_cookie(_SESSION_LANGUAGE_COOKIE, "", salt=session_key) or ""
    return chosen if chosen in dict(settings.LANGUAGES) else ""


@require_same_origin
@require_POST
def switch_language(request: SiteRequest) -> HttpResponse:
    response = set_language(request)
    if request.session.is_shared and (chosen := response.cookies.pop(settings.LANGUAGE_COOKIE_NAME, None)):
        session_key = request.COOKIES[settings.SESSION_COOKIE_NAME]
        response.set_signed_cookie(_SESSION_LANGUAGE_COOKIE, chosen.value, salt=session_key, **cookie_options(None))
    return response
