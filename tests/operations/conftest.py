from contextlib import ExitStack
from itertools import count

import pytest

from harness.site import Site


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request):
    return request.getfixturevalue("postgres").new_database if request.param == "postgresql" else lambda: ""


@pytest.fixture
def new_site(tmp_path, live):
    """Not started yet, and stopped when the test ends."""
    numbers = count()
    with ExitStack() as sites:

        def make(**settings):
            site = Site(tmp_path / f"site{next(numbers)}", **settings)
            site.copy_static_from(live)
            return sites.push(site)

        yield make
