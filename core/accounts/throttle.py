"""Limits on guessing, spent before any password is hashed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest

from core.guards.limits import Limit, network_of

SIGNUPS = Limit("sign-ups from your network", "SIGNUPS_PER_HOUR")
RESETS = Limit("requests for a reset from your network", 20)
RESET_MAILS = Limit("mails to that address", 3)

_BY_NETWORK = Limit("failed sign-ins from your network", 200, timedelta(minutes=15))
_BY_BOTH = Limit("failed tries for that name from your network", 10, timedelta(minutes=5))
# Thrice what one network may try, for a minute: it takes several networks to shut the owner out, and not for long.
_BY_NAME = Limit("failed tries for that name", 30, timedelta(minutes=1))


@contextmanager
def guess(request: HttpRequest, name: str) -> Iterator[None]:
    """Counts one try at an account's secret, and gives it back if the body raises nothing."""
    network, name = network_of(request), name.lower()
    counts = ((_BY_NETWORK, network), (_BY_BOTH, f"{network} {name}"), (_BY_NAME, name))
    with transaction.atomic():
        for limit, who in counts:
            limit.spend(who)
    yield
    with transaction.atomic():
        for limit, who in counts:
            limit.refund(who)
