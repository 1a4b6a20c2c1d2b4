"""The threads that answer requests. One that is stuck on something slow hands its place to a new one.

A fixed pool would have to choose: with few threads a stalled database takes them all, and play stops; with many, the
holder of SQLite's lock waits behind the others for the GIL.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any

from django.db import connections

MAX_WAITING = 64  # in one worker


class _ThisThread(threading.local):
    pool: "RequestThreads | None" = None
    is_replaced = False


_this_thread = _ThisThread()


class RequestThreads(Executor):
    def __init__(self, size: int) -> None:
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._waiting_slots = threading.BoundedSemaphore(MAX_WAITING)
        for _ in range(size):
            self._start_thread()

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._tasks.put((future, partial(function, *args, **kwargs)))
        return future

    def replace_this_thread(self) -> bool:
        if not _this_thread.is_replaced and self._waiting_slots.acquire(blocking=False):
            _this_thread.is_replaced = True
            self._start_thread()
        return _this_thread.is_replaced

    def _start_thread(self) -> None:
        # A daemon, because gunicorn itself waits for the requests in flight before a worker exits.
        threading.Thread(target=self._work, name="request", daemon=True).start()

    def _work(self) -> None:
        _this_thread.pool = self
        while not _this_thread.is_replaced:
            future, task = self._tasks.get()
            try:
                future.set_result(task())
            except Exception as error:
                future.set_exception(error)
        self._waiting_slots.release()
        connections.close_all()

    # CPython keeps frames in blocks of 16 KB, and maps and unmaps one whenever a call crosses the end of the last.
    # A template's loop at such a depth doubled the cost of its page. A large first frame gets a block of 256 KB.
    _work.__code__ = _work.__code__.replace(co_stacksize=17_000)


def release_thread_slot() -> bool:
    """Starts a thread in this one's place, before a long wait. Returns False if too many are waiting already."""
    return _this_thread.pool is None or _this_thread.pool.replace_this_thread()
