"""Languages on a shared device, where the switch's lasting cookie is somebody else's choice."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_from_request
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from core.accounts.visitor import SiteRequest, cookie_options
from core.guards.origin import require_same_origin

# Signed for one session, so that it ends with it, and takes no query to read.
_SESSION_LANGUAGE_COOKIE = "session_language"


def browser_language(request: HttpRequest) -> str:
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return get_language_from_request(without_cookies)


def session_language(request: HttpRequest) -> str:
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
