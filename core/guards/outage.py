"""Carrying on while the database is down, locked or full."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, InternalError, OperationalError

from core.guards.exceptions import RefusedError
from core.text import first_line

T = TypeVar("T")
OUTAGE_ERRORS = (OperationalError, InterfaceError, InternalError)
_PAUSE_SECONDS = 2.0
_logger = logging.getLogger(__name__)
_paused_until = 0.0


def report_outage(error: Exception, status: int = 503) -> RefusedError:
    """Logs the cause for the operator, and returns what to tell the visitor."""
    _logger.error("The database failed: %s", first_line(error))
    reason = "The site cannot reach its records just now, so nothing was saved. Try again in a minute."
    return RefusedError(status, "The records are closed", reason, retry_after=30)


def read_or_default(default: T, read: Callable[[], T]) -> T:
    """For a read that a page can do without. After a failure such reads pause, so that play does not wait on them."""
    global _paused_until
    if time.monotonic() < _paused_until:
        return default
    try:
        return read()
    except OUTAGE_ERRORS as error:
        report_outage(error)
        _paused_until = time.monotonic() + _PAUSE_SECONDS
        return default
