from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.operations import backups, startup

KEEP = 14


class Command(BaseCommand):
    help = "Copy the live site into one file. Examples: backup; backup site.zip; backup /srv/backups/ --keep 14"
    requires_system_checks = []  # a mistake in some other setting must not stop the backups

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            metavar="FILE",
            help=f"a file, or a folder for dated files (default: DATA_DIR/backups, kept for {backups.KEEP_DAYS} days)",
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help=f"dated files to keep in the folder that you name (default: {KEEP})"
        )

    def handle(self, target: str | None, keep: int | None, verbosity: int, **options: Any) -> None:
        if keep is not None and (keep < 1 or target is None):
            raise CommandError("--keep takes a number from 1 up, and needs the name of a folder.")
        startup.require_site()
        try:
            path = _write(target, keep)
        except OSError as error:
            raise CommandError(f"{target or backups.daily_folder()} cannot be written: {error.strerror}.") from None
        backups.remove_expired_copies()
        if verbosity:
            self.stdout.write(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB).")


@backups.recorded()
def _write(target: str | None, keep: int | None) -> Path:
    if target is None:
        return backups.write_daily()
    path = Path(target)
    if keep or target.endswith("/") or path.is_dir():
        return backups.write_dated(path, keep or KEEP)
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or backups.is_backup(path))):
        raise CommandError(f"{path} exists and is no backup, so it is left alone. Choose another name.")
    backups.write(path)
    return path
