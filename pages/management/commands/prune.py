from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from core.batches import batch_transaction
from core.models import LAST_PRUNE, SiteState
from core.operations.startup import require_database, require_site
from pages.retention import CleanupRule, cleanup_rules

BATCH_SIZE = 200


class Command(BaseCommand):
    help = "Remove what has expired, in small batches. Safe on a live site. Example: prune --dry-run"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="count what would go, and remove nothing")

    def handle(self, dry_run: bool, verbosity: int, **options: Any) -> None:
        require_site()
        require_database()
        now = timezone.now()
        for rule in cleanup_rules(now, dry_run):
            count = rule.expired.count() if dry_run else remove_in_batches(rule)
            if verbosity:
                self.stdout.write(
                    f"{'Would remove' if dry_run else 'Removed'} {count:,} {rule.what}: they go {rule.when}."
                )
        if not dry_run:
            SiteState.objects.update_or_create(name=LAST_PRUNE, defaults={"value": now.isoformat()})


def remove_in_batches(rule: CleanupRule) -> int:
    removed = 0
    while keys := list(rule.expired.order_by().values_list("pk", flat=True)[:BATCH_SIZE]):
        with batch_transaction():
            # Asked again inside the transaction, because a player may just have touched one of these.
            removed += rule.remove(rule.expired.filter(pk__in=keys))
    return removed
