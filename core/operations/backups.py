"""A backup is a zip of a manifest, the database and, where the site made its own, the secret key."""

import json
import zipfile
import zlib
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from core.files import move_into_place
from core.operations import pg_backups, sqlite, sqlite_to_postgres, startup
from core.operations.scratch import scratch_folder

FORMAT = 1
_MANIFEST, _KEY = "manifest.json", "secret_key"
_DATABASES = {"sqlite": "database.sqlite3", "postgresql": "database.pgdump"}
_DATED = "lamplighter-????????-??????-??????.zip"


def write(target: Path) -> None:
    manifest = {"format": FORMAT, "database": connection.vendor, "key": startup.key_fingerprint()}
    with scratch_folder(target.parent) as scratch:
        copy, temporary = scratch / "database", scratch / "backup.zip"
        for file in (copy, temporary):
            file.touch(mode=0o600)
        if connection.vendor == "sqlite":
            sqlite.copy(sqlite.live_file(), copy)
            # Without this check, nightly copies of a damaged database would replace all the good backups.
            sqlite.checked_migrations(copy, "The live database")
        else:
            pg_backups.dump(copy)
        with zipfile.ZipFile(temporary, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, json.dumps(manifest | {"made": timezone.now().isoformat()}))
            archive.write(copy, _DATABASES[connection.vendor])
            if settings.KEY_IS_GENERATED:
                archive.write(settings.KEY_FILE, _KEY)
        move_into_place(temporary, target)


def is_backup(file: Path) -> bool:
    return zipfile.is_zipfile(file) and zipfile.Path(file, _MANIFEST).exists()


def write_dated(folder: Path, keep: int) -> Path:
    target = folder / f"lamplighter-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    write(target)
    for old in sorted(folder.glob(_DATED))[:-keep]:
        old.unlink(missing_ok=True)
    return target


def restore(file: Path, overwrite: bool) -> list[str]:
    """Restores a backup, and returns notes for the operator."""
    with scratch_folder(settings.DATA_DIR) as scratch:
        vendor, fingerprint = _unpack(file, scratch)
        database, key = scratch / _DATABASES[vendor], scratch / _KEY
        if vendor == "postgresql" and connection.vendor == "sqlite":
            raise CommandError(
                "This is a backup of a PostgreSQL site. Set DATABASE_URL to an empty PostgreSQL database."
            )
        read_migrations = sqlite.checked_migrations if vendor == "sqlite" else pg_backups.migrations_in
        startup.check_not_newer(read_migrations(database))
        notes = _move_damaged_file_aside(overwrite) if connection.vendor == "sqlite" else []
        startup.check_connection()
        occupied = startup.has_tables()
        if occupied and not overwrite:
            raise CommandError(
                "This site has data already. Stop it and add --overwrite to replace that, or use a new DATA_DIR."
            )
        if connection.vendor == "sqlite":
            if occupied:
                notes.append(f"The data that was here is kept as {startup.copy_sqlite_aside('restore')}.")
            sqlite.copy(database, sqlite.live_file())
        elif vendor == "sqlite":
            sqlite_to_postgres.copy_database(database, key)
        else:
            pg_backups.replace_with(database)
        return notes + _restore_key(key, fingerprint)


def _move_damaged_file_aside(overwrite: bool) -> list[str]:
    live = sqlite.live_file()
    if not live.exists() or not sqlite.is_damaged(live):
        return []
    if not overwrite:
        raise CommandError(f"{live} is damaged. Add --overwrite to move it aside and restore.")
    aside = f"{live}.damaged-{timezone.now():%Y%m%d-%H%M%S}"
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{live}{ending}")).exists():
            part.replace(aside + ending)
    return [f"The damaged database is kept as {aside}."]


def _unpack(file: Path, folder: Path) -> tuple[str, str]:
    """Extracts only the members that we know, which checks their CRCs. Returns the vendor and key fingerprint."""
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] != FORMAT:
                raise CommandError(f"{file} is from a later release of Lamplighter. Install that release.")
            archive.extract(_DATABASES[manifest["database"]], folder)
            if _KEY in archive.namelist():
                archive.extract(_KEY, folder)
            return manifest["database"], manifest["key"]
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}. Nothing was changed.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
        raise CommandError(f"{file} is damaged, or is no Lamplighter backup. Nothing was changed.") from None


def _restore_key(key: Path, fingerprint: str) -> list[str]:
    if settings.KEY_IS_GENERATED and key.exists():
        if settings.KEY_FILE.exists() and settings.KEY_FILE.read_bytes() != key.read_bytes():
            settings.KEY_FILE.replace(f"{settings.KEY_FILE}.before-restore-{timezone.now():%Y%m%d-%H%M%S}")
        key.chmod(0o600)
        move_into_place(key, settings.KEY_FILE)
    elif settings.KEY_IS_GENERATED or fingerprint != startup.key_fingerprint():
        where = f" (it is {_KEY} in the zip)" if key.exists() else ""
        return [f"The backup was made under another SECRET_KEY{where}. Set that one, or everybody is signed out."]
    return []
