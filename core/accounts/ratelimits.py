"""Limits on guessing, spent before any password is hashed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest

from core.guards.ratelimits import RateLimit, client_network

SIGNUPS = RateLimit("signups", "sign-ups from your network", "SIGNUPS_PER_HOUR")
RESETS = RateLimit("resets", "requests for a reset from your network", 20)
RESET_MAILS = RateLimit("reset-mails", "reset mails to that address, which gets at most 3 an hour", 3)
CONFIRMATIONS = RateLimit("confirmations", "links to confirm an address from your network", 100)
CONFIRMATION_MAILS = RateLimit("confirmation-mails", "links to that address, which gets at most 3 an hour", 3)

_BY_NETWORK = RateLimit("guesses-by-network", "failed sign-ins from your network", 200, timedelta(minutes=15))
_BY_BOTH = RateLimit(
    "guesses-by-network-and-name", "failed tries for that name from your network", 10, timedelta(minutes=5)
)
# Thrice what one network may try, for a minute: it takes several networks to shut the owner out, and not for long.
_BY_NAME = RateLimit("guesses-by-name", "failed tries for that name", 30, timedelta(minutes=1))


@contextmanager
def limit_guesses(request: HttpRequest, name: str, at_code: bool = False) -> Iterator[None]:
    """Counts one try at an account's secret, and gives it back if the body raises nothing."""
    network, name = client_network(request), name.lower()
    # Codes are counted apart, because a code is what somebody turns to after too many wrong passwords.
    kind = "code\n" if at_code else ""
    counts = ((_BY_NETWORK, kind + network), (_BY_BOTH, f"{kind}{network} {name}"), (_BY_NAME, kind + name))
    with transaction.atomic():
        for limit, who in counts:
            limit.consume(who)
    yield
    with transaction.atomic():
        for limit, who in counts:
            limit.refund(who)


def forget_guesses(request: HttpRequest, name: str) -> None:
    """Whoever has just set a new password may sign in with it at once."""
    _BY_BOTH.clear(f"{client_network(request)} {name.lower()}")
