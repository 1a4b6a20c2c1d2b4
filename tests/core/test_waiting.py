"""SQLite's lock, held from a second connection."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from config import environment
from core.database.waiting import waiting_at_most


@pytest.fixture
def database(tmp_path, django_db_blocker, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "")
    connection = ConnectionHandler({"default": environment.database(environment.Env(), tmp_path)})["default"]
    with django_db_blocker.unblock(), closing(connection):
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
