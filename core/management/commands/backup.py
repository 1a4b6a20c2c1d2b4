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
            path, old = _write(target, keep)
        except OSError as error:
            raise CommandError(f"{target or startup.daily_folder()} cannot be written: {error.strerror}.") from None
        if verbosity:
            self.stdout.write(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB).")
        for file in old:
            file.unlink(missing_ok=True)
            if verbosity:
                self.stdout.write(f"Deleted {file}, which newer backups replace.")


def _write(target: str | None, keep: int | None) -> tuple[Path, list[Path]]:
    """Returns the new backup, and the files that it replaces. A one-off file says nothing of the regular backups."""
    path = startup.daily_folder() if target is None else Path(target)
    if target is None or keep or target.endswith("/") or path.is_dir():
        with backups.recorded():
            path = backups.write_dated(path)
        old = backups.expired_dailies() if target is None else backups.surplus(path, keep or KEEP)
        return path, old + backups.expired_copies()
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or backups.is_backup(path))):
        raise CommandError(f"{path} exists and is no backup, so it is left alone. Choose another name.")
    backups.write(path)
    return path, []
