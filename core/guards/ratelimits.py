"""Rate limits, counted in the database so that they are exact across processes and machines."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.guards.exceptions import RateLimitError
from core.guards.models import RateCounter


@dataclass(frozen=True)
class RateLimit:
    key: str  # stored counters are found by it, so it never changes
    what: str  # completes "There have been too many …"
    most: int | str  # a number, or the name of the setting that holds it
    window: timedelta = timedelta(hours=1)

    def consume(self, who: str) -> None:
        """Counts one use, or raises RateLimitError. If the caller's transaction rolls back, so does the count."""
        now = timezone.now()
        most = getattr(settings, self.most) if isinstance(self.most, str) else self.most
        with transaction.atomic():
            locked = RateCounter.objects.select_for_update()
            counter, _ = locked.get_or_create(key=self._counter_key(who), defaults={"ends": now + self.window})
            if counter.ends <= now:
                counter.count, counter.ends = 0, now + self.window
            if counter.count >= most:
                raise RateLimitError(self.what, ceil(min(counter.ends - now, self.window).total_seconds()))
            counter.count += 1
            counter.save(force_update=True)

    def refund(self, who: str) -> None:
        RateCounter.objects.filter(key=self._counter_key(who), count__gt=0).update(count=F("count") - 1)

    def clear(self, who: str) -> None:
        RateCounter.objects.filter(key=self._counter_key(who)).update(count=0)

    def _counter_key(self, who: str) -> str:
        return salted_hmac(f"limit {self.key}", who, algorithm="sha256").hexdigest()[:32]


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
