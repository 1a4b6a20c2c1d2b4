"""SQLite with a short busy timeout, retried for as long as the request may still wait."""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.db.backends.sqlite3 import base

from core.database.waiting import POLL_SECONDS, Wait

T = TypeVar("T")
_LONGEST_WAIT = 20  # for a lock that keeps going to others, and for commands


class Cursor(base.SQLiteCursorWrapper):
    def execute(self, query: str, params: Any = None) -> Any:
        return _retry_while_busy(partial(super().execute, query, params), self._data_version)

    def _data_version(self) -> int | None:
        """Returns a number that changes whenever another connection commits."""
        try:
            return int(self.connection.execute("PRAGMA data_version").fetchone()[0])
        except sqlite3.OperationalError:
            return None


class DatabaseWrapper(base.DatabaseWrapper):
    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"timeout": POLL_SECONDS}

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        return _retry_while_busy(partial(super().get_new_connection, conn_params))

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)


def _retry_while_busy(call: Callable[[], T], data_version: Callable[[], int | None] = lambda: None) -> T:
    """Retrying is safe: a transaction locks at its start, so a statement that is told "busy" has done nothing."""
    last_version = None
    with Wait() as wait:
        while True:
            try:
                return call()
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorcode in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
                if not (is_busy and wait.seconds < _LONGEST_WAIT and wait.should_continue()):
                    raise
            version = data_version()
            if last_version not in (None, version):
                wait.extend_limit()
            last_version = version
