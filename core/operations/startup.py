"""Getting the data folder and the database ready. Any number of processes may do it at once."""

import errno
import fcntl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.files import make_private_folder, move_into_place
from core.models import SiteState
from core.operations import pg_backups, postgresql, sqlite
from core.operations.scratch import remove_leftovers, scratch_folder

KEY_FINGERPRINT = "key"
_MIGRATION_LOCK = 0x4C414D50  # any number that nothing else on the database uses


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
        with _startup_lock():
            connection.ensure_connection()
    except DatabaseError as error:
        advice = sqlite.advice_for(error, sqlite.live_file())
        raise CommandError(f"{sqlite.live_file()} cannot be opened: {error}. {advice}") from None


def require_site() -> None:
    """Fails if there is no site yet, so that a cron job with the wrong DATA_DIR does not back up an empty one."""
    if connection.vendor == "postgresql" or connection.connection or sqlite.live_file().exists():
        check_connection()
        if has_tables():
            return
    raise CommandError(f"There is no site in {settings.DATA_DIR} yet. Check DATA_DIR and DATABASE_URL, or run `serve`.")


@contextmanager
def data_dir_lock(exclusive: bool) -> Iterator[None]:
    """Any number of servers may use a folder at once, and `restore` only by itself."""
    check_data_dir()
    with (settings.DATA_DIR / ".in-use").open("w") as file:
        try:
            fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                "The site is running. Stop it first." if exclusive else "A restore is running."
            ) from None
        yield


def require_database() -> None:
    """Sets up a new database if there is none. It refuses an outdated one, because only `serve` upgrades."""
    check_connection()
    check_not_newer(_applied_migrations())
    if not has_tables():
        migrate()
    elif has_pending_migrations():
        raise CommandError("The database is from an earlier release. Run `serve` once, which upgrades it.")


def migrate() -> str:
    """Applies the migrations, and returns a message for the operator, or "" if there was nothing to do."""
    with _startup_lock(), _migration_lock():
        check_not_newer(_applied_migrations())
        if not has_tables():
            done = "Set up a new database."
        elif not has_pending_migrations():
            done = ""
        elif connection.vendor == "sqlite":
            done = f"Upgraded the database. The old one is kept as {copy_sqlite_aside('upgrade')}."
        else:
            done = "Upgraded the database."
        # Run it even with nothing pending: its signal adds permissions and initial data that a killed start missed.
        call_command("migrate", interactive=False, verbosity=0)
        return done


def check_not_newer(applied: set[tuple[str, ...]]) -> None:
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError("The data is from a later release of Lamplighter. Install that release, or a later one.")


def copy_sqlite_aside(occasion: str) -> Path:
    aside: Path = settings.DATA_DIR / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with scratch_folder(settings.DATA_DIR) as scratch:
        copy = scratch / aside.name
        copy.touch(mode=0o600)
        sqlite.copy(sqlite.live_file(), copy)
        move_into_place(copy, aside)
    return aside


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


def collect_static() -> None:
    """Runs `collectstatic` only if a source file has changed, because compressing them takes seconds."""
    sources = (storage.path(name) for finder in finders.get_finders() for name, storage in finder.list([]))
    digest = sha256(b"".join(Path(source).read_bytes() for source in sorted(sources))).hexdigest()
    digest_file = settings.STATIC_ROOT / ".collected"
    with _startup_lock():
        if not digest_file.exists() or digest_file.read_text() != digest:
            call_command("collectstatic", interactive=False, verbosity=0)
            digest_file.write_text(digest)


def _applied_migrations() -> set[tuple[str, ...]]:
    return set(MigrationRecorder(connection).applied_migrations())


def has_tables() -> bool:
    if connection.vendor == "postgresql":
        return pg_backups.has_tables()
    return bool(connection.introspection.table_names())


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _startup_lock() -> Iterator[None]:
    with (settings.DATA_DIR / ".lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with postgresql.direct_connection() as own:
        own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
