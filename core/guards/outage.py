"""Carrying on while the database is down, locked or full."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import InterfaceError, InternalError, OperationalError

from core.database.exceptions import UnconfirmedWriteError
from core.database.waiting import each_wait_at_most
from core.guards.exceptions import RefusedError
from core.text import first_line

T = TypeVar("T")
OUTAGE_ERRORS = (OperationalError, InterfaceError, InternalError)
_QUICK_SECONDS = 0.4
_PAUSE_SECONDS = 2.0
_logger = logging.getLogger(__name__)
_paused_until = 0.0


def report_outage(error: Exception, status: int = 503) -> RefusedError:
    """Logs the cause for the operator, and returns what to tell the visitor."""
    _logger.error("The database failed: %s", first_line(error))
    if isinstance(error, UnconfirmedWriteError):
        reason = "The site lost touch with its records, and cannot tell whether that was saved. Look again in a minute."
    else:
        reason = "The site cannot reach its records just now, so nothing was saved. Try again in a minute."
    return RefusedError(status, "The records are closed", reason, retry_after=30)


def outage_behind(error: BaseException | None) -> Exception | None:
    """Returns the database error that caused this one, if any. Django's sessions wrap it in errors of their own."""
    while isinstance(error, SessionInterrupted | UpdateError):
        error = error.__context__
    return error if isinstance(error, OUTAGE_ERRORS) else None


def read_or_default(default: T, read: Callable[[], T]) -> T:
    """Returns `read()`, or the default in an outage. Use it for a read that a page can do without."""
    try:
        return read()
    except OUTAGE_ERRORS as error:
        report_outage(error)
        return default


def read_quickly(default: T, read: Callable[[], T]) -> T:
    """Like `read_or_default`, for moves: it waits only briefly, and skips reads for a while after a failure."""
    global _paused_until
    if time.monotonic() < _paused_until:
        return default
    try:
        with each_wait_at_most(_QUICK_SECONDS):
            return read()
    except OUTAGE_ERRORS as error:
        report_outage(error)
        _paused_until = time.monotonic() + _PAUSE_SECONDS
        return default


@contextmanager
def logging_outage() -> Iterator[None]:
    """Logs and swallows an outage, for a write whose failure the visitor need not hear of."""
    try:
        yield
    except OUTAGE_ERRORS as error:
        report_outage(error)


@contextmanager
def optional_write() -> Iterator[None]:
    """Like `logging_outage`, but it waits only briefly for the database."""
    with logging_outage(), each_wait_at_most(_QUICK_SECONDS):
        yield
