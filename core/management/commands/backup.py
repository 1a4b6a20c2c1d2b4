from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from core.files import private_folder
from core.operations import backups, preparing, sqlite


class Command(BaseCommand):
    help = "Copy the live site into one file. Examples: backup site.zip; backup /srv/backups/ --keep 14"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", metavar="FILE", help="a file, or a folder for dated files")
        parser.add_argument("--keep", type=int, default=14, metavar="N", help="dated files to keep (default: 14)")

    def handle(self, target: str, keep: int, verbosity: int, **options: Any) -> None:
        if keep < 1:
            raise CommandError("--keep takes a number from 1 up.")
        _check_there_is_a_site()
        path = Path(target)
        try:
            if target.endswith("/") or path.is_dir():
                private_folder(path)
                path = backups.write_dated(path, keep)
            elif path.exists() and not (path.is_file() and (not path.stat().st_size or backups.is_backup(path))):
                raise CommandError(f"{path} exists and is no backup, so it is left alone. Choose another name.")
            else:
                backups.write(path)
        except OSError as error:
            raise CommandError(f"{target} cannot be written: {error.strerror}.") from None
        if verbosity:
            self.stdout.write(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB).")


def _check_there_is_a_site() -> None:
    """A cron job with the wrong DATA_DIR must not push real backups out with empty ones."""
    if connection.vendor == "postgresql" or sqlite.live_file().exists():
        preparing.open_site()
        if connection.introspection.table_names():
            return
    raise CommandError(f"There is no site to back up in {settings.DATA_DIR}. Check DATA_DIR and DATABASE_URL.")
