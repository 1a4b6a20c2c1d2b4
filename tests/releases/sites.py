"""A real site whose clock is set back, so that a release's sessions, races and albums have not expired."""

import sys
from datetime import UTC, datetime

from harness.site import ROOT, Site

RECORDED = datetime(2026, 6, 10, 12, tzinfo=UTC)


def site_at(moment, folder, checkout=ROOT, python=sys.executable, **settings):
    start = f"import time_machine; time_machine.travel({moment.timestamp()}).start()"
    program = [str(python), "-c", f"{start}; from config.cli import main; main()"]
    return Site(folder, program, PYTHONPATH=str(checkout), **settings)
