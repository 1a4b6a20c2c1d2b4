"""Getting the database ready for a command. Any number of processes may do it at once."""

from contextlib import nullcontext

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from core import clock
from core.operations import backups, postgresql, sqlite
from core.operations.data_dir import file_lock, prepare_data_dir


def require_site() -> None:
    """Fails if there is no site yet, so that a cron job with the wrong DATA_DIR does not back up an empty one."""
    if connection.vendor == "postgresql" or connection.connection or sqlite.live_file().exists():
        if connection.vendor == "sqlite" and not connection.connection:
            sqlite.keep_journal_mode()
        check_connection()
        if has_tables():
            return
    raise CommandError(f"There is no site in {settings.DATA_DIR} yet. Check DATA_DIR and DATABASE_URL, or run `serve`.")


def require_database() -> None:
    """Sets up a new database if there is none. It refuses an outdated one, because only `serve` upgrades."""
    check_connection()
    check_not_newer(_applied_migrations())
    check_site_is_not_lost()
    if not has_tables():
        migrate()
    elif has_pending_migrations():
        raise CommandError("The database is from an earlier release. Run `serve` once, which upgrades it.")


def check_connection() -> None:
    """Raises CommandError, with advice, unless the data folder is writable and the database answers."""
    prepare_data_dir()
    if connection.vendor == "postgresql":
        postgresql.check_reachable()
        return
    try:
        with file_lock():  # the first connection may change the journal mode, which it can only do alone
            connection.ensure_connection()
    except DatabaseError as error:
        advice = sqlite.advice_for(error, sqlite.live_file())
        raise CommandError(f"{sqlite.live_file()} cannot be opened: {error}. {advice}") from None


def check_site_is_not_lost() -> None:
    """Backups without a database mean that it was lost, and those of an empty one would in time replace them."""
    if not has_tables() and (found := list(backups.daily_folder().glob("lamplighter-*.zip"))):
        raise CommandError(
            f"The database is missing or empty, but {backups.daily_folder()} holds backups. Check DATABASE_URL, or "
            f"run `restore {max(found)}`. To begin a new site instead, move that folder away."
        )


def check_not_newer(applied: set[tuple[str, ...]]) -> None:
    """An applied migration that is not on disk is taken for a later release's, so a released one is never deleted."""
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError("The data is from a later release of Lamplighter. Install that release, or a later one.")


def has_tables() -> bool:
    if connection.vendor == "postgresql":
        return MigrationRecorder(connection).has_table()
    return bool(connection.introspection.table_names())


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(keep_copy: bool = False) -> str:
    """Applies the migrations, and returns a message for the operator, or "" if there was nothing to do."""
    is_postgresql = connection.vendor == "postgresql"
    if is_postgresql:
        postgresql.check_encoding()
    with file_lock(), postgresql.migration_lock() if is_postgresql else nullcontext():
        applied = _applied_migrations()
        check_not_newer(applied)
        if keep_copy and applied and has_pending_migrations():
            return _upgrade(applied)
        # Run it even with nothing pending: its signal adds permissions and initial data that a killed start missed.
        call_command("migrate", interactive=False, verbosity=0)
    return "" if applied else "Set up a new database."


def _upgrade(applied: set[tuple[str, ...]]) -> str:
    copy = backups.copy_before("upgrade", "Or make a copy of your own, and run `migrate`.")
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except Exception:
        # A service that fails at the same step again and again would fill the disk with copies.
        todays_copies = list(copy.parent.glob(f"before-upgrade-{clock.today():%Y%m%d}-*"))
        if len(todays_copies) > 1 and _applied_migrations() == applied:
            copy.unlink()
        raise
    message = f"Upgraded the database. The old one is kept as {copy}."
    if connection.vendor == "sqlite":
        # SQLite alters a table by copying it, and every backup would copy the pages that this leaves free.
        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM")
        except DatabaseError as error:
            message += f" Warning: the new one is larger than it need be, because VACUUM failed: {error}."
    return message


def _applied_migrations() -> set[tuple[str, ...]]:
    return set(MigrationRecorder(connection).applied_migrations())
