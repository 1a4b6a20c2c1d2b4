from datetime import timedelta

from leagues.rankings import HOUSES
from tests.factories import EntryFactory, TowerResultFactory, UserFactory, WinFactory
from tests.pictures import buildings_on
from tests.playing import DAILY, TODAY


def test_a_members_house_has_a_lit_window_for_each_day_that_they_finished_this_week(league, ada, member):
    for back, game in ((0, "towers"), (0, "logic"), (2, "towers"), (3, "towers")):  # three days ago was last week
        EntryFactory(player=member.user.player, day=TODAY - timedelta(back), game=game)
    EntryFactory(player=ada.user.player, day=TODAY - timedelta(1), voided=True)
    ada.play(DAILY)
    assert buildings_on(ada.open(league.get_absolute_url())) == [("Bea ★ 9", 2), ("Ada ★ 0", 0)]


def test_a_large_leagues_street_has_its_leaders_and_the_viewer(league, ada):
    users = UserFactory.create_batch(HOUSES + 2)
    league.members.add(*users)
    for seconds, user in enumerate(users):
        EntryFactory(player=user.player, seconds=seconds)
    names = [words.split()[0] for words, _ in buildings_on(ada.open(league.get_absolute_url()))]
    assert names == [*(user.username for user in users[:HOUSES]), "Ada"]


def test_a_member_with_no_stars_is_not_on_the_campaign_podium(league, ada, member):
    TowerResultFactory(player=member.user.player)
    page = ada.open(f"{league.get_absolute_url()}/stars")
    assert [words for words, _ in buildings_on(page)] == ["1 Bea 3 stars", "2", "3"]


def test_the_winners_podium_counts_the_weeks_won_by_those_who_are_still_members(league, ada, member):
    gone = UserFactory()
    for back, user in enumerate((ada.user, member.user, member.user, gone, gone, gone, None), 1):
        WinFactory(league=league, user=user, week=league.next_week_to_judge - timedelta(weeks=back))
    page = ada.open(f"{league.get_absolute_url()}/winners")
    assert [words for words, _ in buildings_on(page)] == ["1 Bea 2 wins", "2 Ada 1 win", "3"]


def test_an_invitations_street_shows_neither_names_nor_play(league, member, guest):
    before = buildings_on(guest.open(f"/leagues/join/{league.invite}"))
    member.win(DAILY)
    assert buildings_on(guest.open(f"/leagues/join/{league.invite}")) == before == [("", 7), ("", 7), ("You", 0)]


def test_the_owner_alone_gets_the_invitation_with_a_copy_button_that_may_run(league, ada, member):
    url = league.get_absolute_url()
    for path in (url, f"{url}/assignments", f"{url}/manage"):
        assert [button["data-copies"] for button in ada.open(path).having("data-copies")] == ["invite"]
        assert "script-src 'self'" in ada.page.headers["content-security-policy"]
        assert league.invite not in member.open(path).text
