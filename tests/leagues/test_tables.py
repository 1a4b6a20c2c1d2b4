from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core.daily.models import Entry
from harness.players import PASSWORD
from leagues.models import League
from tests.factories import EntryFactory, LeagueFactory, UserFactory
from tests.playing import DAILY, DAILY_ROW, NOON, TODAY, WALK_UP, answer

WEEK = timedelta(7)
PAR = len(answer(DAILY))


@pytest.fixture
def url(league):
    return league.get_absolute_url()


@pytest.fixture
def won_by_bea(ada, member, clock):
    """It is the Wednesday after, and nobody has looked at the league."""
    member.win(DAILY)
    ada.win(DAILY, detour=(0, 0))
    clock.shift(WEEK)


def test_the_grid_has_every_member_by_weekday_played_or_not(league, url, ada, member, new_player):
    league.members.add(UserFactory(username="Cyd"))
    new_player("Outsider").win(DAILY)
    member.submit("/account", private="on")
    EntryFactory(player=member.user.player, day=TODAY - timedelta(2), stars=2, seconds=70)
    EntryFactory(player=member.user.player, stars=3, seconds=5)
    EntryFactory(player=member.user.player, game="logic", stars=1, helped=True, seconds=5)
    EntryFactory(player=ada.user.player, stars=2, seconds=9)
    assert ada.open(url).table_rows == [
        ["1", "Bea 1 with help", "2", "0", "4 with help", "", "", "", "", "6 1:20"],
        ["2", "Ada", "0", "0", "2", "", "", "", "", "2 0:09"],
        ["", "Cyd", "0", "0", "0", "", "", "", "", "0"],
    ]


def test_everybody_is_in_the_campaign_table(url, ada, member):
    member.win(WALK_UP)
    assert ada.open(f"{url}/stars").table_rows == [["1", "Bea", "3"], ["2", "Ada", "0"]]


def test_a_finish_shows_the_place_in_each_league_and_who_has_yet_to_play(league, ada, member, new_player):
    cyd, dan, eve = map(new_player, ("Cyd", "Dan", "Eve"))
    league.members.add(cyd.user, dan.user, eve.user)
    LeagueFactory(name="Family", owner=dan.user, members=[ada.user])
    LeagueFactory(name="Closed down", owner=ada.user, closed=True)
    member.win(DAILY)
    cyd.play(DAILY)
    dan.win(DAILY_ROW)
    EntryFactory(player=eve.user.player, voided=True)
    page = ada.win(DAILY, detour=(0, 0))
    assert "<i>Night</i> owls You are 2nd of 2 so far" in page
    assert "Started, not finished: Cyd. Yet to play: Dan. Family You are 1st of 1 so far" in page
    assert "Closed down" not in page
    assert "Eve" not in page


def test_the_home_page_and_the_list_of_leagues_show_the_day(league, ada, member):
    league.members.add(*UserFactory.create_batch(10))
    EntryFactory(player=member.user.player, stars=3, seconds=20)
    EntryFactory(player=member.user.player, game="lanterns", stars=1, helped=True, seconds=20)
    for path in ("/", "/leagues"):
        assert ada.open(path).table_rows == [["1", "Bea 1 with help", "4", "0:40"]]
        assert "Yet to play: you, player" in ada.page
        assert "and 4 more." in ada.page


def test_a_player_far_down_a_large_league_still_sees_their_own_row(league, ada):
    for user in UserFactory.create_batch(8):
        league.members.add(user)
        EntryFactory(player=user.player, presses=PAR)
    rows = ada.win(DAILY, detour=(0, 0)).table_rows
    assert [row[0] for row in rows] == ["1"] * 5 + ["9"]


@pytest.mark.parametrize(("hours", "words"), [(0.5, "Sunday’s races close within the hour"), (1, "Won by Bea with 3")])
def test_a_week_has_its_winner_once_its_last_race_has_closed(url, ada, member, clock, hours, words):
    member.win(DAILY)
    clock.move_to(NOON + timedelta(days=4, hours=12 + hours))
    assert words in ada.open(f"{url}/week/{TODAY}")


@pytest.mark.usefixtures("won_by_bea")
class TestAWonWeek:
    def test_is_linked_from_the_next_and_links_no_further_back_than_the_league(self, url, ada):
        assert "Last week was won by Bea with 3 stars" in ada.open(url)
        (earlier,) = [link["href"] for link in ada.page.having("rel", "a") if link["rel"] == "prev"]
        assert [row[1] for row in ada.open(earlier).table_rows] == ["Bea", "Ada"]
        assert [link["rel"] for link in ada.page.having("rel", "a")] == ["next"]
        assert "None of today’s members had joined" in ada.open(f"{url}/week/{TODAY - WEEK}")
        assert "still in the future" in ada.open(f"{url}/week/{TODAY + 2 * WEEK}")

    def test_is_not_taken_by_somebody_who_joins_later(self, league, url, ada):
        league.members.add(late := UserFactory(username="Late"))
        for game in ("towers", "logic"):
            EntryFactory(player=late.player, game=game, day=TODAY)
        assert "Won by Bea" in ada.open(f"{url}/week/{TODAY}")
        assert "Late" not in ada.page

    def test_stays_with_a_winner_who_leaves_and_names_them_only_if_they_return(self, league, url, ada, member):
        member.submit(f"{url}/leave")
        assert "a former member 3 stars" in ada.open(f"{url}/winners")
        assert not any("Bea" in ada.open(url + ending) for ending in ("", f"/week/{TODAY}", "/winners"))
        assert member.data()["league_wins"] == [{"league": None, "week": "2026-06-08", "stars": 3}]
        member.submit(f"/leagues/join/{league.invite}")
        assert "Bea 3 stars" in ada.open(f"{url}/winners")

    def test_has_its_winner_in_its_tables_again_when_they_return(self, league, url, ada, member):
        member.submit(f"{url}/leave")
        member.submit(f"/leagues/join/{league.invite}")
        for path in (f"{url}/week/{TODAY}", f"{url}/race/towers/{TODAY}"):
            assert [row[1] for row in ada.open(path).table_rows] == ["Bea", "Ada"]

    def test_loses_the_name_of_a_winner_who_deletes_their_account(self, url, ada, member, curator):
        member.submit("/account/delete", password=PASSWORD)
        assert "a former member 3 stars" in ada.open(f"{url}/winners")
        curator.submit("/admin/daily/entry/", action="void", index="0", _selected_action=Entry.objects.get().pk)
        assert "a former member 3 stars" in ada.open(f"{url}/winners")

    def test_does_not_stay_with_a_cheat_who_is_removed_voided_and_deleted(self, url, ada, member, curator):
        ada.submit(f"{url}/remove", f"{url}/manage", member="Bea")
        entry = member.user.player.entries.get()
        curator.submit("/admin/daily/entry/", action="void", index="0", _selected_action=entry.pk)
        member.user.delete()
        assert "Won by Ada" in ada.open(f"{url}/week/{TODAY}")

    def test_follows_a_void_and_its_undoing(self, url, ada, member, curator):
        entry = member.user.player.entries.get()
        for action, winner in (("reinstate", "Bea"), ("void", "Ada"), ("reinstate", "Bea")):
            curator.submit("/admin/daily/entry/", action=action, index="0", _selected_action=entry.pk)
            assert f"Won by {winner}" in ada.open(f"{url}/week/{TODAY}")


def test_a_tie_is_won_by_both(url, ada, member, clock):
    for player in (ada, member):
        EntryFactory(player=player.user.player)
    clock.shift(WEEK)
    assert "Last week was won by Ada and Bea" in ada.open(url)


def test_no_pages_query_count_grows_with_the_league_its_age_or_the_number_of_leagues(league, url, ada, member, clock):
    def counts():
        today = timezone.now().date()
        daily = f"/tower/daily-{today}"
        finish = ada.win(daily).url
        endings = ("", f"/week/{TODAY}", "/today", f"/race/towers/{today}", "/stars", "/winners", "/manage")
        found = []
        for path in (*(url + ending for ending in endings), "/", "/leagues", daily, finish):
            with CaptureQueriesContext(connection) as queries:
                assert ada.open(path).status == 200
            found.append(len(queries))
        return found

    member.win(DAILY)
    clock.shift(WEEK)
    few = counts()
    users = UserFactory.create_batch(8)
    league.members.add(*users)
    LeagueFactory.create_batch(3, members=[ada.user, *users])
    for _ in range(2):
        clock.shift(WEEK)
        for user in users:
            EntryFactory(player=user.player)
    assert counts() == few


def test_a_league_from_before_joining_was_dated_gets_winners_for_its_earlier_weeks(league, url, ada, member):
    League.objects.update(made=NOON - 2 * WEEK)
    EntryFactory(player=member.user.player, day=TODAY - 2 * WEEK - timedelta(1))
    import_module("leagues.migrations.0003_members_from_the_start").date_from_the_start(apps, None)
    assert "Bea 3 stars in 0:30 Week of 25 May 2026" in ada.open(f"{url}/winners")


def test_an_earlier_daily_does_not_call_a_league_empty_that_has_filled_since(league, ada, clock):
    assert "Only you are in this league" in ada.win(DAILY)
    clock.shift(WEEK)
    league.members.add(UserFactory())
    assert "Only you are in this league" not in ada.open(DAILY)
