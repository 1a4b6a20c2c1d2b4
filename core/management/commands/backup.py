from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from core.models import FAILED_BACKUP, LAST_BACKUP, SiteState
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
            help=f"a file, or a folder for dated files (default: DATA_DIR/backups, keeping {backups.KEEP_DAYS} days)",
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help=f"dated files to keep in the folder that you name (default: {KEEP})"
        )

    def handle(self, target: str | None, keep: int | None, verbosity: int, **options: Any) -> None:
        if keep is not None and (keep < 1 or target is None):
            raise CommandError("--keep takes a number from 1 up, and needs the name of a folder.")
        startup.require_site()
        try:
            if target is None:
                file = _write_regular(backups.daily_folder())
                replaced = backups.expired_dailies() + backups.expired_copies()
            elif keep or target.endswith("/") or Path(target).is_dir():
                file = _write_regular(Path(target))
                replaced = backups.surplus(file, keep or KEEP) + backups.expired_copies()
            else:
                file, replaced = _write_one_off(Path(target)), []
        except OSError as error:
            raise CommandError(f"{target or backups.daily_folder()} cannot be written: {error.strerror}.") from None
        if verbosity:
            self.stdout.write(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")
        for old in replaced:
            old.unlink(missing_ok=True)
            if verbosity:
                self.stdout.write(f"Deleted {old}, which newer backups replace.")


def _write_regular(folder: Path) -> Path:
    """Stores how it went, for the admin. If the database cannot take that, the backup shows there as late."""
    try:
        file = backups.write_dated(folder)
    except Exception:
        with suppress(DatabaseError):
            SiteState.note_time(FAILED_BACKUP)
        raise
    with suppress(DatabaseError):
        SiteState.note_time(LAST_BACKUP)
        SiteState.objects.filter(name=FAILED_BACKUP).delete()
    return file


def _write_one_off(file: Path) -> Path:
    if file.exists() and not (file.is_file() and (file.stat().st_size == 0 or backups.is_backup(file))):
        raise CommandError(f"{file} exists and is no backup, so it is left alone. Choose another name.")
    backups.write(file)
    return file
