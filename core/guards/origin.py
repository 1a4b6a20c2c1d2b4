"""Where a request comes from (this site or another, and which network), and the pages that may load our scripts."""

from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import is_valid_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from core.guards.exceptions import RefusedError

View = Callable[..., HttpResponseBase]

allow_own_scripts: Callable[[View], View] = csp_update({"script-src": [SELF], "connect-src": [SELF]})


def own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host().lower()}"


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
        reason = _(
            "Your browser did not say which site that form came from. A privacy setting can cause that, and so can a "
            "proxy in front of this site that sets “Referrer-Policy: no-referrer”. It has to be “same-origin”."
        )
    else:
        reason = _("That request did not come from one of this site’s pages. Open the page here and try again.")
    return RefusedError(403, _("Not from here"), reason)


def client_network(request: HttpRequest) -> str:
    """Returns the client's IPv4 address, or its IPv6 /64, because one customer has all of that."""
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    trusted = settings.TRUSTED_PROXIES
    forwarded = _network(hops[-trusted].strip()) if 0 < trusted <= len(hops) else ""
    return forwarded or _network(request.META.get("REMOTE_ADDR", ""))


def _network(text: str) -> str:
    # Some proxies add the client's port, as 192.0.2.1:4711 or [2001:db8::1]:4711.
    host = text.partition(":")[0] if text.count(":") == 1 else text.removeprefix("[").partition("]")[0]
    try:
        address = ip_address(host)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_embed(request: HttpRequest) -> bool:
    """Whether it asks for a puzzle in a frame. The ending alone could also be somebody's name."""
    route = request.path_info.endswith("/embed") and is_valid_path(request.path_info)
    return bool(route and route.url_name == "embed")


def is_prefetch(request: HttpRequest) -> bool:
    purposes = " ".join(request.headers.get(name, "") for name in ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"))
    return any(word in purposes.lower() for word in ("prefetch", "prerender", "preview"))


def is_click(request: HttpRequest) -> bool:
    """Whether the visitor followed one of this site's links themselves."""
    return request.method == "GET" and is_same_origin(request, "Referer") and not is_prefetch(request)


def require_same_origin(view: View) -> View:
    """Refuses a POST from another site. It replaces the CSRF token, which would cost a guest a second cookie."""

    @csrf_exempt
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method == "POST" and not is_same_origin(request, "Origin"):
            raise foreign_request_refusal(request)
        return view(request, *args, **kwargs)

    return checked
