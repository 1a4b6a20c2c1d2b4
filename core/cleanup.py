"""How `prune` removes what has expired. Each app declares its rules in its `hooks.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from core.batches import batch_transaction

BATCH_SIZE = 200
LAST_PRUNE = "pruned"  # the name of the SiteState that holds the time of the last prune


def delete_rows(rows: QuerySet[Any]) -> int:
    """Returns how many of these rows were deleted, without counting cascades."""
    return rows.delete()[1].get(rows.model._meta.label, 0)


@dataclass(frozen=True)
class CleanupRule:
    what: str
    when: str  # completes "they go …"
    expired: Callable[[datetime], QuerySet[Any]]
    remove: Callable[[QuerySet[Any]], int] = delete_rows

    def would_remove(self, now: datetime, earlier: Sequence["CleanupRule"]) -> int:
        """What `apply` would return once the earlier rules had been applied. It only reads."""
        return self.expired(now).count()

    def apply(self, now: datetime) -> int:
        removed = 0
        while keys := list(self.expired(now).order_by().values_list("pk", flat=True)[:BATCH_SIZE]):
            with batch_transaction():
                # Asked again inside the transaction, because a player may just have touched one of these.
                removed += self.remove(self.expired(now).filter(pk__in=keys))
        return removed
