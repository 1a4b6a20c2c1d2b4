from datetime import timedelta
from io import BytesIO
from unittest import mock
from urllib.parse import urlencode

import pytest
from django.db import OperationalError
from PIL import Image

from core.daily.models import Entry
from core.play.board import still
from lanterns.game import LANTERNS
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, NOON, TODAY, answer

every_game = pytest.mark.parametrize("path", [DAILY, DAILY_ROW, DAILY_LOGIC])


def board(player, path=DAILY):
    return player.send("GET", f"/leaderboard/{'towers' if path == DAILY else path.split('/')[1]}/{TODAY}.json").json()


def entries(player, path=DAILY):
    return [
        (e["rank"], e["name"], e["presses"] - len(answer(path)), e["seconds"], e["helped"])
        for e in board(player, path)["entries"]
    ]


@every_game
def test_todays_puzzle_is_covered_everywhere_until_start(guest, path):
    for ending in ("", "/1", "/1/album", "/1/album/1", "/1/album/source", "/1/album.txt", "/1/album/1.png"):
        page = guest.open(path + ending)
        assert (page.state, page.having("data-cell")) == ("covered", [])
    assert guest.post(f"{path}/0/hint").state == guest.post(f"{path}/0/restart").state == "covered"
    assert guest.results() == {}
    assert guest.open("/").text.count('data-state="covered"') == 3
    assert guest.play(path).state == "playing"
    assert guest.open("/").text.count('data-state="covered"') == 2
    assert "Snapshot 1 of 2" in guest.open(f"{path}/1/album")


@every_game
def test_the_preview_shows_the_puzzle_only_once_its_day_is_over(guest, path, clock):
    def preview():
        return Image.open(BytesIO(guest.open(f"{path}/preview.png").body)).tobytes()

    covered = preview()
    guest.win(path)
    assert preview() == covered
    clock.shift(86400)
    assert preview() != covered


@every_game
def test_start_restart_reload_and_a_second_device_run_on_one_clock(ada, new_player, path, clock):
    ada.play(path, 0)
    clock.shift(10)
    ada.post(f"{path}/start")
    ada.push("restart")
    clock.shift(10)
    phone = new_player()
    phone.sign_in("ada")
    assert phone.open(path).state == "playing"
    phone.press(*answer(path))
    assert entries(ada, path) == [(1, "Ada", 0, 20, False)]


def test_the_order_is_help_then_presses_then_seconds_and_ties_share_a_rank(new_player, clock):
    for name, seconds, detour in (
        ("Helped", 1, ()),
        ("Long", 2, (0, 0)),
        ("Slow", 50, ()),
        ("Tie1", 9, ()),
        ("Tie2", 9, ()),
    ):
        player = new_player(name)
        player.play(DAILY, *detour)
        if name == "Helped":
            player.push("hint")
            player.push("restart")
        clock.shift(seconds)
        player.press(*answer(DAILY))
    assert entries(player) == [
        (1, "Tie1", 0, 9, False),
        (1, "Tie2", 0, 9, False),
        (3, "Slow", 0, 50, False),
        (4, "Long", 2, 2, False),
        (5, "Helped", 0, 1, True),
    ]


@every_game
def test_the_entry_is_the_best_finish_timed_from_start(ada, clock, path):
    cell = answer(path)[0]
    seen = []
    for extra in (4, 6, 2, 2, 0, 0):
        ada.play(path)
        clock.shift(100)
        ada.press(*[cell] * extra, *answer(path))
        _, _, over_par, seconds, _ = entries(ada, path)[0]
        seen.append((over_par, seconds // 100))
    assert seen == [(4, 1), (4, 1), (2, 3), (2, 3), (0, 5), (0, 5)]


def test_a_finish_after_help_never_replaces_one_before_it(ada):
    ada.win(DAILY, detour=(0, 0))
    first = entries(ada)
    ada.push("restart")
    ada.push("hint")
    ada.push("restart")
    ada.win(DAILY)
    assert entries(ada) == first
    assert ada.results()[f"daily-{TODAY}"]["stars"] == 3


def test_a_copied_solution_enters_with_one_star_and_can_be_shortened(ada):
    ada.play(DAILY_ROW)
    ada.push("solution")
    ada.push("restart")
    ada.press(0, 0, *answer(DAILY_ROW))
    ada.win(DAILY_ROW)
    (entry,) = ada.data()["daily"]
    assert (entry["presses"], entry["stars"], entry["helped"]) == (len(answer(DAILY_ROW)), 1, True)
    assert ada.results()[f"daily-{TODAY}"]["stars"] == 3


def test_an_entry_cannot_be_improved_once_the_race_has_closed(ada, clock):
    ada.win(DAILY, detour=(0, 0))
    clock.shift(13 * 3600)
    ada.win(DAILY)
    assert entries(ada)[0][2] == 2


def test_a_run_from_a_friends_address_does_not_rank_or_use_up_the_day(ada, new_player):
    *most, last = answer(DAILY)
    shared = new_player().play(DAILY, *most).url
    ada.play(DAILY)
    assert "will not rank or use up your day" in ada.open(shared)
    assert "does not rank" in ada.press(last)
    assert entries(ada) == []
    ada.win(DAILY)
    assert len(entries(ada)) == 1


@pytest.mark.parametrize(("after_midnight", "ranks"), [(0, True), (3590, True), (3600, False)])
def test_a_started_race_can_be_finished_for_an_hour_after_midnight(ada, clock, after_midnight, ranks):
    ada.play(DAILY)
    clock.move_to(NOON + timedelta(hours=12, seconds=after_midnight))
    ada.win(DAILY)
    assert bool(entries(ada)) == ranks
    assert ada.results()[f"daily-{TODAY}"]["stars"] == 3


def test_after_midnight_a_day_is_uncovered_and_cannot_be_started(ada, clock):
    clock.move_to(NOON + timedelta(hours=12))
    assert ada.open("/tower/daily").url == f"/tower/daily-{TODAY + timedelta(1)}"
    assert ada.open(DAILY).state == "playing"
    assert "had to be started before the next puzzles" in ada.press(*answer(DAILY))
    assert entries(ada) == []


def test_a_guest_is_counted_shown_their_place_and_listed_on_signing_up(guest, ada, clock):
    ada.win(DAILY)
    assert "would be rank 2" in guest.win(DAILY, detour=(0, 0))
    assert (board(guest)["finishers"], len(entries(guest))) == (2, 1)
    assert "You would stand at rank 2" in guest.open(f"/leaderboard/towers/{TODAY}")
    guest.sign_up("Bea")
    assert (board(guest)["finishers"], entries(guest)[1][:2]) == (2, (2, "Bea"))


def test_a_player_can_keep_their_name_off_the_boards(ada, guest):
    ada.win(DAILY)
    ada.submit("/account", private="on")
    assert board(guest).items() >= {"finishers": 1, "entries": []}.items()
    assert (guest.open("/player/ada").status, ada.open("/player/ada").status) == (404, 200)
    ada.submit("/account")
    assert len(entries(guest)) == 1


def test_the_home_page_shows_no_solution_to_a_finished_row(guest):
    guest.win(DAILY_ROW)
    deal = LANTERNS.daily(TODAY)
    assert still(LANTERNS.stage(deal), deal.puzzle.goal(0)) not in guest.open("/").text
    assert still(LANTERNS.stage(deal), deal.puzzle.pressable) in guest.page.text


def test_a_run_that_cannot_rank_is_told_so(ada, guest, clock):
    ada.win(DAILY)
    assert "Your entry for this day is in" in ada.open(f"{DAILY}/1")
    *most, last = answer(DAILY)
    guest.play(DAILY)
    clock.shift(13 * 3600)
    assert "race is over" in guest.press(*most)
    page = guest.press(last)
    assert "It does not rank. Why not?" in page
    assert "The race closed" in page


@pytest.mark.parametrize("path", [DAILY, f"{DAILY}/1", f"{DAILY}/1/album", f"{DAILY}/1/album/1.svg"])
def test_todays_puzzle_is_not_uncovered_because_the_database_cannot_be_read(guest, path):
    with mock.patch("core.daily.game.DailyRace.entry", side_effect=OperationalError):
        page = guest.open(path)
    assert (page.status, page.having("data-cell")) == (503, [])


@pytest.mark.parametrize(("forged", "seconds"), [(False, 30), (True, 3630)])
def test_a_finish_that_is_saved_late_keeps_the_time_of_its_move(ada, clock, forged, seconds):
    *most, last = answer(DAILY)
    ada.play(DAILY, *most)
    clock.shift(30)
    with mock.patch("core.play.records.record_finish", side_effect=OperationalError):
        form = ada.press(last).hidden_fields
    clock.shift(3600)
    if forged:
        form["made"] = str(int(form["made"].split(":")[0]) - 1) + form["made"][form["made"].index(":") :]
    ada.open(f"{ada.page.url.partition('?')[0]}?{urlencode(form)}")
    (entry,) = ada.open(f"/leaderboard/towers/{TODAY}.json").json()["entries"]
    assert seconds <= entry["seconds"] < seconds + 10


def test_help_taken_before_a_delayed_finish_is_saved_does_not_count_against_it(ada):
    *most, last = answer(DAILY)
    ada.play(DAILY, *most)
    with mock.patch("core.play.records.record_finish", side_effect=OperationalError):
        unsaved = ada.press(last)
    ada.push("restart")
    ada.push("hint")
    ada.open(f"{unsaved.url.partition('?')[0]}?{urlencode(unsaved.hidden_fields)}")
    assert [(entry["helped"], entry["stars"]) for entry in ada.data()["daily"]] == [(False, 3)]


def test_a_finish_that_meets_an_unreachable_database_is_offered_again_with_its_time(ada, clock):
    *most, last = answer(DAILY)
    ada.play(DAILY, *most)
    clock.shift(30)
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        first = ada.press(last)
        clock.shift(1800)
        second = ada.open(retry_link(first))
    assert (first.status, second.status, first.headers["retry-after"]) == (503, 503, "30")
    clock.shift(1800)
    assert ada.open(retry_link(second)).state == "won"
    assert [entry["seconds"] for entry in ada.data()["daily"]] == [30]


def retry_link(page):
    return next(link["href"] for link in page.having("id") if link["id"] == "retry")


def test_the_finishes_of_a_deleted_entry_do_not_come_back_into_a_new_one(ada):
    ada.win(DAILY)
    Entry.objects.all().delete()
    ada.win(DAILY, detour=(1, 1))
    assert [entry["presses"] for entry in ada.data()["daily"]] == [len(answer(DAILY)) + 2]


def test_a_finish_that_can_still_be_saved_is_not_called_lost(ada):
    *most, last = answer(DAILY)
    ada.play(DAILY, *most)
    with mock.patch("core.play.records.record_finish", side_effect=OperationalError):
        page = ada.press(last)
    assert "Save it" in page
    assert "does not rank" not in page
    assert "but not saved" not in page
