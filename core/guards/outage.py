"""Carrying on while the database is down, locked or full."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, InternalError, OperationalError

from core.guards.refusals import RefusedError
from core.text import first_line

T = TypeVar("T")
OUTAGE = (OperationalError, InterfaceError, InternalError)
_REST = 2.0
_logger = logging.getLogger(__name__)
_resting_until = 0.0


def unavailable(error: Exception, status: int = 503) -> RefusedError:
    _logger.error("The database failed: %s", first_line(error))
    reason = "The site cannot reach its records just now, so nothing was saved. Try again in a minute."
    return RefusedError(status, "The records are closed", reason, retry_after=30)


def read_or(fallback: T, read: Callable[[], T]) -> T:
    """For a read that a page can do without. After a failure such reads rest, so that play does not wait on them."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return fallback
    try:
        return read()
    except OUTAGE as error:
        unavailable(error)
        _resting_until = time.monotonic() + _REST
        return fallback
