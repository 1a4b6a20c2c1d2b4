"""How long a request may wait for the database, over all of its queries."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Self

from core.threads import release_thread_slot

POLL_SECONDS = 0.05  # a waiting backend asks this often whether to go on
REQUEST_SECONDS = 6.0
_STALL_SECONDS = 0.3


class _TimeBudget(threading.local):
    waited = 0.0
    limit = inf  # only requests have a limit
    call_limit = inf


_budget = _TimeBudget()
_last_progress = -inf  # when a call that had to wait last succeeded, in any thread


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """Limits the total wait in this block, after which a query raises OperationalError. An outer limit holds."""
    outer = _budget.limit
    if outer == inf:
        _budget.waited = 0.0
    _budget.limit = min(outer, _budget.waited + seconds)
    try:
        yield
    finally:
        _budget.limit = outer


@contextmanager
def each_wait_at_most(seconds: float) -> Iterator[None]:
    """Limits each single wait, so a stuck database fails soon and a distant one may still take many queries."""
    outer = _budget.call_limit
    _budget.call_limit = min(outer, seconds)
    try:
        yield
    finally:
        _budget.call_limit = outer


def stop_waiting() -> None:
    """Uses up the request's time budget once the database is known to be down, so later queries fail at once."""
    if _budget.limit < inf:
        _budget.waited = _budget.limit


class Wait:
    """Times one call to the database, and charges it to this thread's time budget."""

    def __init__(self) -> None:
        self.began = self._counted_to = self._extended_to = monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        global _last_progress
        if error_type is None and self._counted_to > self.began:
            _last_progress = monotonic()

    @property
    def seconds(self) -> float:
        return monotonic() - self.began

    @property
    def seconds_left(self) -> float:
        return min(_budget.limit - _budget.waited, _budget.call_limit - self.seconds)

    def extend_limit(self) -> None:
        """Gives back the time waited so far, for when the database has proved to be busy and not stuck."""
        _budget.limit += self._counted_to - self._extended_to
        self._extended_to = self._counted_to

    def should_continue(self) -> bool:
        now = monotonic()
        _budget.waited += now - self._counted_to
        self._counted_to = now
        if self.seconds_left <= 0:
            return False
        # More threads would only lengthen a queue that is moving.
        is_moving = now - _last_progress < _STALL_SECONDS and _budget.waited < _STALL_SECONDS
        return is_moving or release_thread_slot()
