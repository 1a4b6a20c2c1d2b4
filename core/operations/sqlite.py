"""Copying and checking SQLite files."""

import shutil
import sqlite3
from contextlib import closing
from math import inf
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_BUSY_SECONDS = 30


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def keep_journal_mode() -> None:
    """An earlier release's server may be holding the file in WAL, which only a file's sole connection can leave.

    Outside WAL this gives SQLite's default journal, which needs EXTRA to be as durable as the site's.
    """
    options = connection.settings_dict["OPTIONS"] | {"init_command": "PRAGMA synchronous=EXTRA"}
    connection.settings_dict = connection.settings_dict | {"OPTIONS": options}


def is_database(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(16) == b"SQLite format 3\0"


def copy(source: Path, target: Path, is_scratch: bool = True) -> None:
    """Copies with SQLite's backup API, which stays consistent while either file is in use.

    It takes one step, because every commit would send a copy in several steps back to its start. With a rollback
    journal, writers wait for that step, so a scratch copy does not wait for the disk.
    """
    try:
        with (
            closing(sqlite3.connect(source, timeout=_BUSY_SECONDS)) as origin,
            closing(sqlite3.connect(target, timeout=_BUSY_SECONDS)) as destination,
        ):
            if is_scratch:
                destination.execute("PRAGMA synchronous = OFF")
            origin.backup(destination, progress=_give_up_if_busy)
    except sqlite3.Error as error:
        raise CommandError(f"The database could not be copied: {error}. {advice_for(error, target)}") from None


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    """Python would otherwise try again for ever."""
    if status & 0xFF == sqlite3.SQLITE_BUSY:
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorcode = status
        raise error


def move(file: Path, target: str) -> None:
    """Takes the journal along, because SQLite would play it into the next file of that name."""
    for ending in ("", "-journal", "-wal", "-shm"):
        if (part := Path(f"{file}{ending}")).exists():
            part.replace(target + ending)


def is_damaged(file: Path) -> bool:
    """Whether the file is corrupt. One that is merely locked, or on a full disk, raises CommandError."""
    try:
        with closing(sqlite3.connect(file, timeout=_BUSY_SECONDS)) as database:
            return bool(database.execute("PRAGMA quick_check").fetchone()[0] != "ok")
    except sqlite3.Error as error:
        if _code(error) in _DAMAGE:
            return True
        raise CommandError(f"{file} cannot be opened: {error}. {advice_for(error, file)}") from None


def advice_for(error: BaseException, file: Path) -> str:
    """Returns what the operator should do about an SQLite error, which may be wrapped in Django's."""
    code = _code(error.__cause__ or error)
    if code in _DAMAGE:
        return "Restore a backup with --overwrite."
    if code == sqlite3.SQLITE_BUSY:
        return "Another program holds its lock. Let that finish, or stop it."
    free = shutil.disk_usage(file.parent).free if file.parent.is_dir() else inf
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or free < 1e6:
        return (
            f"The disk may be full, or a quota reached: {file.parent} has {free / 1e6:,.0f} MB free. Free some space."
        )
    return "Check its owner, DATA_DIR and DATABASE_URL."


def checked_migrations(file: Path, whose: str = "The database in the backup") -> set[tuple[str, ...]]:
    """Runs SQLite's integrity check on the file, and returns the migrations that it has applied."""
    try:
        with closing(sqlite3.connect(file)) as database:
            verdict = database.execute("PRAGMA integrity_check").fetchone()[0]
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            return set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise CommandError(f"{whose} could not be checked: {error}. {advice_for(error, file)}") from None
        raise CommandError(f"{whose} is damaged ({error}). Nothing was changed.") from None


def _code(error: BaseException) -> int:
    """The primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
