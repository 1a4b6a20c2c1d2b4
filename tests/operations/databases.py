"""Looking into a site's database directly, which is a hundred times quicker than starting its shell."""

import sqlite3
from contextlib import closing

import psycopg


def connect(site):
    if url := site.environment["DATABASE_URL"]:
        return closing(psycopg.connect(url, autocommit=True))
    return closing(sqlite3.connect(site.data / "lamplighter.sqlite3", isolation_level=None, timeout=30))


def sql(site, statement):
    with connect(site) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


def count(site, rows="towers_towerresult"):
    return sql(site, f"SELECT count(*) FROM {rows}")[0][0]


def mark(site, name="x"):
    """Leaves a row by which `marks` can tell this database's contents from another's."""
    sql(site, f"INSERT INTO core_mark VALUES ('{name}', '')")


def marks(site):
    return [name for (name,) in sql(site, "SELECT name FROM core_mark ORDER BY name") if name.startswith("x")]


def refusal(site, *arguments):
    """The single line with which a command fails."""
    done = site.run(*arguments, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr
