"""Getting the data folder and the database ready. Any number of processes may do it at once."""

import errno
import fcntl
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils.crypto import salted_hmac

from core import clock
from core.files import make_private_folder
from core.models import SiteState
from core.operations import postgresql, sqlite
from core.operations.scratch import remove_leftovers

KEY_FINGERPRINT = "key"


def check_data_dir() -> None:
    try:
        make_private_folder(settings.DATA_DIR)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "Free some disk space." if is_full else "Set DATA_DIR to a folder that this user can write to."
        raise CommandError(f"The data folder {settings.DATA_DIR} cannot be used: {error.strerror}. {advice}") from None


def check_connection() -> None:
    """Raises CommandError, with advice, unless the data folder is writable and the database answers."""
    check_data_dir()
    remove_leftovers(settings.DATA_DIR)
    if connection.vendor == "postgresql":
        postgresql.check_reachable()
        return
    try:
        with file_lock():
            connection.ensure_connection()
    except DatabaseError as error:
        advice = sqlite.advice_for(error, sqlite.live_file())
        raise CommandError(f"{sqlite.live_file()} cannot be opened: {error}. {advice}") from None


def require_site() -> None:
    """Fails if there is no site yet, so that a cron job with the wrong DATA_DIR does not back up an empty one."""
    if connection.vendor == "postgresql" or connection.connection or sqlite.live_file().exists():
        if connection.vendor == "sqlite" and not connection.connection:
            sqlite.keep_journal_mode()
        check_connection()
        if has_tables():
            return
    raise CommandError(f"There is no site in {settings.DATA_DIR} yet. Check DATA_DIR and DATABASE_URL, or run `serve`.")


@contextmanager
def site_lock(exclusive: bool) -> Iterator[None]:
    """Any number of servers may use a folder or a SQLite file at once, and `restore` only by itself."""
    check_data_dir()
    locks = [settings.DATA_DIR / ".in-use"]
    if connection.vendor == "sqlite" and (live := sqlite.live_file().resolve()).parent.is_dir():
        locks.append(live.with_name(f"{live.name}.in-use"))
    with ExitStack() as files:
        try:
            for lock in locks:
                file = files.enter_context(lock.open("w"))
                fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                "The site is running. Stop it first." if exclusive else "A restore is running."
            ) from None
        yield


def daily_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def check_site_is_not_lost() -> None:
    """Backups without a database mean that it was lost, and those of an empty one would in time replace them."""
    if not has_tables() and (found := list(daily_folder().glob("lamplighter-*.zip"))):
        raise CommandError(
            f"The database is missing or empty, but {daily_folder()} holds backups. Check DATABASE_URL, or run "
            f"`restore {max(found)}`. To begin a new site instead, move that folder away."
        )


def require_database() -> None:
    """Sets up a new database if there is none. It refuses an outdated one, because only `serve` upgrades."""
    check_connection()
    check_not_newer(_applied_migrations())
    check_site_is_not_lost()
    if not has_tables():
        migrate()
    elif has_pending_migrations():
        raise CommandError("The database is from an earlier release. Run `serve` once, which upgrades it.")


def migrate(keep_copy: Callable[[], Path] | None = None) -> str:
    """Applies the migrations, and returns a message for the operator, or "" if there was nothing to do."""
    is_postgresql = connection.vendor == "postgresql"
    if is_postgresql:
        postgresql.check_encoding()
    with file_lock(), postgresql.migration_lock() if is_postgresql else nullcontext():
        applied = _applied_migrations()
        check_not_newer(applied)
        copy = keep_copy() if keep_copy and applied and has_pending_migrations() else None
        try:
            # Run it even with nothing pending: its signal adds permissions and initial data that a killed start missed.
            call_command("migrate", interactive=False, verbosity=0)
        except Exception:
            # A service that fails at the same step again and again would fill the disk with copies.
            if copy and _has_another_from_its_day(copy) and _applied_migrations() == applied:
                copy.unlink()
            raise
        if copy:
            return f"Upgraded the database. The old one is kept as {copy}.{'' if is_postgresql else _compact()}"
    return "" if applied else "Set up a new database."


def _compact() -> str:
    """SQLite alters a table by copying it, and every backup would copy the pages that this leaves free."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
    except DatabaseError as error:
        return f" Warning: the new one is larger than it need be, because VACUUM failed: {error}."
    return ""


def _has_another_from_its_day(copy: Path) -> bool:
    return any(other != copy for other in copy.parent.glob(f"before-upgrade-{clock.today():%Y%m%d}-*"))


def check_not_newer(applied: set[tuple[str, ...]]) -> None:
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError("The data is from a later release of Lamplighter. Install that release, or a later one.")


def key_fingerprint() -> str:
    return salted_hmac("fingerprint", "", algorithm="sha256").hexdigest()[:24]


def check_key(replace: bool) -> str:
    """Notices a changed SECRET_KEY, because servers with different keys would sign each other's players out."""
    state, _ = SiteState.objects.get_or_create(name=KEY_FINGERPRINT, defaults={"value": key_fingerprint()})
    if state.value == key_fingerprint():
        return ""
    if connection.vendor == "postgresql" and not replace:
        raise CommandError(
            "This database is used with another SECRET_KEY. Give every server the same SECRET_KEY "
            "(a generated one is in DATA_DIR/secret_key), or start once with --new-key to sign everyone out."
        )
    SiteState.objects.filter(name=KEY_FINGERPRINT).update(value=key_fingerprint())
    return "Warning: the secret key has changed since the last start, so every account has to sign in again."


def check_key_before_upgrade() -> None:
    """A server that is going to be refused must not first migrate the database under the others."""
    if connection.vendor == "postgresql" and SiteState._meta.db_table in connection.introspection.table_names():
        check_key(replace=False)


def collect_static() -> None:
    """Runs `collectstatic` only if a source file has changed, because compressing them takes seconds."""
    sources = (storage.path(name) for finder in finders.get_finders() for name, storage in finder.list([]))
    digest = sha256(b"".join(Path(source).read_bytes() for source in sorted(sources))).hexdigest()
    digest_file = settings.STATIC_ROOT / ".collected"
    with file_lock():
        if not digest_file.exists() or digest_file.read_text() != digest:
            call_command("collectstatic", interactive=False, verbosity=0)
            digest_file.write_text(digest)


def _applied_migrations() -> set[tuple[str, ...]]:
    return set(MigrationRecorder(connection).applied_migrations())


def has_tables() -> bool:
    if connection.vendor == "postgresql":
        return MigrationRecorder(connection).has_table()
    return bool(connection.introspection.table_names())


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def file_lock(name: str = ".lock") -> Iterator[None]:
    with (settings.DATA_DIR / name).open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
