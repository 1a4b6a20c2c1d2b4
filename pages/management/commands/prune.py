from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from core.models import LAST_PRUNE, SiteState
from core.operations.startup import require_database, require_site
from pages.retention import cleanup_rules


class Command(BaseCommand):
    help = "Remove what has expired, in small batches. Safe on a live site. Example: prune --dry-run"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="count what would go, and remove nothing")

    def handle(self, dry_run: bool, verbosity: int, **options: Any) -> None:
        require_site()
        require_database()
        now = timezone.now()
        rules = cleanup_rules()
        for place, rule in enumerate(rules):
            count = rule.would_remove(now, rules[:place]) if dry_run else rule.apply(now)
            if verbosity:
                self.stdout.write(
                    f"{'Would remove' if dry_run else 'Removed'} {count:,} {rule.what}: they go {rule.when}."
                )
        if not dry_run:
            SiteState.objects.update_or_create(name=LAST_PRUNE, defaults={"value": now.isoformat()})
