"""The site's settings, with a clock that stands at the time which a test has written into CLOCK_FILE."""

import os
from datetime import datetime
from pathlib import Path

import time_machine
from django.core.signals import request_started
from django.dispatch import receiver

from config.settings import *  # noqa: F403


def _written_time():
    return datetime.fromisoformat(Path(os.environ["CLOCK_FILE"]).read_text())


_traveller = time_machine.travel(_written_time(), tick=False).start()


@receiver(request_started)
def _follow_the_file(**kwargs):
    _traveller.move_to(_written_time())
