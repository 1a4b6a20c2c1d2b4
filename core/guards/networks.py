"""Which network a request comes from, for the rate limits to count by."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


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
