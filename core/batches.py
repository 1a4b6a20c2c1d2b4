"""Working through a large table without keeping players waiting."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet


@contextmanager
def batch_transaction() -> Iterator[None]:
    """Runs a transaction and then sleeps for as long, so that players get a turn at SQLite's unqueued lock."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    time.sleep(time.monotonic() - began)


def delete_rows(rows: QuerySet[Any]) -> int:
    """Returns how many of these rows were deleted, without counting cascades."""
    return rows.delete()[1].get(rows.model._meta.label, 0)
