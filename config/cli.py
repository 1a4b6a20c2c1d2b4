"""`lamplighter`, which is also `python manage.py`."""

import os
import sys
from io import TextIOWrapper

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error as DatabaseError
from django.db import connection

from config import __version__
from core.files import make_private_folder
from core.operations import sqlite
from core.text import first_line

HELP = """\
Lamplighter {version}: a site for light puzzles.

Usage: {name} COMMAND [options]

  serve      Run the site                  {name} serve --bind 127.0.0.1:8000 --workers 2
  solve      Solve boards                  {name} solve board.txt --json
  album      Check or convert an album     {name} album dog.txt --to gif --out dog.gif
  campaign   Export or import a campaign   {name} campaign export city > city.toml
  curator    Make an account a curator     {name} curator NAME
  prune      Remove what has expired       {name} prune --dry-run
  backup     Copy the live site            {name} backup
  restore    Bring a backup back           {name} restore site.zip

  createsuperuser makes the first admin, and rebuild_standings works the leaderboards out afresh.
  `{name} COMMAND --help` explains a command, and `{name} help --commands` lists Django's own as well.
"""
_PORTABLE = {"solve", "album", "help"}
# Django's own commands that open the database without first making its folder.
_NEED_THE_FOLDER = {"migrate", "makemigrations", "showmigrations", "runserver", "shell", "dbshell", "changepassword"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        # Exports are UTF-8 whatever the locale, and cron's is often plain ASCII.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(HELP.format(version=__version__, name="manage.py" if sys.argv[0].endswith(".py") else "lamplighter"))
    elif arguments in (["version"], ["--version"]):
        print(f"Lamplighter {__version__}")
    else:
        _run(arguments[0])


def _run(command: str) -> None:
    if command not in _PORTABLE:
        _check_platform(command)
    try:
        folder = settings.DATA_DIR
        if command in _NEED_THE_FOLDER:
            make_private_folder(folder)
        execute_from_command_line()
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has what it wanted, as with `| head`. Python would complain again while closing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImproperlyConfigured, OSError, DatabaseError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_database_failure(error) if isinstance(error, DatabaseError) else first_line(error))


def _database_failure(error: DatabaseError) -> str:
    if connection.vendor == "sqlite":
        return f"The database failed: {first_line(error)}. {sqlite.advice_for(error, sqlite.live_file())}"
    return f"The database failed: {first_line(error)}. Check DATABASE_URL."


def _check_platform(command: str) -> None:
    try:
        import fcntl  # noqa: F401 (gunicorn and the site's own locks need it)
    except ImportError:
        sys.exit(
            f"`{command}` needs Linux or macOS. On Windows, run Lamplighter inside WSL: `wsl --install` sets it up."
        )
