import shutil
from contextlib import ExitStack
from itertools import count

import pytest

from harness.site import Site


@pytest.fixture(params=["sqlite", "postgresql"])
def vendor(request):
    return request.param


@pytest.fixture
def new_database(request, vendor):
    """Makes the DATABASE_URL of an empty database of each kind."""
    return request.getfixturevalue("postgres").new_database if vendor == "postgresql" else lambda: ""


@pytest.fixture
def new_site(tmp_path, template):
    """Makes a site with no database yet. It is not started, and is stopped when the test ends."""
    numbers = count()
    with ExitStack() as sites:

        def make(**settings):
            site = Site(tmp_path / f"site{next(numbers)}", **settings)
            site.copy_static_from(template)
            return sites.push(site)

        yield make


@pytest.fixture
def migrated_site(request, new_site, template):
    """Like `new_site`, but with a copy of a migrated database, so that it starts in a third of the time."""

    def make(vendor="sqlite", **settings):
        if vendor == "postgresql":
            return new_site(DATABASE_URL=request.getfixturevalue("postgres").new_database(migrated=True), **settings)
        site = new_site(**settings)
        for name in ("lamplighter.sqlite3", "secret_key"):
            shutil.copy(template.data / name, site.data)
        return site

    return make
