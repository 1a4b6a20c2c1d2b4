from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from core.accounts.languages import browser_language, session_language
from core.guards.origin import is_embed


class GZipTextMiddleware(GZipMiddleware):
    """Leaves out pictures and archives, which are compressed already.

    Against BREACH, Django pads each answer by a random length, and masks the CSRF token afresh.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(("text/", "application/json", "image/svg+xml")):
            return super().process_response(request, response)
        return response


class LanguageMiddleware(LocaleMiddleware):
    """The switch's cookie chooses the language, or else the browser does. `PupilMiddleware` has a card's class."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/"):
            translation.activate(settings.LANGUAGE_CODE)  # or Django's half of a page would be in another than ours
        elif is_embed(request) or request.path.endswith((".png", "/manifest.json")):
            # These read no cookie: an embed promises that, and the others may be kept by a shared cache.
            translation.activate(browser_language(request))
        elif chosen := session_language(request):
            translation.activate(chosen)
        else:
            super().process_request(request)
            request.class_may_set_language = True  # type: ignore[attr-defined]
