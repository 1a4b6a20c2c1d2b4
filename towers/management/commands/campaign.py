from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from core.files import read_input
from core.operations.startup import require_database
from core.text import counted
from towers.campaigns.file_format import CampaignError, export_campaign
from towers.campaigns.importing import import_campaign
from towers.models import Campaign

_MOST_BYTES = 256 * 1024 * 1024  # far beyond any export, but a device or a disk image is still refused


class Command(BaseCommand):
    help = "Export a campaign as TOML, or import one. Example: campaign export city > city.toml"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["export", "import"])
        parser.add_argument(
            "target", metavar="SLUG|FILE", help="a slug to export, or a file to import (- is standard input)"
        )
        parser.add_argument("--dry-run", action="store_true", help="say what an import would change, and store nothing")
        parser.add_argument("--unpublish", action="store_true", help="let an import take a public campaign offline")

    def handle(self, action: str, target: str, dry_run: bool, unpublish: bool, verbosity: int, **options: Any) -> None:
        require_database()
        if action == "export":
            self._export(target)
        else:
            self._import(target, dry_run, unpublish, verbosity)

    def _export(self, slug: str) -> None:
        campaigns = {campaign.slug: campaign for campaign in Campaign.objects.all()}
        if slug not in campaigns:
            raise CommandError(f"There is no campaign “{slug}”. The site has: {', '.join(campaigns) or 'none'}.")
        self.stdout.write(export_campaign(campaigns[slug]), ending="")

    def _import(self, file: str, dry_run: bool, unpublish: bool, verbosity: int) -> None:
        data = read_input(file, _MOST_BYTES)
        try:
            with transaction.atomic():
                campaign, changes = import_campaign(data, dry_run)
                if changes.goes_offline and not (dry_run or unpublish):
                    raise CommandError(
                        f"Nothing was imported, because the file would take “{campaign}” offline. "
                        "Add --unpublish if you mean that, or remove “published” and “opens” from the file."
                    )
        except CampaignError as error:
            self.stderr.write("".join(f"{file}: {fault}\n" for fault in error.faults) + "Nothing was imported.")
            raise SystemExit(1) from None
        if not verbosity:
            return
        state = "public" if campaign.is_public() else "not public yet"
        done = "Would import" if dry_run else "Imported"
        summary = f"{campaign.slug}: {counted(changes.size, 'tower')}, {state}."
        self.stdout.write(f"{done} {summary}" if changes.lines else f"Nothing to change in {summary}")
        if changes.warning:
            self.stdout.write(changes.warning, self.style.WARNING)
        for line in changes.lines + changes.kept:
            self.stdout.write(f"  {line}")
