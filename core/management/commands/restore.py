from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from core.operations import backups, startup


class Command(BaseCommand):
    help = "Check a backup and bring it back. A SQLite backup also goes into PostgreSQL. Example: restore site.zip"
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the data that this site has now")

    def handle(self, file: Path, overwrite: bool, **options: Any) -> None:
        with startup.site_lock(exclusive=True):
            for note in backups.restore(file, overwrite):
                self.stdout.write(note)
        self.stdout.write(f"Restored {file}. Start the site with `serve`.")
