"""Copying and checking SQLite files."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def copy(source: Path, target: Path) -> None:
    """By the backup API, which is consistent while either file is in use."""
    try:
        with (
            closing(sqlite3.connect(source, timeout=30)) as origin,
            closing(sqlite3.connect(target, timeout=30)) as twin,
        ):
            origin.backup(twin)
    except sqlite3.Error as error:
        raise CommandError(f"The database could not be copied: {error}.") from None


def is_readable(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=30)) as database:
            return bool(database.execute("PRAGMA quick_check").fetchone()[0] == "ok")
    except sqlite3.DatabaseError:
        return False


def checked_migrations(file: Path, whose: str = "The database in the backup") -> set[tuple[str, ...]]:
    """The migrations of a file that has passed SQLite's own check."""
    try:
        with closing(sqlite3.connect(file)) as database:
            verdict = database.execute("PRAGMA integrity_check").fetchone()[0]
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
            return set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise CommandError(f"{whose} is damaged ({error}). Nothing was changed.") from None
