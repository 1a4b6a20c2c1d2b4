"""Dumping and restoring the site's own tables on PostgreSQL.

Anything else in the database, such as an extension or somebody's table, is left to whoever made it.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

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
# An entry of `pg_restore --list --verbose` that is a table or a part of one, and the entries that it depends on.
_ENTRY = re.compile(
    r"^(\d+); \d+ \d+ (TABLE(?: DATA)?|SEQUENCE(?: SET| OWNED BY)?|DEFAULT|INDEX|(?:FK |CHECK )?CONSTRAINT) "
    r"(\S+) (\S+).*(?:\n;\s+depends on:(.*))?",
    re.MULTILINE,
)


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
    tables = [f"--table={table.schema}.{table.quoted}" for table in _site_tables()]
    options = ["--format=custom", "--no-owner", "--no-privileges", *tables]
    run_on_database("pg_dump", *options, f"--file={target}")


def check_no_other_tables() -> None:
    """Somebody else's tables suggest that DATABASE_URL names the wrong database."""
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
    schemas, entries = _site_entries(dumped)
    script = _script_of(dumped, entries)
    create = [f"--command=CREATE SCHEMA {connection.ops.quote_name(name)}" for name in schemas - _existing_schemas()]
    tables = ", ".join(table.quoted for table in _site_tables())
    # With no CASCADE, so that somebody's view of these tables, or key into them, stops the restore.
    drop = [f"--command=DROP TABLE {tables}"] if tables else []
    options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    run_on_database("psql", *options, *drop, *create, f"--file={script}")


def _site_entries(dumped: Path) -> tuple[set[str], list[str]]:
    """The site's schemas and entry numbers in a dump. An earlier release dumped the whole database."""
    listing = _read(dumped, "--list", "--verbose")
    schemas = set(re.findall(r"^\d+; \d+ \d+ TABLE (\S+) django_migrations ", listing, re.MULTILINE))
    schema_entries = set(re.findall(r"^(\d+); \d+ \d+ SCHEMA ", listing, re.MULTILINE))
    names = _table_names(MigrationLoader(None), migrations_in(dumped))
    kept: list[str] = []
    for number, kind, schema, name, depends_on in _ENTRY.findall(listing):
        needs = set(depends_on.split()) - schema_entries
        if schema in schemas and (name in names if kind == "TABLE" else needs and needs.issubset(kept)):
            kept.append(number)
    if not kept:
        raise CommandError("None of the site's tables can be found in the backup. Nothing was changed.")
    return schemas, kept


def _script_of(dumped: Path, entries: list[str]) -> Path:
    """Converts the dump to an SQL script. That reads all of those entries, and so also checks them."""
    wanted, whole, script = (dumped.with_suffix(suffix) for suffix in (".list", ".whole", ".sql"))
    wanted.write_text("".join(f"{number};\n" for number in entries))
    _read(dumped, "--no-owner", "--no-privileges", f"--use-list={wanted}", f"--file={whole}")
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
    names = _table_names(loader, known)
    # Of a later release's migrations, we can tell only which of our apps they belong to.
    unknown = loader.applied_migrations.keys() - known if known == loader.graph.nodes.keys() else set()
    later = tuple(f"{app}_" for app, _ in unknown if app in loader.migrated_apps)
    return [table for table in _tables() if table.name in names or table.name.startswith(later)]


def _table_names(loader: MigrationLoader, migrations: Iterable[Any]) -> set[str]:
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {"django_migrations", *(model._meta.db_table for model in models)}


def _tables() -> list[Table]:
    with connection.cursor() as cursor:
        return [Table(*row) for row in cursor.execute(_TABLES).fetchall()]
