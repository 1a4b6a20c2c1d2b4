from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from core.files import make_private_folder
from core.operations import backups, startup

KEEP = 14


class Command(BaseCommand):
    help = "Copy the live site into one file. Examples: backup site.zip; backup /srv/backups/ --keep 14"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", metavar="FILE", help="a file, or a folder for dated files")
        parser.add_argument(
            "--keep", type=int, metavar="N", help=f"dated files to keep (default: {KEEP}); it implies a folder"
        )

    def handle(self, target: str, keep: int | None, verbosity: int, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("--keep takes a number from 1 up.")
        startup.require_site()
        path = Path(target)
        try:
            if keep or target.endswith("/") or path.is_dir():
                make_private_folder(path)
                path = backups.write_dated(path, keep or KEEP)
            elif path.exists() and not _may_overwrite(path):
                raise CommandError(f"{path} exists and is no backup, so it is left alone. Choose another name.")
            else:
                backups.write(path)
        except OSError as error:
            raise CommandError(f"{target} cannot be written: {error.strerror}.") from None
        if verbosity:
            self.stdout.write(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB).")


def _may_overwrite(path: Path) -> bool:
    return path.is_file() and (path.stat().st_size == 0 or backups.is_backup(path))
