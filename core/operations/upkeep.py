"""What a worker does besides answering requests."""

import logging
import sys
import time
from contextlib import suppress
from datetime import timedelta
from threading import Thread

from django.core.management import CommandError, call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.backends.signals import connection_created
from django.utils import timezone

from core import clock
from core.models import FAILED_BACKUP, LAST_PRUNE, SiteState
from core.operations import backups, postgresql, startup

_LAST_TRY = "upkeep"
_CHECK_SECONDS = 600
_logger = logging.getLogger(__name__)


def start_threads(upkeep: bool) -> None:
    if connection.vendor == "postgresql":
        connection_created.connect(postgresql.set_up_for_requests)
        # The pool keeps this connection, so even a site that nobody has visited is marked as in use.
        with suppress(DatabaseError):
            connection.ensure_connection()
        connection.close()
    if upkeep:
        Thread(target=_keep_up, name="upkeep", daemon=True).start()


def back_up_if_due() -> None:
    """The folder itself says whether today's is made, so a restart neither skips nor repeats one."""
    with startup.file_lock(".upkeep"):
        failed = SiteState.time_of(FAILED_BACKUP)
        if not backups.has_todays() and not (failed and timezone.now() - failed < timedelta(hours=1)):
            call_command("backup")


def prune_if_due() -> None:
    """Prunes once a day, in whichever worker asks first. A prune that fails is tried again in the next hour."""
    if SiteState.objects.filter(name=LAST_PRUNE, value__startswith=str(clock.today())).exists():
        return
    hour = f"{timezone.now():%Y-%m-%dT%H}"
    SiteState.objects.get_or_create(name=_LAST_TRY)
    if SiteState.objects.filter(name=_LAST_TRY).exclude(value=hour).update(value=hour):
        call_command("prune")


def _keep_up() -> None:
    while True:
        for name, task in (("backup", back_up_if_due), ("prune", prune_if_due)):
            try:
                if connection.vendor == "postgresql":
                    postgresql.lift_time_limits()
                task()
            except CommandError as error:
                _logger.error("The daily %s failed. %s", name, error)
            except Exception:
                _logger.exception("The daily %s failed.", name)
        sys.stdout.flush()
        connection.close()
        time.sleep(_CHECK_SECONDS)
