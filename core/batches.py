"""Working through a large table without keeping players waiting."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction


@contextmanager
def batch_transaction() -> Iterator[None]:
    """A transaction, and then a pause as long: SQLite's lock has no queue, so players need it to be left free."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    time.sleep(time.monotonic() - began)
