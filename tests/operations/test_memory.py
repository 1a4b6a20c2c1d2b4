import re

import pytest

from benchmarks.albums import crowd, fill_caches
from benchmarks.meter import memory
from harness.site import ROOT

pytestmark = pytest.mark.operations


def test_a_busy_worker_stays_under_230_mb_when_pictures_and_uploads_come_together(migrated_site):
    unit = (ROOT / "deploy/lamplighter.service").read_text()
    site = migrated_site(**dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))).start(1)
    fill_caches(site)
    statuses = crowd(site, rounds=1)
    assert set(statuses) <= {200, 429}
    assert memory(site, "VmHWM") < 230
