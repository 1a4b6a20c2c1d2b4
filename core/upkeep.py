"""What each app wants done to its rows: seeded once, pruned by a rule. Apps register in `AppConfig.ready`."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from core.models import SiteState

BATCH = 200
PRUNED = "pruned"


def delete_rows(rows: QuerySet[Any]) -> int:
    """Returns how many of these went, not counting what went with them."""
    return rows.delete()[1].get(rows.model._meta.label, 0)


@dataclass(frozen=True)
class Rule:
    what: str
    when: str
    expired: Callable[[datetime], QuerySet[Any]]
    remove: Callable[[QuerySet[Any]], int] = delete_rows
    last: bool = False  # for what the other rules leave empty

    def apply(self, now: datetime) -> int:
        removed = 0
        while keys := list(self.expired(now).order_by().values_list("pk", flat=True)[:BATCH]):
            began = time.monotonic()
            with transaction.atomic():
                # Asked again inside the transaction, because a player may just have touched one of these.
                removed += self.remove(self.expired(now).filter(pk__in=keys))
            # SQLite's lock has no queue, so players only get a turn if it is left free.
            time.sleep(time.monotonic() - began)
        return removed


RULES: list[Rule] = []
SEEDS: dict[str, Callable[[], object]] = {}
WARMERS: list[Callable[[], object]] = []  # run before the server forks, so each worker can play through an outage


def plant_seeds() -> None:
    """Once each, so that a restart never overwrites a curator's edit or brings back what was deleted."""
    for name, seed in SEEDS.items():
        with transaction.atomic():
            if SiteState.first_time(f"seeded {name}"):
                seed()
