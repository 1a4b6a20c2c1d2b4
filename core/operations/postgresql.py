"""PostgreSQL: the locks that servers share there, and dumping and restoring the site's own tables.

Anything else in the database, such as an extension or somebody's table, is left to whoever made it.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.loader import MigrationLoader

from core.text import first_line

_MIGRATION_LOCK, _IN_USE_LOCK = 0x4C414D50, 0x4C414D51  # any numbers that nothing else on the database uses
# libpq's secrets that have no environment variable.
_FILE_SECRETS = ("sslpassword", "oauth_client_secret", "scram_client_key", "scram_server_key")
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


def check_reachable() -> None:
    """Connects directly to learn the cause of a failure, because the pool would only say that it timed out."""
    try:
        with connection.wrap_database_errors:
            _direct_connection().close()
    except DatabaseError as error:
        cause = first_line(error)
        raise CommandError(f"PostgreSQL cannot be reached ({cause}). Start it, or mend DATABASE_URL.") from None


def check_encoding() -> None:
    [(encoding,)] = _query("SHOW server_encoding")
    if encoding != "UTF8":
        raise CommandError(
            f"The database's encoding is {encoding}, and the site needs UTF8. Make a new database with "
            "`createdb --encoding=UTF8 --locale=C --template=template0 --owner=USER NAME`, and name it in "
            "DATABASE_URL. If this one has data, run `backup FILE` before that, and `restore FILE` after."
        )


@contextmanager
def migration_lock() -> Iterator[None]:
    with _direct_connection() as own:
        own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield


def mark_in_use() -> bool:
    """Keeps `restore` out for as long as Django's connection lasts, in its pool too. False if a restore is running."""
    [(is_marked,)] = _query("SELECT pg_try_advisory_lock_shared(%s)", _IN_USE_LOCK)
    return bool(is_marked)


@contextmanager
def sole_use() -> Iterator[None]:
    """Refuses while a server on any machine is connected, and keeps out any that starts or connects again.

    Counting connections would not do, because PgBouncer keeps those of a stopped site.
    """
    with _direct_connection() as own:
        if not own.execute("SELECT pg_try_advisory_lock(%s)", [_IN_USE_LOCK]).fetchone()[0]:
            raise CommandError(
                "A site or another restore is running on this database. Stop it first, on every machine."
            )
        yield


def set_up_for_requests(**kwargs: Any) -> None:
    """Runs whenever a worker takes a connection. PgBouncer would refuse one that passed these limits as `options`."""
    [(is_marked, *_)] = _query(
        "SELECT pg_try_advisory_lock_shared(%s), "
        "set_config('lock_timeout', '5s', false), set_config('statement_timeout', '10s', false)",
        _IN_USE_LOCK,
    )
    if not is_marked:
        connection.close()
        raise OperationalError("a restore is running")


def lift_time_limits() -> None:
    """For long work inside a worker. The limits return when the connection is next taken from the pool."""
    with connection.cursor() as cursor:
        cursor.execute("RESET lock_timeout; RESET statement_timeout")


def client_problem() -> str:
    """Returns the reason why the installed pg_dump would fail, or "" if none is known."""
    try:
        client = int(re.findall(r"\d+", _run_client("pg_dump", "--version"))[0])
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
    _run_on_database("pg_dump", *options, f"--file={target}")


def check_no_other_tables() -> None:
    """Somebody else's tables suggest that DATABASE_URL names the wrong database."""
    ours = _site_tables()
    [(current,)] = _query("SELECT quote_ident(current_schema())")
    schemas = {table.schema for table in ours} or {current}
    others = [table for table in _tables() if table.schema in schemas and not table.in_extension and table not in ours]
    if others:
        raise CommandError(
            f"The database has tables that are not Lamplighter's: {', '.join(table.name for table in others[:10])}. "
            "Nothing was changed. Move them to another schema, or restore into an empty database."
        )


def migrations_in(dumped: Path) -> set[tuple[str, ...]]:
    rows = _read_dump(dumped, "--data-only", "--table=django_migrations", "--file=-").splitlines()
    return {tuple(row.split("\t")[1:3]) for row in rows if row.count("\t") == 3}


def replace_with(dumped: Path) -> None:
    """Replaces the site's tables with the dump's in one transaction, so that a failure changes nothing."""
    schemas, entries = _site_entries(dumped)
    script = _script_of(dumped, entries)
    missing = schemas - {name for (name,) in _query("SELECT nspname FROM pg_namespace")}
    create = [f"--command=CREATE SCHEMA {connection.ops.quote_name(name)}" for name in missing]
    tables = ", ".join(table.quoted for table in _site_tables())
    # With no CASCADE, so that somebody's view of these tables, or key into them, stops the restore.
    drop = [f"--command=DROP TABLE {tables}"] if tables else []
    options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    _run_on_database("psql", *options, *drop, *create, f"--file={script}")


def _site_entries(dumped: Path) -> tuple[set[str], list[str]]:
    """The site's schemas and entry numbers in a dump. An earlier release dumped the whole database."""
    listing = _read_dump(dumped, "--list", "--verbose")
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
    _read_dump(dumped, "--no-owner", "--no-privileges", f"--use-list={wanted}", f"--file={whole}")
    with whole.open("rb") as lines, script.open("wb") as kept:
        # pg_restore 17 and later write this line, and a server before 17 refuses it.
        kept.writelines(line for line in lines if line != b"SET transaction_timeout = 0;\n")
    whole.unlink()
    return script


def _read_dump(dumped: Path, *options: str) -> str:
    try:
        return _run_client("pg_restore", *options, str(dumped))
    except CommandError as error:
        if "unsupported version" in str(error):
            raise CommandError(
                "A newer pg_dump made this backup. Install a postgresql-client at least as new, and restore again."
            ) from None
        raise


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
    return [Table(*row) for row in _query(_TABLES)]


def _query(sql: str, *parameters: int) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        return list(cursor.execute(sql, parameters))


def _direct_connection() -> Any:
    return connection.Database.connect(**connection.get_connection_params(), autocommit=True)  # type: ignore[attr-defined]


def _run_on_database(program: str, *arguments: str) -> str:
    """Runs a client with every option of DATABASE_URL. Secrets stay off its command line, which anyone can read."""
    from psycopg.conninfo import make_conninfo  # an optional dependency

    # The first three are psycopg's own. The last would also end a restore whose server is only slow to read.
    unwanted = ("context", "cursor_factory", "prepare_threshold", "tcp_user_timeout")
    given = connection.get_connection_params()
    parameters = {name: str(value) for name, value in given.items() if name not in unwanted}
    environment = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}
    secrets = [f"{name}={parameters.pop(name)}" for name in _FILE_SECRETS if name in parameters]
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as services:
        if secrets:
            if "service" in parameters:
                raise CommandError("DATABASE_URL names a service. Move its other secrets into that service's file.")
            print("[lamplighter]", *secrets, sep="\n", file=services, flush=True)
            environment |= {"PGSERVICEFILE": services.name, "PGSERVICE": "lamplighter"}
        target = f"--dbname={make_conninfo(**parameters)}"
        return _run_client(program, "--no-password", target, *arguments, **environment)


def _run_client(program: str, *arguments: str, **environment: str) -> str:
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
