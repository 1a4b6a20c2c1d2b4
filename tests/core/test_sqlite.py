"""The site's SQLite settings, against locks that a second connection holds."""

import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.models import Group
from django.db import OperationalError, connections, transaction
from django.db.utils import ConnectionHandler

from config import environment

ALIAS = "on_disk"


@pytest.fixture
def connect(tmp_path, django_db_blocker, monkeypatch):
    """Connects as the site would with that version of SQLite, but gives up on a lock sooner."""

    def connect(version=(3, 40, 1)):
        monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
        settings = environment.database(environment.Env(), tmp_path)
        settings["OPTIONS"]["timeout"] = 0.01
        connections[ALIAS] = ConnectionHandler({"default": {}, ALIAS: settings})[ALIAS]
        return connections[ALIAS]

    monkeypatch.setenv("DATABASE_URL", "")
    with django_db_blocker.unblock():
        yield connect
        connections[ALIAS].close()
        del connections[ALIAS]


def create_one():
    Group.objects.using(ALIAS).create(name="one")


def create_many():
    Group.objects.using(ALIAS).bulk_create([Group(name="one"), Group(name="two")])


@pytest.mark.parametrize("write", [create_one, create_many, lambda: transaction.atomic(ALIAS)(create_one)()])
def test_a_commit_that_a_reader_blocks_raises_and_is_never_lost_silently(connect, write):
    """With a rollback journal, an INSERT with RETURNING commits only as its last row is read, and may fail there."""
    database = connect()
    with database.schema_editor() as editor:
        editor.create_model(Group)
    with closing(sqlite3.connect(database.settings_dict["NAME"])) as reader:
        reader.executescript("BEGIN; SELECT * FROM auth_group")
        with pytest.raises(OperationalError, match="locked"):
            write()
        reader.rollback()
        assert reader.execute("SELECT * FROM auth_group").fetchall() == []
        write()
        assert reader.execute("SELECT * FROM auth_group WHERE name = 'one'").fetchone()


@pytest.mark.parametrize(
    ("versions", "is_wal"),
    [("3.40.1 3.44.5 3.45.0 3.46.1 3.50.6 3.51.0 3.51.2", False), ("3.44.6 3.50.7 3.51.3 3.53.0", True)],
)
def test_wal_is_used_only_where_its_reset_bug_is_fixed(versions, is_wal):
    modes = {environment.journal_mode(tuple(map(int, version.split(".")))) for version in versions.split()}
    assert modes == {"WAL" if is_wal else "TRUNCATE"}


@pytest.mark.parametrize(("version", "mode"), [((3, 40, 1), "truncate"), ((3, 51, 3), "wal")])
def test_a_file_that_a_killed_site_left_in_wal_keeps_its_commits(connect, tmp_path, version, mode):
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript("PRAGMA journal_mode=WAL; CREATE TABLE rows (number); INSERT INTO rows VALUES (1)")
        for ending in ("", "-wal"):
            (tmp_path / f"lamplighter.sqlite3{ending}").write_bytes((tmp_path / f"old{ending}").read_bytes())
    cursor = connect(version).cursor()
    answers = [
        cursor.execute(sql).fetchall() for sql in ("SELECT * FROM rows", "PRAGMA journal_mode", "PRAGMA synchronous")
    ]
    assert answers == [[(1,)], [(mode,)], [(2,)]]  # 2 is FULL
