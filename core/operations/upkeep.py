"""`serve --upkeep`: pruning once a day, where there is no cron."""

import logging
import sys
import time
from threading import Thread

from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from core import clock
from core.cleanup import LAST_PRUNE
from core.models import SiteState

_LAST_TRY = "upkeep"
_CHECK_SECONDS = 600
_logger = logging.getLogger(__name__)


def start_upkeep() -> None:
    Thread(target=_keep_pruning, name="upkeep", daemon=True).start()


def prune_if_due() -> None:
    """Prunes once a day, in whichever worker asks first. A prune that fails is tried again in the next hour."""
    if SiteState.objects.filter(name=LAST_PRUNE, value__startswith=str(clock.today())).exists():
        return
    hour = f"{timezone.now():%Y-%m-%dT%H}"
    SiteState.objects.get_or_create(name=_LAST_TRY)
    if SiteState.objects.filter(name=_LAST_TRY).exclude(value=hour).update(value=hour):
        call_command("prune")
        sys.stdout.flush()


def _keep_pruning() -> None:
    while True:
        try:
            prune_if_due()
        except Exception:
            _logger.exception("The daily prune failed.")
        connection.close()
        time.sleep(_CHECK_SECONDS)
