"""Whether a request comes from this site's own pages. Guests' forms go by this, as a CSRF token costs a cookie."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from core.guards.refusals import RefusedError

View = Callable[..., HttpResponse]


def site_root(request: HttpRequest) -> str:
    return settings.SITE_URL or _own_origin(request)


def comes_from_here(request: HttpRequest, fallback: str) -> bool:
    """`fallback` is the header to go by where the browser sends no Sec-Fetch-Site."""
    if site := request.META.get("HTTP_SEC_FETCH_SITE"):
        return bool(site == "same-origin")
    source = request.headers.get(fallback, "").lower() + "/"
    return source.startswith((f"{_own_origin(request)}/", f"{site_root(request)}/"))


def is_prefetch(request: HttpRequest) -> bool:
    purposes = " ".join(request.headers.get(name, "") for name in ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"))
    return any(word in purposes.lower() for word in ("prefetch", "prerender", "preview"))


def origin_checked(view: View) -> View:
    @csrf_exempt
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" and not comes_from_here(request, "Origin"):
            reason = "That request did not come from one of this site’s pages. Open the page here and try again."
            raise RefusedError(403, "Not from here", reason)
        return view(request, *args, **kwargs)

    return checked


def _own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host().lower()}"
