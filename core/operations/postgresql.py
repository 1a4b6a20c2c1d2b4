"""Reaching PostgreSQL through its client programs or a plain connection, and the locks that servers share there."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import CommandError
from django.db import OperationalError, connection

from core.text import first_line

_MIGRATION_LOCK, _IN_USE_LOCK = 0x4C414D50, 0x4C414D51  # any numbers that nothing else on the database uses
# libpq's secrets that have no environment variable.
_FILE_SECRETS = ("sslpassword", "oauth_client_secret", "scram_client_key", "scram_server_key")


def direct_connection() -> Any:
    import psycopg

    return psycopg.connect(**_parameters(), autocommit=True)


def check_reachable() -> None:
    """Connects directly to learn the cause of a failure, because the pool would only say that it timed out."""
    import psycopg

    try:
        direct_connection().close()
    except psycopg.Error as error:
        cause = first_line(error)
        raise CommandError(f"PostgreSQL cannot be reached ({cause}). Start it, or mend DATABASE_URL.") from None


def check_encoding() -> None:
    with connection.cursor() as cursor:
        (encoding,) = cursor.execute("SHOW server_encoding").fetchone()
    if encoding != "UTF8":
        raise CommandError(
            f"The database's encoding is {encoding}, and the site needs UTF8. Make a new database with "
            "`createdb --encoding=UTF8 --locale=C --template=template0 --owner=USER NAME`, and name it in "
            "DATABASE_URL. If this one has data, run `backup FILE` before that, and `restore FILE` after."
        )


@contextmanager
def migration_lock() -> Iterator[None]:
    with direct_connection() as own:
        own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield


def mark_in_use() -> bool:
    """Keeps `restore` out for as long as Django's connection lasts, in its pool too. False if a restore is running."""
    with connection.cursor() as cursor:
        return bool(cursor.execute("SELECT pg_try_advisory_lock_shared(%s)", [_IN_USE_LOCK]).fetchone()[0])


def set_up_for_requests(**kwargs: Any) -> None:
    """Runs whenever a worker takes a connection. PgBouncer would refuse one that passed these limits as `options`."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_try_advisory_lock_shared(%s), "
            "set_config('lock_timeout', '5s', false), set_config('statement_timeout', '10s', false)",
            [_IN_USE_LOCK],
        )
        (may_use, *_) = cursor.fetchone()
    if not may_use:
        connection.close()
        raise OperationalError("a restore is running")


def lift_time_limits() -> None:
    """For long work inside a worker. The limits return when the connection is next taken from the pool."""
    with connection.cursor() as cursor:
        cursor.execute("RESET lock_timeout; RESET statement_timeout")


@contextmanager
def sole_use() -> Iterator[None]:
    """Refuses while a server on any machine is connected, and keeps out any that starts or connects again.

    Counting connections would not do, because PgBouncer keeps those of a stopped site.
    """
    with direct_connection() as own:
        if not own.execute("SELECT pg_try_advisory_lock(%s)", [_IN_USE_LOCK]).fetchone()[0]:
            raise CommandError(
                "A site or another restore is running on this database. Stop it first, on every machine."
            )
        yield


def _parameters() -> dict[str, Any]:
    database = connection.settings_dict
    parameters = {
        "dbname": database["NAME"],
        "user": database["USER"],
        "password": database["PASSWORD"],
        "host": database["HOST"],
        "port": database["PORT"],
        **database["OPTIONS"],
    }
    return {name: str(value) for name, value in parameters.items() if value not in ("", None) and name != "pool"}


def run_on_database(program: str, *arguments: str) -> str:
    """Runs a client with every option of DATABASE_URL. Secrets stay off its command line, which anyone can read."""
    from psycopg.conninfo import make_conninfo

    parameters = _parameters()
    del parameters["tcp_user_timeout"]  # it would also end a restore whose server is only slow to read
    environment = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}
    secrets = [f"{name}={parameters.pop(name)}" for name in _FILE_SECRETS if name in parameters]
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as services:
        if secrets:
            if "service" in parameters:
                raise CommandError("DATABASE_URL names a service. Move its other secrets into that service's file.")
            print("[lamplighter]", *secrets, sep="\n", file=services, flush=True)
            environment |= {"PGSERVICEFILE": services.name, "PGSERVICE": "lamplighter"}
        target = f"--dbname={make_conninfo(**parameters)}"
        return run_client(program, "--no-password", target, *arguments, **environment)


def run_client(program: str, *arguments: str, **environment: str) -> str:
    try:
        done = subprocess.run(
            [program, *arguments],
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except FileNotFoundError:
        raise CommandError(f"{program} is not installed. On Debian: apt install postgresql-client") from None
    if done.returncode:
        cause = " ".join(done.stderr.split())[:300]
        advice = ". Install a later postgresql-client, which knows it." if "invalid connection option" in cause else ""
        raise CommandError(f"{program} failed: {cause}{advice}")
    return done.stdout
