"""Carrying on while the database is down, locked or full."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from core.guards.exceptions import OUTAGE_ERRORS, report_outage

T = TypeVar("T")
_paused_until = 0.0


def read_or_default(default: T, read: Callable[[], T]) -> T:
    try:
        return read()
    except OUTAGE_ERRORS as error:
        report_outage(error)
        return default


@contextmanager
def logging_outage() -> Iterator[None]:
    try:
        yield
    except OUTAGE_ERRORS as error:
        report_outage(error)


read_quickly, optional_write = read_or_default, logging_outage
