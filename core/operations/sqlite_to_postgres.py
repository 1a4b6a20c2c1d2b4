"""Moving every row of a SQLite site into PostgreSQL."""

import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction

from core.operations import startup

_SOURCE = "sqlite_source"


def copy_database(file: Path, key: Path) -> None:
    """`file` is a scratch copy. It is first brought up to this release, by a process that is set up for it."""
    environment = os.environ | {"DATABASE_URL": f"sqlite:///{file}"}
    if key.exists():
        environment["SECRET_KEY"] = key.read_text().strip()  # a migration may have to read sessions
    program = [sys.executable, "-c", "from config.cli import main; main()", "migrate", "-v0", "--skip-checks"]
    done = subprocess.run(program, env=environment, capture_output=True, text=True, cwd=_import_root(), check=False)
    if done.returncode:
        raise CommandError(f"The backup could not be upgraded: {done.stderr.strip()[-300:]}")
    startup.migrate()
    source = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}}
    connections.settings[_SOURCE] = connections.configure_settings(source)["default"]
    try:
        _copy_rows()
    finally:
        connections[_SOURCE].close()


@transaction.atomic
def _copy_rows() -> None:
    """Foreign keys are checked at the commit, so the order of tables does not matter."""
    models = apps.get_models(include_auto_created=True)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
    for model in models:
        rows = model._base_manager.using(_SOURCE).order_by().iterator(2000)
        while batch := list(islice(rows, 2000)):
            model._base_manager.using("default").bulk_create(batch)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _import_root() -> Path:
    return Path(apps.get_app_config("core").path).parent
