from datetime import timedelta

import pytest

from core.daily.models import Entry
from tests.factories import EntryFactory, ScheduledTowerFactory
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, NOON, TODAY, answer
from towers.campaigns import catalog

every_game = pytest.mark.parametrize("path", [DAILY, DAILY_ROW, DAILY_LOGIC])
PAR = len(answer(DAILY))
IMPROVE = "You can still improve it"


def test_an_entry_over_par_can_be_improved_until_it_is_at_par(guest):
    assert IMPROVE in guest.win(DAILY, detour=(0, 0))
    assert f"Beat your entry’s {PAR + 2} presses without a hint." in guest.push("restart")
    assert guest.page.having("data-seconds")
    assert f"Your entry stays at {PAR + 2}. {IMPROVE}" in guest.press(0, 0, 0, 0, *answer(DAILY))
    page = guest.win(DAILY)
    assert f"You would rank 1. Down from {PAR + 2} presses." in page
    assert IMPROVE not in page
    assert "no run can improve it" in guest.push("restart")
    assert not guest.page.having("data-seconds")


def test_nobody_is_told_to_improve_an_entry_after_help_or_the_close(guest, ada, clock):
    for player in (guest, ada):
        player.win(DAILY, detour=(0, 0))
    guest.push("restart")
    assert "this run cannot improve it" in guest.push("hint")
    assert "You have had help since, so no later finish can replace it" in guest.win(DAILY)
    assert IMPROVE not in guest.open(DAILY)
    assert IMPROVE in ada.open(DAILY)
    clock.shift(13 * 3600)
    assert IMPROVE not in ada.open(DAILY)
    assert f"Your entry stays at {PAR + 2}" in ada.win(DAILY)
    assert "The race has closed" in ada.page
    assert "Next, for today: Daily tower" in ada.page


def test_a_restart_after_help_does_not_promise_the_entry_three_stars(ada):
    ada.play(DAILY_ROW)
    ada.push("solution")
    assert "With help, 1 star in the race" in ada.push("restart")
    page = ada.press(*answer(DAILY_ROW))
    assert "With help, an entry has one star" in page
    assert "The puzzle itself keeps your 3 stars" in page
    assert "★☆☆" in page.text.split("readonly>")[1]
    for path in ("", f"/lanterns/{TODAY}"):
        assert "Ada with help" in ada.open(f"/leaderboard{path}")
    for path in ("/week", "/month", "/streaks"):
        assert "Ada 1 with help" in ada.open(f"/leaderboard{path}")
    assert "with help" in ada.open("/")


def test_a_voided_player_is_told_so_everywhere(ada):
    ada.win(DAILY, detour=(0, 0))
    under_way = ada.push("restart")
    Entry.objects.update(voided=True)
    for page in (ada.open(under_way.links[0]), ada.open(DAILY), ada.press(*answer(DAILY))):
        assert "A curator has voided your entry" in page
        assert not any(words in page for words in ("is in", "Your entry", "Rank", IMPROVE))
    assert "Voided by a curator" in ada.open("/")
    assert ada.data()["daily"][0].items() >= {"voided": True, "presses": PAR + 2}.items()


@every_game
def test_a_stale_start_leads_to_todays_cover_and_starts_nothing(guest, clock, path):
    guest.open(path)
    clock.move_to(NOON + timedelta(hours=12, minutes=5))
    page = guest.push("start")
    assert (page.url.partition("?")[0], page.state) == (path.replace("06-10", "06-11"), "covered")
    assert "The day changed while that page was open" in page
    assert guest.data()["daily"] == []


def test_a_stale_start_goes_on_with_a_race_that_was_started_in_time(ada, clock):
    ada.play(DAILY)
    clock.move_to(NOON + timedelta(hours=12, minutes=5))
    assert ada.post(f"{DAILY}/start").url.startswith(DAILY)
    clock.shift(3600)
    assert ada.post(f"{DAILY}/start").state == "covered"


def test_a_curated_daily_shows_neither_its_name_nor_its_look_before_start(guest):
    def covers():
        return [guest.open(DAILY + ending).body for ending in ("/preview.png", "", "/0/album")]

    grown_picture = covers()[0]
    ScheduledTowerFactory(day=TODAY, name="The Walk-Up", look="foundry")
    catalog.invalidate()
    picture, *pages = covers()
    assert picture == grown_picture
    assert not any(b"Walk-Up" in page for page in pages)
    assert "The Walk-Up" in guest.play(DAILY)


@every_game
def test_a_finished_daily_reopens_on_its_result_with_the_board_below(ada, path, clock):
    ada.win(path)
    before = ada.data()
    result, _, board = ada.open(path).text.partition("data-game=")
    for words in (
        f"Your entry: {len(answer(path))} presses",
        "rank 1 on the leaderboard",
        "Streak: 1 day",
        "Next: Daily",
    ):
        assert words in result
    assert "data-cell" in board
    assert ada.data() == before
    assert "Your entry:" not in ada.press(answer(path)[0])
    clock.shift(3 * 86400)
    assert "rank 1 on the leaderboard" in ada.open(path)


def test_a_day_that_was_played_only_for_stars_reopens_on_its_board(ada):
    earlier = f"/tower/daily-{TODAY - timedelta(3)}"
    ada.win(earlier)
    assert "entry" not in ada.open(earlier)


def test_the_way_on_is_the_next_daily_that_is_not_finished(guest):
    assert "Next: Daily lanterns" in guest.win(DAILY)
    assert "Next: Daily logic tower" in guest.win(DAILY_ROW)
    assert "New puzzles in 12 h" in guest.win(DAILY_LOGIC)


def test_there_is_a_copy_button_only_where_there_is_a_script(guest):
    assert guest.win(DAILY).having("data-copies")
    assert guest.open(DAILY).having("data-copies")
    guest.post("/instant", on="0", next=DAILY)
    assert (guest.page.having("data-copies"), guest.page.having("src", "script")) == ([], [])


def test_with_few_finishers_a_player_is_compared_with_their_usual_time(ada):
    for back, seconds, helped in ((1, 50, False), (2, 70, False), (3, 900, False), (4, 1, True)):
        EntryFactory(player=ada.user.player, day=TODAY - timedelta(back), seconds=seconds, helped=helped)
    EntryFactory(player=ada.user.player, game="logic", day=TODAY - timedelta(1), seconds=2)
    EntryFactory(player=ada.user.player, seconds=42)
    race = f"/leaderboard/towers/{TODAY}"
    for path in ("/leaderboard", race):
        assert "You were 0:28 quicker than your usual 1:10" in ada.open(path)
    assert "histogram" not in ada.page.text
    assert "You were 13:50 quicker than your usual 15:00" in ada.open(f"/leaderboard/towers/{TODAY - timedelta(2)}")
    EntryFactory.create_batch(19)
    assert "Times of 20 finishers" in ada.open(race)
