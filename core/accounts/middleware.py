from collections.abc import Callable
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.http import HttpResponse
from django.utils.functional import SimpleLazyObject

from core.accounts.visitor import GUEST_COOKIE, SiteRequest, Visitor, identify

GUEST_COOKIE_AGE = timedelta(days=400)
Handler = Callable[[SiteRequest], HttpResponse]


def visitor_middleware(get_response: Handler) -> Handler:
    """Sets `request.visitor`. It is lazy, so a view that never asks loads no session and sets no cookie."""

    def middleware(request: SiteRequest) -> HttpResponse:
        request.visitor = cast(Visitor, SimpleLazyObject(lambda: identify(request)))
        request.guest_cookie_to_set = ""
        response = get_response(request)
        if request.guest_cookie_to_set:
            response.set_cookie(
                GUEST_COOKIE,
                request.guest_cookie_to_set,
                max_age=GUEST_COOKIE_AGE,
                secure=settings.HTTPS,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
