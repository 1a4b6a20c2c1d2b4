"""SQLite in a journal mode that is safe, with a short busy timeout that is retried while the request may wait."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from django.db.backends.sqlite3 import base

from core.database.waiting import POLL_SECONDS, Wait

T = TypeVar("T")
_LONGEST_WAIT = 20  # for a lock that keeps going to others, and for commands


def journal_mode(version: tuple[int, int, int]) -> str:
    """WAL only where its reset bug is fixed, because that can lose commits: https://sqlite.org/wal.html."""
    is_fixed = version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    return "WAL" if is_fixed else "TRUNCATE"


class Connection(sqlite3.Connection):
    def commit(self) -> None:
        """With a rollback journal a commit waits for readers. One that is told "busy" keeps its transaction."""
        _retry_while_busy(super().commit)


class Cursor(base.SQLiteCursorWrapper):
    _returned: Iterator[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Any:
        return _retry_while_busy(partial(self._execute, query, params), self._data_version)

    def fetchone(self) -> Any:
        return super().fetchone() if self._returned is None else next(self._returned, None)

    def fetchmany(self, size: int | None = None) -> list[Any]:
        size = self.arraysize if size is None else size
        return super().fetchmany(size) if self._returned is None else list(islice(self._returned, size))

    def fetchall(self) -> list[Any]:
        return super().fetchall() if self._returned is None else list(self._returned)

    def __next__(self) -> Any:
        return super().__next__() if self._returned is None else next(self._returned)

    def _execute(self, query: str, params: Any) -> Any:
        super().execute(query, params)
        # A write with RETURNING commits as its last row is read, which may find the database busy and undo it.
        self._returned = iter(super().fetchall()) if "RETURNING" in query.upper() else None
        return self

    def _data_version(self) -> int | None:
        """Returns a number that changes whenever another connection commits."""
        try:
            return int(self.connection.execute("PRAGMA data_version").fetchone()[0])
        except sqlite3.OperationalError:
            return None


class DatabaseWrapper(base.DatabaseWrapper):
    may_stay_in_wal = False  # for a command that runs beside a server, which may be holding the file in WAL

    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"timeout": POLL_SECONDS, "factory": Connection}

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        return _retry_while_busy(partial(self._connect, conn_params))

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def _connect(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        try:
            connection.execute("PRAGMA synchronous=FULL")
            connection.execute(f"PRAGMA journal_mode={journal_mode(sqlite3.sqlite_version_info)}")
        except sqlite3.Error as error:
            if self.may_stay_in_wal and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return connection
            # Only a file's sole connection can take it out of WAL, so make way for any other that is trying.
            connection.close()
            raise
        return connection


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
            time.sleep(0.002)  # SQLite does not wait at all where waiting could deadlock
            if (version := data_version()) is not None:
                if last_version not in (None, version):
                    wait.extend_limit()
                last_version = version
