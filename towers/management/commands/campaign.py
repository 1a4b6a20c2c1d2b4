from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.operations.input_files import read_input
from core.operations.startup import require_database
from core.text import counted
from towers.campaign_file import export_campaign, import_campaign
from towers.campaign_format import CampaignError
from towers.models import Campaign


class Command(BaseCommand):
    help = "Export a campaign as TOML, or import one. Example: campaign export city > city.toml"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["export", "import"])
        parser.add_argument(
            "target", metavar="SLUG|FILE", help="a slug to export, or a file to import (- is standard input)"
        )

    def handle(self, action: str, target: str, **options: Any) -> None:
        require_database()
        if action == "export":
            campaigns = {campaign.slug: campaign for campaign in Campaign.objects.all()}
            if target not in campaigns:
                raise CommandError(f"There is no campaign “{target}”. The site has: {', '.join(campaigns) or 'none'}.")
            self.stdout.write(export_campaign(campaigns[target]), ending="")
            return
        try:
            campaign, changed = import_campaign(read_input(target))
        except CampaignError as error:
            self.stderr.write("".join(f"{target}: {fault}\n" for fault in error.faults) + "Nothing was imported.")
            raise SystemExit(1) from None
        state = "public" if campaign.is_public() else "not public yet"
        summary = f"{campaign.slug}: {counted(campaign.towers.count(), 'tower')}, {state}."
        if options["verbosity"]:
            self.stdout.write(f"Imported {summary}" if changed else f"Nothing to change in {summary}")
