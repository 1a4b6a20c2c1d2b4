import pytest

from tests.factories import LeagueFactory


@pytest.fixture
def league(ada):
    return LeagueFactory(owner=ada.user, name="<i>Night</i> owls")


@pytest.fixture
def member(league, new_player):
    bea = new_player("Bea")
    league.members.add(bea.user)
    return bea
