import pytest

from tests.factories import LeagueFactory
from tests.playing import TODAY


@pytest.fixture
def bob(new_player):
    return new_player("Bob")


@pytest.fixture
def cy(new_player):
    return new_player("Cyril")


@pytest.fixture
def league(ada, bob, cy):
    """The address of a league in which Ada teaches Bob and Cyril."""
    return LeagueFactory(owner=ada.user, name="Year 9", members=[bob.user, cy.user]).get_absolute_url()


@pytest.fixture
def assign(ada, league):
    return lambda what, **more: ada.submit(f"{league}/assignments", **{"what": what, "due": TODAY} | more)
