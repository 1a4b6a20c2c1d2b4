"""Whether a request comes from this site's own pages."""

from django.conf import settings
from django.http import HttpRequest


def site_root(request: HttpRequest) -> str:
    return settings.SITE_URL or _own_origin(request)


def is_same_origin(request: HttpRequest, fallback: str) -> bool:
    """`fallback` is the header to go by where the browser sends no Sec-Fetch-Site."""
    if site := request.META.get("HTTP_SEC_FETCH_SITE"):
        return bool(site == "same-origin")
    source = request.headers.get(fallback, "").lower() + "/"
    return source.startswith((f"{_own_origin(request)}/", f"{site_root(request)}/"))


def is_prefetch(request: HttpRequest) -> bool:
    purposes = " ".join(request.headers.get(name, "") for name in ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"))
    return any(word in purposes.lower() for word in ("prefetch", "prerender", "preview"))


def _own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host().lower()}"
