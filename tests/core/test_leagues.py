import pytest

from core.leagues.models import League
from harness.players import PASSWORD
from tests.factories import LeagueFactory, UserFactory
from tests.playing import DAILY, WALK_UP


@pytest.fixture
def league(ada):
    return LeagueFactory(owner=ada.user, name="<i>Night</i> owls")


@pytest.fixture
def member(league, new_player):
    bea = new_player("Bea")
    league.members.add(bea.user)
    return bea


def test_whoever_makes_a_league_owns_it_and_is_its_first_member(ada):
    page = ada.submit("/leagues", name="  Night   owls ")
    league = League.objects.get()
    assert (page.url, league.name, league.owner) == (league.get_absolute_url(), "Night owls", ada.user)
    assert list(league.members.all()) == [ada.user]


def test_an_invitation_survives_signing_up(league, guest):
    invite = f"/leagues/join/{league.invite}"
    signup_url = next(link["href"] for link in guest.open(invite).having("href") if "signup" in link["href"])
    code_page = guest.submit(signup_url, username="Bea", password1=PASSWORD, password2=PASSWORD)
    assert f'href="{invite}"' in code_page.text
    assert "<i>Night</i> owls 2 members" in guest.submit(invite)


def test_the_table_has_the_day_the_week_and_everybodys_campaign(league, ada, member, new_player):
    new_player("Outsider").win(DAILY)
    member.submit("/account", private="on")
    member.win(DAILY)
    member.win(WALK_UP)
    ada.win(DAILY, detour=(0, 0))
    page = ada.open(league.get_absolute_url())
    assert "1 Bea 3 0:00 2 Ada 2 0:00" in page
    assert "1 Bea 3 2 Ada 0" in page
    assert "Outsider" not in page


def test_outsiders_get_404_and_members_cannot_manage(league, member, guest, new_player):
    outsider = new_player("Outsider")
    for ending in ("", "/manage", "/leave"):
        assert (
            guest.open(league.get_absolute_url() + ending).status
            == outsider.open(league.get_absolute_url() + ending).status
            == 404
        )
    for ending in ("/manage", "/renew", "/remove"):
        assert member.submit(league.get_absolute_url() + ending, "/leagues", name="Mine", member="ada").status == 404
    assert league.invite not in member.open(league.get_absolute_url()).text


def test_the_owner_renames_removes_renews_and_deletes(league, ada, member):
    manage = f"{league.get_absolute_url()}/manage"
    ada.submit(manage, name="Larks")
    assert "Larks" in member.open(league.get_absolute_url())
    ada.submit(f"{league.get_absolute_url()}/remove", manage, member="Bea")
    assert member.open(league.get_absolute_url()).status == 404
    ada.submit(f"{league.get_absolute_url()}/renew", manage)
    assert member.open(f"/leagues/join/{league.invite}").status == 404
    ada.submit(f"{league.get_absolute_url()}/leave")
    assert not League.objects.exists()


def test_a_member_can_leave(league, member):
    member.submit(f"{league.get_absolute_url()}/leave")
    assert [user.username for user in league.members.all()] == ["Ada"]


def test_the_two_hundredth_member_is_the_last(league, new_player):
    league.members.add(*UserFactory.create_batch(198))
    assert [new_player(name).submit(f"/leagues/join/{league.invite}").status for name in ("Bea", "Cyd")] == [200, 409]
    assert league.members.count() == 200


def test_an_account_owns_twenty_leagues_at_most(league, ada):
    LeagueFactory.create_batch(18, owner=ada.user)
    assert [ada.submit("/leagues", name="Another").status for _ in range(2)] == [200, 409]
