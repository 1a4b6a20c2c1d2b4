"""How the wait is told, and the hour in which a race outlives its day."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command

from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, NOON, TODAY, answer

HOME_AND_TODAY = ["/", "/today"]
MIDNIGHT = NOON + timedelta(hours=12)


def links(page):
    return {link["href"] for link in page.having("href", "a")}


@pytest.mark.parametrize("path", [*HOME_AND_TODAY, "/leaderboard"])
@pytest.mark.parametrize(
    ("seconds", "words"), [(3 * 3600 + 47 * 60 + 20, "3 h 48 min"), (7200, "2 h"), (3570, "1 h"), (5, "1 min")]
)
def test_the_wait_is_rounded_up_to_a_minute(guest, clock, path, seconds, words):
    clock.move_to(MIDNIGHT - timedelta(seconds=seconds))
    assert f"New puzzles in {words}." in guest.open(path)


def test_no_page_names_the_weekday_of_the_current_race(ada):
    league = ada.submit("/leagues", name="Owls").url
    assert "Wednesday" not in ada.open(DAILY)
    assert "Wednesday" not in ada.win(DAILY)
    races = [f"/leaderboard/towers/{TODAY}", f"{league}/race/towers/{TODAY}"]
    for path in [*HOME_AND_TODAY, DAILY, "/leaderboard", "/leagues", "/towers/archive", "/me", *races]:
        page = ada.open(path)
        assert (path, page.status, "Wednesday" in page, "10 today" in page) == (path, 200, False, False)


@pytest.mark.parametrize("path", HOME_AND_TODAY)
def test_a_race_is_linked_for_as_long_as_it_can_be_finished_or_improved(ada, clock, path):
    ada.play(DAILY)
    ada.win(DAILY_ROW)
    spare = next(iter(ada.play(DAILY_LOGIC).links))
    ada.press(spare, spare, *answer(DAILY_LOGIC))
    clock.move_to(MIDNIGHT + timedelta(minutes=37))
    page = ada.open(path)
    assert links(page) & {DAILY, DAILY_ROW, DAILY_LOGIC} == {DAILY, DAILY_LOGIC}
    assert "Your race of 10 June is still open. It closes in 23 min, at 01:00 UTC." in page
    clock.move_to(MIDNIGHT + timedelta(hours=1))
    assert not links(ada.open(path)) & {DAILY, DAILY_ROW, DAILY_LOGIC}


def test_somebody_who_did_not_start_in_time_is_offered_no_race(ada, clock):
    clock.move_to(MIDNIGHT + timedelta(minutes=10))
    assert DAILY not in links(ada.open("/today"))


@pytest.fixture
def on_the_brink(ada, clock):
    """Ada played on the 7th and 8th, missed the 9th and started on the 10th. It is ten minutes into the 11th."""
    for back in (3, 2):
        clock.move_to(NOON - timedelta(back))
        ada.win(f"/tower/daily-{TODAY - timedelta(back)}")
    clock.move_to(NOON)
    ada.play(DAILY)
    clock.move_to(MIDNIGHT + timedelta(minutes=10))
    return ada


def streaks(player):
    """As Today, the player's own page and the leaderboard have it."""
    patterns = {"/today": r"Your streak: (\d+)", "/me": r"Current streak</dt>\s*<dd>\s*(\d+)"}
    found = [re.findall(pattern, player.open(path).text) for path, pattern in patterns.items()]
    found.append([row[-1] for row in player.open("/leaderboard/streaks").table_rows])
    return [int(each[0]) if each else 0 for each in found]


def test_an_open_race_is_a_missed_day_only_once_it_closes(on_the_brink, clock):
    assert streaks(on_the_brink) == [2, 2, 2]
    assert "10 open" in on_the_brink.open("/me")
    assert "10 open" in on_the_brink.open("/towers/archive")
    assert "10 open" not in on_the_brink.open("/logic/archive")
    clock.move_to(MIDNIGHT + timedelta(hours=1))
    assert streaks(on_the_brink) == [0, 0, 0]
    assert "10 open" not in on_the_brink.open("/me")


def test_the_new_day_can_be_played_before_the_open_race(on_the_brink, clock, capsys):
    on_the_brink.win(f"/tower/daily-{TODAY + timedelta(1)}")
    assert streaks(on_the_brink) == [3, 3, 3]
    on_the_brink.win(DAILY)
    assert streaks(on_the_brink) == [4, 4, 4]
    clock.move_to(MIDNIGHT + timedelta(hours=1))
    assert streaks(on_the_brink) == [4, 4, 4]
    call_command("rebuild_standings")
    assert "of 0 players, and 0 tallies" in capsys.readouterr().out
