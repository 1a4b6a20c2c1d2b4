"""The site's own state, and ways of writing to the database that every app shares."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import models, transaction
from django.utils import timezone

# The states that hold the time of the last good backup, and of a failure since then.
LAST_BACKUP, FAILED_BACKUP = "backed up", "backup failed"
LAST_PRUNE = "pruned"
KEY_FINGERPRINT = "key"


class SiteState(models.Model):
    """A fact about the site itself: that something was seeded, when `prune` ran. Also a row to lock."""

    name = models.CharField(primary_key=True, max_length=80)
    value = models.CharField(max_length=200, blank=True)

    class Meta:
        db_table = "core_mark"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def note_time(cls, name: str) -> None:
        cls.objects.update_or_create(name=name, defaults={"value": timezone.now().isoformat()})

    @classmethod
    def time_of(cls, name: str) -> datetime | None:
        state = cls.objects.filter(name=name).first()
        return datetime.fromisoformat(state.value) if state else None

    @classmethod
    def lock(cls, name: str) -> None:
        """Takes a named lock, which is held until the current transaction ends."""
        cls.objects.select_for_update().get_or_create(name=name)


def run_once(name: str) -> Callable[[Callable[[], object]], Callable[..., None]]:
    """Makes a receiver that runs once in a site's life, so that a restart never undoes a curator's edit."""

    def decorator(load: Callable[[], object]) -> Callable[..., None]:
        @transaction.atomic
        def receiver(**kwargs: Any) -> None:
            if SiteState.objects.get_or_create(name=name)[1]:
                load()

        return receiver

    return decorator


@contextmanager
def batch_transaction() -> Iterator[None]:
    """Runs a transaction and then sleeps for as long, so that players get a turn at SQLite's unqueued lock."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    time.sleep(time.monotonic() - began)


def delete_rows(rows: models.QuerySet[Any]) -> int:
    """Returns how many of these rows were deleted, without counting cascades."""
    return rows.delete()[1].get(rows.model._meta.label, 0)
