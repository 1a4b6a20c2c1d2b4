"""Dumping and restoring the site's own tables on PostgreSQL.

An extension is left to whoever installed it. The site needs none, and its user may have no right to make one.
"""

import re
from pathlib import Path
from typing import NamedTuple

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from core.operations.postgresql import run_client, run_on_database

_TABLES = """
    SELECT relname, oid::regclass::text, relnamespace::regnamespace::text,
        EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')
    FROM pg_class
    WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid) AND relnamespace <> 'pg_catalog'::regnamespace
"""


class Table(NamedTuple):
    name: str
    quoted: str
    schema: str
    in_extension: bool


def client_problem() -> str:
    """Returns the reason why the installed pg_dump would fail, or "" if none is known."""
    try:
        client = int(re.findall(r"\d+", run_client("pg_dump", "--version"))[0])
    except CommandError as error:
        return str(error)
    server = connection.pg_version // 10_000  # type: ignore[attr-defined]
    if client < server:
        return f"pg_dump {client} is older than the server. Install postgresql-client-{server}, or a later one."
    return ""


def dump(target: Path) -> None:
    if problem := client_problem():
        raise CommandError(problem)
    schemas = {f"--schema={table.schema}" for table in _site_tables()}
    skipped = [f"--exclude-table={table.quoted}" for table in _tables() if table.in_extension]
    options = ["--format=custom", "--no-owner", "--no-privileges", *schemas, *skipped]
    run_on_database("pg_dump", *options, f"--file={target}")


def check_no_other_tables() -> None:
    """A dump holds whole schemas, so restoring into a shared one would mix or lose somebody else's data."""
    ours = _site_tables()
    with connection.cursor() as cursor:
        (current,) = cursor.execute("SELECT quote_ident(current_schema())").fetchone()
    schemas = {table.schema for table in ours} or {current}
    others = [table for table in _tables() if table.schema in schemas and not table.in_extension and table not in ours]
    if others:
        raise CommandError(
            f"The database has tables that are not Lamplighter's: {', '.join(table.name for table in others[:10])}. "
            "Nothing was changed. Move them to another schema, or restore into an empty database."
        )


def migrations_in(dumped: Path) -> set[tuple[str, ...]]:
    rows = _read(dumped, "--data-only", "--table=django_migrations", "--file=-").splitlines()
    return {tuple(row.split("\t")[1:3]) for row in rows if row.count("\t") == 3}


def replace_with(dumped: Path) -> None:
    """Replaces the site's tables with the dump's in one transaction, so that a failure changes nothing."""
    schemas = set(re.findall(r"^\d+; \d+ \d+ TABLE (?!DATA )(\S+) ", _read(dumped, "--list"), re.MULTILINE))
    script = _script_of(dumped, schemas)
    create = [f"--command=CREATE SCHEMA {connection.ops.quote_name(name)}" for name in schemas - _existing_schemas()]
    tables = ", ".join(table.quoted for table in _site_tables())
    # With no CASCADE, so that somebody's view of these tables, or key into them, stops the restore.
    drop = [f"--command=DROP TABLE {tables}"] if tables else []
    options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    run_on_database("psql", *options, *drop, *create, f"--file={script}")


def _script_of(dumped: Path, schemas: set[str]) -> Path:
    """Converts the dump to an SQL script. That reads all of it, and so also checks it."""
    whole, script = dumped.with_suffix(".whole"), dumped.with_suffix(".sql")
    # Naming the schema leaves out the extensions that an earlier release's dump may hold.
    options = ["--no-owner", "--no-privileges", "--no-comments", *(f"--schema={schema}" for schema in schemas)]
    _read(dumped, *options, f"--file={whole}")
    with whole.open("rb") as lines, script.open("wb") as kept:
        # pg_restore 17 and later write this line, and a server before 17 refuses it.
        kept.writelines(line for line in lines if line != b"SET transaction_timeout = 0;\n")
    whole.unlink()
    return script


def _read(dumped: Path, *options: str) -> str:
    try:
        return run_client("pg_restore", *options, str(dumped))
    except CommandError as error:
        if "unsupported version" in str(error):
            raise CommandError(
                "A newer pg_dump made this backup. Install a postgresql-client at least as new, and restore again."
            ) from None
        raise


def _existing_schemas() -> set[str]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT nspname FROM pg_namespace")
        return {name for (name,) in cursor.fetchall()}


def _site_tables() -> list[Table]:
    """The tables that the database's applied migrations have made, whichever release that was."""
    loader = MigrationLoader(connection)
    known = loader.applied_migrations.keys() & loader.graph.nodes.keys()
    models = loader.project_state(list(known)).apps.get_models(include_auto_created=True)
    names = {"django_migrations", *(model._meta.db_table for model in models)}
    # Of a later release's migrations, we can tell only which of our apps they belong to.
    unknown = loader.applied_migrations.keys() - known if known == loader.graph.nodes.keys() else set()
    later = tuple(f"{app}_" for app, _ in unknown if app in loader.migrated_apps)
    return [table for table in _tables() if table.name in names or table.name.startswith(later)]


def _tables() -> list[Table]:
    with connection.cursor() as cursor:
        return [Table(*row) for row in cursor.execute(_TABLES).fetchall()]
