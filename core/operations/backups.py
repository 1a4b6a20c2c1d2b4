"""A backup is a zip of a manifest, the database and, where the site made its own, the secret key."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from core import clock
from core.files import make_private_folder, move_into_place
from core.models import FAILED_BACKUP, LAST_BACKUP, SiteState
from core.operations import pg_backups, postgresql, sqlite, sqlite_to_postgres, startup
from core.operations.scratch import scratch_folder

FORMAT = 1
KEEP_DAYS = 14  # the privacy page promises this
_MANIFEST, _KEY = "manifest.json", "secret_key"
_DATABASES = {"sqlite": "database.sqlite3", "postgresql": "database.pgdump"}
_DATED = r"lamplighter-(\d{8})-\d{6}-\d{6}\.zip"
_STAMP = r"(\d{8})-\d{6}(?:-\d{6})?"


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
    try:
        with zipfile.ZipFile(file) as archive:
            names = set(archive.namelist())
    except (OSError, zipfile.BadZipFile):
        return False
    return _MANIFEST in names and not names.isdisjoint(_DATABASES.values())


def write_dated(folder: Path) -> Path:
    make_private_folder(folder)
    target = folder / f"lamplighter-{_stamp()}.zip"
    write(target)
    return target


def surplus(newest: Path, keep: int) -> list[Path]:
    """The backups beside this one that have to go if its folder is to keep that many."""
    others = [file for file in _named(newest.parent, _DATED) if file != newest and is_backup(file)]
    return sorted(others, reverse=True)[keep - 1 :]


def has_todays() -> bool:
    return f"{clock.today():%Y%m%d}" in _named(startup.daily_folder(), _DATED).values()


def expired_dailies() -> list[Path]:
    return list(filter(is_backup, _expired(startup.daily_folder(), _DATED)))


def expired_copies() -> list[Path]:
    """Of what upgrades and restores set aside."""
    live = sqlite.live_file()
    return [
        *_expired(settings.DATA_DIR, rf"before-(?:upgrade|restore)-{_STAMP}\.(?:zip|sqlite3)"),
        *_expired(settings.DATA_DIR, rf"{_KEY}\.before-restore-{_STAMP}"),
        *_expired(live.parent, rf"{re.escape(live.name)}\.damaged-{_STAMP}(?:-journal|-wal|-shm)?"),
    ]


@contextmanager
def recorded() -> Iterator[None]:
    """Stores how the backup went, for the admin. If the database cannot take that, the backup shows there as late."""
    try:
        yield
    except Exception:
        with suppress(DatabaseError):
            SiteState.objects.update_or_create(name=FAILED_BACKUP, defaults={"value": timezone.now().isoformat()})
        raise
    with suppress(DatabaseError):
        SiteState.objects.update_or_create(name=LAST_BACKUP, defaults={"value": timezone.now().isoformat()})
        SiteState.objects.filter(name=FAILED_BACKUP).delete()


def copy_before_upgrade() -> Path:
    return _copy_aside("upgrade", "Or make a copy of your own, and run `migrate`.")


def restore(file: Path, overwrite: bool) -> Iterator[str]:
    """Restores a backup, and yields notes for the operator as it goes."""
    with scratch_folder(settings.DATA_DIR) as scratch:
        vendor, fingerprint = _unpack(file, scratch)
        database, key = scratch / _DATABASES[vendor], scratch / _KEY
        into_sqlite = connection.vendor == "sqlite"
        if vendor == "postgresql" and into_sqlite:
            raise CommandError(
                "This is a backup of a PostgreSQL site. Set DATABASE_URL to an empty PostgreSQL database."
            )
        read_migrations = sqlite.checked_migrations if vendor == "sqlite" else pg_backups.migrations_in
        startup.check_not_newer(read_migrations(database))
        if into_sqlite:
            yield from _move_damaged_file_aside(overwrite)
        startup.check_connection()
        if not into_sqlite:
            postgresql.check_encoding()
            pg_backups.check_no_other_tables()
        occupied = startup.has_tables()
        if occupied and not overwrite:
            raise CommandError(
                "This site has data already. Stop it and add --overwrite to replace that, or use an empty database."
            )
        with nullcontext() if into_sqlite else postgresql.sole_use():
            if occupied:
                copy = _copy_aside("restore", "Or restore into an empty database.")
                yield f"The data that was here is kept as {copy}."
            if into_sqlite:
                sqlite.copy(database, sqlite.live_file(), is_scratch=False)
            elif vendor == "sqlite":
                sqlite_to_postgres.copy_database(database, key)
            else:
                pg_backups.replace_with(database)
        if fingerprint:
            yield from _restore_key(key, fingerprint)


def _stamp() -> str:
    return f"{timezone.now():%Y%m%d-%H%M%S-%f}"


def _named(folder: Path, pattern: str) -> dict[Path, str]:
    """Maps each file with exactly such a name to the date in it. Copying a file changes its own times."""
    return {
        file: found[1] for file in folder.glob("*") if (found := re.fullmatch(pattern, file.name)) and file.is_file()
    }


def _expired(folder: Path, pattern: str) -> list[Path]:
    """A file expires once there are daily backups from KEEP_DAYS later days, so time alone never removes one."""
    today = f"{clock.today():%Y%m%d}"
    days = {day for file, day in _named(startup.daily_folder(), _DATED).items() if day <= today and is_backup(file)}
    return [file for file, made in _named(folder, pattern).items() if sum(day > made for day in days) >= KEEP_DAYS]


def _copy_aside(occasion: str, way_round: str) -> Path:
    """A SQLite file is copied unchecked, since a flaw in it must not stop the restore that would mend it."""
    is_sqlite = connection.vendor == "sqlite"
    aside = Path(settings.DATA_DIR, f"before-{occasion}-{_stamp()}.{'sqlite3' if is_sqlite else 'zip'}")
    try:
        if is_sqlite:
            with scratch_folder(settings.DATA_DIR) as scratch:
                copy = scratch / aside.name
                copy.touch(mode=0o600)
                sqlite.copy(sqlite.live_file(), copy)
                move_into_place(copy, aside)
        else:
            write(aside)
    except (CommandError, OSError) as error:
        cause = str(error).rstrip(".")
        raise CommandError(
            f"Nothing was changed, because the {occasion} needs a copy first. {cause}. {way_round}"
        ) from None
    return aside


def _move_damaged_file_aside(overwrite: bool) -> list[str]:
    live = sqlite.live_file()
    if not live.exists() or not sqlite.is_damaged(live):
        return []
    if not overwrite:
        raise CommandError(f"{live} is damaged. Add --overwrite to move it aside and restore.")
    aside = f"{live}.damaged-{_stamp()}"
    for ending in ("", "-journal", "-wal", "-shm"):
        if (part := Path(f"{live}{ending}")).exists():
            part.replace(aside + ending)
    return [f"The damaged database is kept as {aside}."]


def _unpack(file: Path, folder: Path) -> tuple[str, str]:
    """Extracts only the members that we know, which checks their CRCs. Returns the vendor and key fingerprint.

    A bare SQLite file, which an upgrade or a restore sets aside, has no fingerprint.
    """
    try:
        if sqlite.is_database(file):
            sqlite.copy(file, folder / _DATABASES["sqlite"])
            return "sqlite", ""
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
            settings.KEY_FILE.replace(f"{settings.KEY_FILE}.before-restore-{_stamp()}")
        key.chmod(0o600)
        move_into_place(key, settings.KEY_FILE)
    elif settings.KEY_IS_GENERATED or fingerprint != startup.key_fingerprint():
        where = f" (it is {_KEY} in the zip)" if key.exists() else ""
        return [
            f"The backup was made under another SECRET_KEY{where}. "
            "Set that one, or start once with `serve --new-key`, which signs everybody out."
        ]
    return []
