"""Reaching PostgreSQL without Django's pool: through its client programs, or on a plain connection."""

import os
import subprocess
from typing import Any

from django.core.management import CommandError
from django.db import connection

from core.text import first_line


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
    return {name: str(value) for name, value in parameters.items() if value and name != "pool"}


def run_client(program: str, *arguments: str) -> str:
    # The parameters go in the environment, where other users of the machine cannot read the password.
    named = {"PGDATABASE" if name == "dbname" else f"PG{name.upper()}": value for name, value in _parameters().items()}
    try:
        done = subprocess.run(
            [program, *arguments], env=os.environ | named, capture_output=True, text=True, check=False
        )
    except FileNotFoundError:
        raise CommandError(f"{program} is not installed. On Debian: apt install postgresql-client") from None
    if done.returncode:
        raise CommandError(f"{program} failed: {' '.join(done.stderr.split())[:300]}")
    return done.stdout
