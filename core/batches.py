"""Working through a large table without keeping players waiting."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction


@contextmanager
def batch_transaction() -> Iterator[None]:
    """Runs a transaction and then sleeps for as long, so that players get a turn at SQLite's unqueued lock."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    time.sleep(time.monotonic() - began)
