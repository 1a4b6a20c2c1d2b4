"""Writing, reading and expiring backups.

A backup is a zip of a manifest, the database and, where the site made its own, the secret key.
"""

import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core import clock
from core.files import make_private_folder, move_into_place
from core.operations import postgresql, sqlite
from core.operations.data_dir import scratch_folder

FORMAT = 1
KEEP_DAYS = 14  # the privacy page promises this
_MANIFEST, _KEY = "manifest.json", "secret_key"
_DATABASES = {"sqlite": "database.sqlite3", "postgresql": "database.pgdump"}
_DATED = r"lamplighter-(\d{8})-\d{6}-\d{6}\.zip"
_STAMP = r"(\d{8})-\d{6}(?:-\d{6})?"


class UnpackedBackup(NamedTuple):
    vendor: str
    database: Path
    key: Path | None = None
    key_fingerprint: str = ""  # a bare SQLite file, which an upgrade or a restore sets aside, has none


def daily_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def timestamp() -> str:
    return f"{timezone.now():%Y%m%d-%H%M%S-%f}"


def key_fingerprint() -> str:
    return salted_hmac("fingerprint", "", algorithm="sha256").hexdigest()[:24]


def write(target: Path) -> None:
    manifest = {"format": FORMAT, "database": connection.vendor, "key": key_fingerprint()}
    with scratch_folder(target.parent) as scratch:
        copy, temporary = scratch / "database", scratch / "backup.zip"
        for file in (copy, temporary):
            file.touch(mode=0o600)
        if connection.vendor == "sqlite":
            sqlite.copy(sqlite.live_file(), copy)
            # Without this check, nightly copies of a damaged database would replace all the good backups.
            sqlite.checked_migrations(copy, "The live database")
        else:
            postgresql.dump(copy)
        with zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, json.dumps(manifest | {"made": timezone.now().isoformat()}))
            archive.write(copy, _DATABASES[connection.vendor])
            if settings.KEY_IS_GENERATED:
                archive.write(settings.KEY_FILE, _KEY)
        move_into_place(temporary, target)


def write_dated(folder: Path) -> Path:
    make_private_folder(folder)
    target = folder / f"lamplighter-{timestamp()}.zip"
    write(target)
    return target


def copy_before(occasion: str, alternative: str) -> Path:
    """A SQLite file is copied unchecked, since a flaw in it must not stop the restore that would mend it."""
    is_sqlite = connection.vendor == "sqlite"
    target = Path(settings.DATA_DIR, f"before-{occasion}-{timestamp()}.{'sqlite3' if is_sqlite else 'zip'}")
    try:
        if is_sqlite:
            with scratch_folder(settings.DATA_DIR) as scratch:
                copy = scratch / target.name
                copy.touch(mode=0o600)
                sqlite.copy(sqlite.live_file(), copy)
                move_into_place(copy, target)
        else:
            write(target)
    except (CommandError, OSError) as error:
        cause = str(error).rstrip(".")
        raise CommandError(
            f"Nothing was changed, because the {occasion} needs a copy first. {cause}. {alternative}"
        ) from None
    return target


def is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            names = set(archive.namelist())
    except (OSError, zipfile.BadZipFile):
        return False
    return _MANIFEST in names and not names.isdisjoint(_DATABASES.values())


def unpack(file: Path, folder: Path) -> UnpackedBackup:
    """Extracts only the members that we know, which checks their CRCs."""
    try:
        if sqlite.is_database(file):
            sqlite.copy(file, folder / "database")
            return UnpackedBackup("sqlite", folder / "database")
        with zipfile.ZipFile(file) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] != FORMAT:
                raise CommandError(f"{file} is from a later release of Lamplighter. Install that release.")
            database = Path(archive.extract(_DATABASES[manifest["database"]], folder))
            key = Path(archive.extract(_KEY, folder)) if _KEY in archive.namelist() else None
            return UnpackedBackup(manifest["database"], database, key, manifest["key"])
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}. Nothing was changed.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
        raise CommandError(f"{file} is damaged, or is no Lamplighter backup. Nothing was changed.") from None


def has_todays() -> bool:
    return f"{clock.today():%Y%m%d}" in _days_by_file(daily_folder(), _DATED).values()


def surplus(newest: Path, keep: int) -> list[Path]:
    """The backups beside this one that have to go if its folder is to keep that many."""
    others = [file for file in _days_by_file(newest.parent, _DATED) if file != newest and is_backup(file)]
    return sorted(others, reverse=True)[keep - 1 :]


def expired_dailies() -> list[Path]:
    return list(filter(is_backup, _expired(daily_folder(), _DATED)))


def expired_copies() -> list[Path]:
    """Of what upgrades and restores set aside."""
    live = sqlite.live_file()
    return [
        *_expired(settings.DATA_DIR, rf"before-(?:upgrade|restore)-{_STAMP}\.(?:zip|sqlite3)"),
        *_expired(settings.DATA_DIR, rf"{_KEY}\.before-restore-{_STAMP}"),
        *_expired(live.parent, rf"{re.escape(live.name)}\.damaged-{_STAMP}(?:-journal|-wal|-shm)?"),
    ]


def _expired(folder: Path, pattern: str) -> list[Path]:
    """A file expires once there are daily backups from KEEP_DAYS later days, so time alone never removes one."""
    today = f"{clock.today():%Y%m%d}"
    days = {day for file, day in _days_by_file(daily_folder(), _DATED).items() if day <= today and is_backup(file)}
    candidates = _days_by_file(folder, pattern)
    return [file for file, made in candidates.items() if sum(day > made for day in days) >= KEEP_DAYS]


def _days_by_file(folder: Path, pattern: str) -> dict[Path, str]:
    """Maps each file with exactly such a name to the date in it. Copying a file changes its own times."""
    return {
        file: found[1] for file in folder.glob("*") if (found := re.fullmatch(pattern, file.name)) and file.is_file()
    }
