"""Whether a request comes from this site's own pages."""

from django.conf import settings
from django.http import HttpRequest

from core.guards.exceptions import RefusedError


def site_root(request: HttpRequest) -> str:
    return settings.SITE_URL or own_origin(request)


def is_same_origin(request: HttpRequest, fallback: str) -> bool:
    """`fallback` is the header to go by where the browser sends no Sec-Fetch-Site."""
    site = request.META.get("HTTP_SEC_FETCH_SITE", "none")
    # WebKit says "none" on a reload, and keeps the Referer.
    if site not in ("", "none"):
        return bool(site == "same-origin")
    source = request.headers.get(fallback, "").lower() + "/"
    return source.startswith((f"{own_origin(request)}/", f"{site_root(request)}/"))


def foreign_request_refusal(request: HttpRequest) -> RefusedError:
    """Returns the refusal for a POST that cannot be shown to come from this site."""
    is_hidden = request.headers.get("Origin") == "null" and "Sec-Fetch-Site" not in request.headers
    if is_hidden:
        reason = (
            "Your browser did not say which site that form came from. A privacy setting can cause that, and so can a "
            "proxy in front of this site that sets “Referrer-Policy: no-referrer”. It has to be “same-origin”."
        )
    else:
        reason = "That request did not come from one of this site’s pages. Open the page here and try again."
    return RefusedError(403, "Not from here", reason)


def is_prefetch(request: HttpRequest) -> bool:
    purposes = " ".join(request.headers.get(name, "") for name in ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"))
    return any(word in purposes.lower() for word in ("prefetch", "prerender", "preview"))


def own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host().lower()}"
