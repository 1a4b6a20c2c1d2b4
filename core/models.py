from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import models, transaction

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
