"""PostgreSQL with time limits on the client's side, because the server's own do nothing while it hangs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Any, Self

import psycopg
from django.db import OperationalError
from django.db.backends.postgresql import base
from psycopg.abc import RV, PQGen
from psycopg_pool import PoolTimeout

from core.database.exceptions import UnconfirmedWriteError
from core.database.waiting import POLL_SECONDS, Wait, stop_waiting, waiting_at_most

_PING_SECONDS = 2  # for the empty query that the pool sends before it lends a connection
_SILENT_SECONDS = 1
_POOL_SECONDS = 10  # for commands, which have no other limit
# Under a request's limit, so that the server drops a blocked statement before we say that it was not saved.
_LOCK_TIMEOUT = "5s"


class Connection(psycopg.Connection[Any]):
    # The pool connects in threads of its own, and would tell a request only that it had timed out.
    last_failure = (-inf, "")
    last_answer = -inf

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            return super().connect(*args, **kwargs)
        except psycopg.OperationalError as error:
            cls.last_failure = (monotonic(), str(error))
            raise

    def wait(self, gen: PQGen[RV], interval: float = POLL_SECONDS, timeout: float | None = None) -> RV:
        with Wait() as wait:
            answer = super().wait(self._with_time_limit(gen, wait), interval, timeout)
        Connection.last_answer = monotonic()
        return answer

    def _with_time_limit(self, steps: PQGen[RV], wait: Wait) -> PQGen[RV]:
        """psycopg resumes a call once every interval, with nothing ready, for as long as the server is silent."""
        try:
            wanted = next(steps)
            while (ready := (yield wanted)) or wait.should_continue():
                wanted = steps.send(ready)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]
        self.pgconn.finish()
        raise psycopg.OperationalError("the server did not answer in time")


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool_options := settings_dict["OPTIONS"].get("pool"):
            pool_options["connection_class"] = Connection
        super().__init__(settings_dict, *args, **kwargs)
        self.execute_wrappers.append(self._execute)

    def ensure_connection(self) -> None:
        """Reconnects if the connection was closed because a query ran out of time."""
        if self.connection is not None and self.connection.closed and not self.in_atomic_block:
            self.close()
        super().ensure_connection()

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool is None:
            return super().get_new_connection(conn_params)
        self.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        self.pool.open()
        with Wait() as wait:
            timeout = POLL_SECONDS
            while (connection := self._get_from_pool(wait, timeout)) is None:
                if wait.seconds > _POOL_SECONDS or not wait.should_continue():
                    raise psycopg.OperationalError("no connection came free in time")
                # Asking again goes to the back of the pool's queue, so ask ever less often.
                timeout = min(2 * timeout, 0.5, wait.seconds_left)
            return connection

    def commit(self) -> None:
        with self._committing():
            super().commit()

    def _execute(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self.in_atomic_block or not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *arguments)
        with self._committing():
            return execute(sql, *arguments)

    @contextmanager
    def _committing(self) -> Iterator[None]:
        try:
            yield
        except OperationalError as error:
            if self.connection is not None and self.connection.closed:
                raise UnconfirmedWriteError(*error.args) from error
            raise

    def _get_from_pool(self, wait: Wait, timeout: float) -> Any:
        """Returns None while all connections are merely busy, and raises if the server is down."""
        asked = monotonic()
        try:
            with waiting_at_most(_PING_SECONDS):
                return self.pool.getconn(timeout=timeout)
        except PoolTimeout:
            failed, cause = Connection.last_failure
            # A server that limits connections refuses new ones, and still answers on the others.
            is_down = failed >= wait.began and monotonic() - Connection.last_answer > _SILENT_SECONDS
            if not is_down and monotonic() - asked < _PING_SECONDS:
                return None
        stop_waiting()
        raise psycopg.OperationalError(cause if failed >= wait.began else "the server does not answer")

    def _configure_connection(self, connection: Any) -> bool:
        """Sets the lock timeout with SET, because PgBouncer refuses a connection that passes `options`."""
        super()._configure_connection(connection)  # type: ignore[misc]
        connection.execute(f"SET lock_timeout = '{_LOCK_TIMEOUT}'")
        return True
