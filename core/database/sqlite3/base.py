"""SQLite waits for a lock one tick at a time, and is then asked again."""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.db.backends.sqlite3 import base

from core.database.waiting import TICK, Wait

T = TypeVar("T")
_LONGEST_WAIT = 30  # for commands, which have no other limit


class Cursor(base.SQLiteCursorWrapper):
    def execute(self, query: str, params: Any = None) -> Any:
        return _retry_while_busy(partial(super().execute, query, params))


class DatabaseWrapper(base.DatabaseWrapper):
    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"timeout": TICK}

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        return _retry_while_busy(partial(super().get_new_connection, conn_params))

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)


def _retry_while_busy(call: Callable[[], T]) -> T:
    """Safe, because a transaction takes its lock at its start: a statement that is told "busy" has done nothing."""
    with Wait() as wait:
        while True:
            try:
                return call()
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorcode in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
                if not (is_busy and wait.seconds < _LONGEST_WAIT and wait.may_go_on()):
                    raise
