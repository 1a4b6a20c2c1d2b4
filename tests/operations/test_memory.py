import pytest

from benchmarks.albums import crowd, fill_caches
from benchmarks.meter import memory

pytestmark = pytest.mark.operations


def test_a_busy_worker_stays_under_200_mb_when_pictures_and_uploads_come_together(new_site):
    site = new_site().start(1)
    fill_caches(site)
    statuses = crowd(site, rounds=1)
    assert set(statuses) <= {200, 429}
    assert memory(site, "VmHWM") < 200
