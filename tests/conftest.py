import fcntl
import gc
import os

import pytest
import time_machine
from django.core.management import call_command
from django.core.signals import request_started
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis

from harness.postgres import PROGRAMS, Postgres
from harness.site import SCHOOL_HOST, Site
from tests.factories import UserFactory
from tests.playing import NOON, LocalPlayer
from towers.campaigns import catalog
from towers.packs.models import Pack

hypothesis.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "database: given to every test that uses the suite's own database")


def pytest_itemcollected(item):
    if "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db"):
        item.add_marker("database")


def pytest_collection_finish():
    """The modules and the collected tests stay to the end, so the garbage collector need not keep looking at them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"NO_SKIPS is set: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _fresh_catalog(monkeypatch):
    catalog.invalidate()
    monkeypatch.setattr(catalog, "FRESH_SECONDS", 3600)


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active in the thread that made it."""
    translation.deactivate()


@pytest.fixture(params=["sample", pytest.param("whole", marks=pytest.mark.operations)])
def sweep(request):
    """For a long list of cases: every eleventh in `make test`, and all of them in `make test-operations`."""
    return lambda cases: cases[::11] if request.param == "sample" else cases


@pytest.fixture(scope="session")
def template(tmp_path_factory, worker_id):
    """A site that has been started once and stopped, for others to copy. The first worker that needs it makes it."""
    own = tmp_path_factory.getbasetemp()
    site = Site((own if worker_id == "master" else own.parent) / "template")
    with (site.folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not site.data.exists():
            with site.start(workers=1):
                site.stop()
    return site


@pytest.fixture(scope="session")
def live(tmp_path_factory, template):
    """The site as `make run` serves it on one core."""
    site = Site(tmp_path_factory.mktemp("live"), ALLOWED_HOSTS=SCHOOL_HOST).copy_data_from(template)
    with site.start(workers=1):
        yield site


@pytest.fixture(scope="session")
def postgres():
    if PROGRAMS is None:
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture
def clock():
    """Each request takes a millisecond by it, so that a race's seconds do not depend on the machine's speed."""

    def tick(**kwargs):
        traveller.shift(0.001)

    with time_machine.travel(NOON, tick=False) as traveller:
        request_started.connect(tick)
        yield traveller
        request_started.disconnect(tick)


@pytest.fixture
def new_player(db, clock):
    """A browser: a guest's, or with a name one that is signed in to a new account."""

    def make(name="", **more):
        player = LocalPlayer(**more)
        if name:
            player.user = UserFactory(username=name)
            player.client.force_login(player.user)
        return player

    return make


@pytest.fixture
def without_starter_packs(db):
    """For a test that counts the packs it makes."""
    Pack.objects.filter(built_in=True).delete()


@pytest.fixture
def guest(new_player):
    return new_player()


@pytest.fixture
def ada(new_player):
    return new_player("Ada")


@pytest.fixture
def curator(new_player, capsys):
    player = new_player("Cora")
    call_command("curator", "cora")
    capsys.readouterr()
    return player
