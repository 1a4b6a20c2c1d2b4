"""Solving what strangers bring: free while it is cheap, and rate-limited when it is not."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from hashlib import blake2b
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, override

from core.guards.exceptions import RefusedError
from core.guards.models import RateLimit
from core.guards.origin import client_network, is_embed
from towers.rules.plan import Plan
from towers.rules.shortest import FREE_STEPS, Shortest, TooCostlyError
from towers.rules.tower import solve

Subject = TypeVar("Subject")
T = TypeVar("T")

COSTLY_SOLVES = RateLimit("costly-solves", gettext_lazy("There have been too many hard boards from your network."), 60)
PLACES = 3  # for costly requests, one fewer than a worker has threads, so that play goes on beside them
_CACHE_SIZE = 128
_costly_cache: dict[bytes, Any] = {}
_places = BoundedSemaphore(PLACES)
_lock = Lock()


@contextmanager
def costly_work(request: HttpRequest, limit: RateLimit) -> Iterator[None]:
    """Counts the work against the network's limit, and waits for its turn. Raises RefusedError."""
    # A request that waited for a place would hold the thread that is kept for play.
    if not _places.acquire(blocking=False):
        raise RefusedError(429, _("Wait a little"), _("The solver is busy. Try again in a few seconds."), retry_after=5)
    try:
        limit.consume(client_network(request))
        # One at a time, which bounds the memory that a worker's threads can take between them.
        with _lock:
            yield
    finally:
        _places.release()


def with_limits(
    request: HttpRequest, subject: Subject, cheap: Callable[[Subject], T], costly: Callable[[Subject], T]
) -> T:
    """`cheap` raises TooCostlyError where it is not enough. What `costly` returns is kept. Raises RefusedError."""
    result: T
    key = blake2b(repr(subject).encode()).digest()  # a list of switches may take a megabyte
    with suppress(KeyError):
        result = _costly_cache[key]
        return result
    with suppress(TooCostlyError):
        return cheap(subject)
    with costly_work(request, COSTLY_SOLVES):
        if key not in _costly_cache:  # a classmate may have brought the same board meanwhile
            if len(_costly_cache) >= _CACHE_SIZE:
                del _costly_cache[next(iter(_costly_cache))]
            _costly_cache[key] = costly(subject)
        result = _costly_cache[key]
        return result


def solve_with_limits(request: HttpRequest, plan: Plan) -> Shortest | None:
    """Raises TooCostlyError for a plan past the solver's bound, and RefusedError."""
    # Even if its answer is kept, or a frame would work on one worker and not on the next.
    if is_embed(request) and not is_cheap(plan):
        raise RefusedError(
            403, _("Too hard for a frame"), _("This tower’s par is slow to work out, so it cannot be embedded.")
        )
    answer: Shortest | str | None = with_limits(request, plan, _solve_cheap, _solve_costly)
    if isinstance(answer, str):
        raise TooCostlyError(_(answer))
    return answer


@lru_cache(maxsize=_CACHE_SIZE)
def is_cheap(plan: Plan) -> bool:
    """Any other plan is counted against a limit, and an embed may not write that count."""
    try:
        _solve_cheap(plan)
    except TooCostlyError:
        return False
    return True


@lru_cache(maxsize=_CACHE_SIZE)  # every move on a workshop tower asks again
def _solve_cheap(plan: Plan) -> Shortest | None:
    return solve(plan, FREE_STEPS)


def _solve_costly(plan: Plan) -> Shortest | str | None:
    try:
        with override(None):  # the reason is kept for all languages
            return solve(plan)
    except TooCostlyError as error:
        return str(error)
