from datetime import datetime

from django.db import models

# The states that hold the time of the last good backup, and of a failure since then.
LAST_BACKUP, FAILED_BACKUP = "backed up", "backup failed"


class SiteState(models.Model):
    """A fact about the site itself: that something was seeded, when `prune` ran. Also a row to lock."""

    name = models.CharField(primary_key=True, max_length=80)
    value = models.CharField(max_length=200, blank=True)

    class Meta:
        db_table = "core_mark"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def first_time(cls, name: str) -> bool:
        """Returns True only once for each name. Call it in the same transaction as the work that it guards."""
        return cls.objects.get_or_create(name=name)[1]

    @classmethod
    def time_of(cls, name: str) -> datetime | None:
        state = cls.objects.filter(name=name).first()
        return datetime.fromisoformat(state.value) if state else None

    @classmethod
    def lock(cls, name: str) -> None:
        """Takes a named lock, which is held until the current transaction ends."""
        cls.objects.select_for_update().get_or_create(name=name)
