import os
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction

from core.files import move_into_place
from core.operations import backups, postgresql, sqlite, startup
from core.operations.backups import UnpackedBackup
from core.operations.data_dir import scratch_folder, site_lock

_BATCH = 2000


class Command(BaseCommand):
    help = "Check a backup and bring it back. A SQLite backup also goes into PostgreSQL. Example: restore site.zip"
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the data that this site has now")

    def handle(self, file: Path, overwrite: bool, **options: Any) -> None:
        with site_lock(exclusive=True), scratch_folder(settings.DATA_DIR) as scratch:
            backup = backups.unpack(file, scratch)
            if connection.vendor == "sqlite":
                self._restore_into_sqlite(backup, overwrite)
            else:
                self._restore_into_postgresql(backup, overwrite)
            if backup.key_fingerprint:
                self._restore_key(backup)
        self.stdout.write(f"Restored {file}. Start the site with `serve`.")

    def _restore_into_sqlite(self, backup: UnpackedBackup, overwrite: bool) -> None:
        if backup.vendor != "sqlite":
            raise CommandError(
                "This is a backup of a PostgreSQL site. Set DATABASE_URL to an empty PostgreSQL database."
            )
        startup.check_not_newer(sqlite.checked_migrations(backup.database))
        live = sqlite.live_file()
        if live.exists() and sqlite.is_damaged(live):
            if not overwrite:
                raise CommandError(f"{live} is damaged. Add --overwrite to move it aside and restore.")
            kept = f"{live}.damaged-{backups.timestamp()}"
            sqlite.move(live, kept)
            self.stdout.write(f"The damaged database is kept as {kept}.")
        startup.check_connection()
        self._keep_present_data(overwrite)
        sqlite.copy(backup.database, live, is_scratch=False)

    def _restore_into_postgresql(self, backup: UnpackedBackup, overwrite: bool) -> None:
        read_migrations = sqlite.checked_migrations if backup.vendor == "sqlite" else postgresql.migrations_in
        startup.check_not_newer(read_migrations(backup.database))
        startup.check_connection()
        postgresql.check_encoding()
        postgresql.check_no_other_tables()
        with postgresql.sole_use():
            self._keep_present_data(overwrite)
            if backup.vendor == "sqlite":
                _migrate_sqlite_backup(backup)
                startup.migrate()
                _copy_every_row(backup.database)
            else:
                postgresql.replace_with(backup.database)

    def _keep_present_data(self, overwrite: bool) -> None:
        if not startup.has_tables():
            return
        if not overwrite:
            raise CommandError(
                "This site has data already. Stop it and add --overwrite to replace that, or use an empty database."
            )
        copy = backups.copy_before("restore", "Or restore into an empty database.")
        self.stdout.write(f"The data that was here is kept as {copy}.")

    def _restore_key(self, backup: UnpackedBackup) -> None:
        if settings.KEY_IS_GENERATED and backup.key:
            if settings.KEY_FILE.exists() and settings.KEY_FILE.read_bytes() != backup.key.read_bytes():
                settings.KEY_FILE.replace(f"{settings.KEY_FILE}.before-restore-{backups.timestamp()}")
            backup.key.chmod(0o600)
            move_into_place(backup.key, settings.KEY_FILE)
        elif settings.KEY_IS_GENERATED or backup.key_fingerprint != backups.key_fingerprint():
            where = f" (it is {backup.key.name} in the zip)" if backup.key else ""
            self.stdout.write(
                f"The backup was made under another SECRET_KEY{where}. "
                "Set that one, or start once with `serve --new-key`, which signs everybody out."
            )


def _migrate_sqlite_backup(backup: UnpackedBackup) -> None:
    """Data migrations work on the default database, so this takes a process in which the backup is that."""
    environment = os.environ | {"DATABASE_URL": f"sqlite:///{backup.database}"}
    if backup.key:
        environment["SECRET_KEY"] = backup.key.read_text().strip()  # a migration may have to read sessions
    program = [sys.executable, "-c", "from config.cli import main; main()", "migrate", "-v0", "--skip-checks"]
    done = subprocess.run(program, env=environment, capture_output=True, text=True, cwd=settings.BASE_DIR, check=False)
    if done.returncode:
        raise CommandError(f"The backup could not be upgraded: {done.stderr.strip()[-300:]}")


@transaction.atomic
def _copy_every_row(file: Path) -> None:
    """Foreign keys are checked at the commit, so the order of tables does not matter."""
    source = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}}
    connections.settings["backup"] = connections.configure_settings(source)["default"]
    models = apps.get_models(include_auto_created=True)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
    with closing(connections["backup"]):
        for model in models:
            rows = model._base_manager.using("backup").order_by().iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                model._base_manager.using("default").bulk_create(batch)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
