"""SQLite's journal, and its locks held from a second connection."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Barrier, Timer

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from config import environment
from core.database.sqlite3.base import journal_mode
from core.database.waiting import waiting_at_most


@pytest.fixture
def connect(tmp_path, django_db_blocker, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "")
    with django_db_blocker.unblock():
        yield lambda: ConnectionHandler({"default": environment.database(environment.Env(), tmp_path)})["default"]


@pytest.fixture
def database(connect, monkeypatch):
    """With a rollback journal, whose locks are the stricter."""
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 40, 1))
    with closing(connect()) as connection:
        connection.cursor().execute("CREATE TABLE rows (number)")
        yield connection


def write_behind_a_holder(database, holder_commits):
    """The lock is held for four times the limit."""

    def hold():
        for _ in range(20):
            time.sleep(0.1)
            if holder_commits:
                holder.execute("INSERT INTO rows VALUES (0)")
                holder.executescript("BEGIN IMMEDIATE")  # which commits first
        holder.commit()

    holder = sqlite3.connect(database.settings_dict["NAME"], check_same_thread=False)
    holder.execute("BEGIN IMMEDIATE")
    with closing(holder), ThreadPoolExecutor(1) as pool, waiting_at_most(0.5):
        pool.submit(hold)
        return database.cursor().execute("INSERT INTO rows VALUES (1)").rowcount


def test_a_write_gives_up_on_a_lock_that_is_stuck(database):
    with pytest.raises(OperationalError, match="locked"):
        write_behind_a_holder(database, holder_commits=False)


def test_a_write_waits_past_its_limit_while_others_are_committing(database):
    assert write_behind_a_holder(database, holder_commits=True) == 1


@contextmanager
def slow_reader(database, seconds):
    with closing(sqlite3.connect(database.settings_dict["NAME"], check_same_thread=False)) as reader:
        reader.executescript("BEGIN; SELECT * FROM rows")
        finish = Timer(seconds, reader.rollback)
        finish.start()
        yield
        finish.cancel()
        finish.join()


def rows(database):
    return database.cursor().execute("SELECT * FROM rows").fetchall()


def test_a_commit_waits_for_a_slow_reader(database):
    database.cursor().execute("BEGIN IMMEDIATE").execute("INSERT INTO rows VALUES (1)")
    with slow_reader(database, 0.3):
        database.commit()
    assert rows(database) == [(1,)]


def test_an_insert_that_returns_its_row_waits_for_a_slow_reader_and_is_made_once(database):
    with slow_reader(database, 0.3):
        assert database.cursor().execute("INSERT INTO rows VALUES (1) RETURNING number").fetchone() == (1,)
    assert rows(database) == [(1,)]


@pytest.mark.parametrize("write", ["\n insert into rows values (2)", "UPDATE rows SET number = 2"])
@pytest.mark.parametrize("read", [list, lambda cursor: cursor.fetchmany(5), lambda cursor: cursor.fetchall()])
def test_any_write_that_returns_rows_waits_however_they_are_read(database, write, read):
    database.cursor().execute("INSERT INTO rows VALUES (1)")
    with slow_reader(database, 0.2):
        assert read(database.cursor().execute(f"{write} returning number")) == [(2,)]


def test_a_write_that_gives_up_on_a_reader_has_saved_nothing(database):
    with slow_reader(database, 60), waiting_at_most(0.2), pytest.raises(OperationalError, match="locked"):
        database.cursor().execute("INSERT INTO rows VALUES (1) RETURNING number")
    assert rows(database) == []


@pytest.mark.parametrize(
    ("versions", "is_wal"),
    [("3.40.1 3.44.5 3.45.0 3.46.1 3.50.6 3.51.0 3.51.2", False), ("3.44.6 3.50.7 3.51.3 3.53.0", True)],
)
def test_wal_is_used_only_where_its_reset_bug_is_fixed(versions, is_wal):
    assert {journal_mode(tuple(map(int, version.split(".")))) == "WAL" for version in versions.split()} == {is_wal}


@pytest.mark.parametrize(("version", "mode"), [((3, 40, 1), "truncate"), ((3, 51, 3), "wal")])
def test_a_crowd_that_opens_a_killed_sites_wal_at_once_keeps_its_commits(connect, tmp_path, monkeypatch, version, mode):
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript("PRAGMA journal_mode=WAL; CREATE TABLE rows (number); INSERT INTO rows VALUES (1)")
        for ending in ("", "-wal"):
            (tmp_path / f"lamplighter.sqlite3{ending}").write_bytes((tmp_path / f"old{ending}").read_bytes())
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    together = Barrier(8, timeout=30)

    def start(_):
        with closing(connect()) as database:
            together.wait()
            found = rows(database), database.cursor().execute("PRAGMA journal_mode").fetchone()
            together.wait()
            return found

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(start, range(8))) == [([(1,)], (mode,))] * 8
