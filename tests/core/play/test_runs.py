from operator import attrgetter

import pytest

from core import gf2
from core.play import run as tokens
from tests.playing import DAILY, DAILY_ROW, WALK_UP, WALK_UP_PAR, answer, writes
from towers.models import TowerResult

GAMES = [WALK_UP, "/tower/random-5", "/grid/5-normal-1", "/lanterns/row-2-0"]


def result(player):
    (only,) = player.results().values()
    return only["stars"], only["presses"], only["hints"], only["helped"]


@pytest.mark.parametrize("path", [*GAMES, DAILY, DAILY_ROW])
def test_a_guests_move_makes_no_query(guest, path, django_assert_num_queries):
    guest.play(path)
    with django_assert_num_queries(0):
        assert guest.press(*answer(path)[:-1]).presses == len(answer(path)) - 1


@pytest.mark.parametrize("path", [*GAMES, DAILY])
def test_a_signed_in_move_makes_two_reads_at_most(ada, path, django_assert_max_num_queries):
    ada.play(path)
    with django_assert_max_num_queries(2) as queries:
        ada.press(answer(path)[0])
    assert not writes(queries)


@pytest.mark.parametrize("path", GAMES)
def test_par_without_help_earns_three_stars_and_ends_the_moves(guest, path):
    page = guest.win(path)
    assert (page.state, page.links) == ("won", {})
    assert result(guest) == (3, len(answer(path)), 0, False)


def test_more_presses_earn_two_stars_and_say_what_the_third_takes(guest):
    assert "Three stars take 5 presses" in guest.win(WALK_UP, detour=(1, 1))
    assert result(guest) == (2, 7, 0, False)


def test_a_hint_leaves_one_star_even_after_going_back_before_it(guest):
    before = guest.play(WALK_UP, 0)
    guest.push("hint")
    assert guest.open(before.url).marked("data-hint") == []
    guest.press(2, 4, 6, 8)
    assert result(guest) == (1, 5, 1, True)


def test_a_hint_is_counted_once_and_lasts_until_the_next_move(guest):
    guest.play(WALK_UP, 0)
    guest.push("hint")
    assert (guest.push("hint").presses, guest.page.marked("data-hint")) == (1, [2])
    assert result(guest) == (0, None, 1, True)
    assert guest.press(2).marked("data-hint") == []


def test_restart_begins_at_zero_hints_and_helped_stays(guest):
    guest.play(WALK_UP, 1)
    guest.push("hint")
    assert guest.push("restart").presses == 0
    assert result(guest) == (0, None, 0, True)
    guest.press(*WALK_UP_PAR)
    assert result(guest) == (3, 5, 0, True)


def test_back_and_reload_return_to_the_same_count(guest):
    earlier = guest.play(WALK_UP, 1, 1, 0)
    guest.press(3, 5)
    assert [guest.open(earlier.url).presses for _ in range(2)] == [3, 3]
    assert guest.press(2).presses == 4


def test_a_run_picked_up_part_way_counts_its_cells_and_tops_out_at_two_stars(guest):
    assert guest.open(f"{WALK_UP}/55").presses == 4
    guest.press(8)
    assert result(guest) == (2, 5, 0, False)


def test_a_run_that_is_not_whole_goes_by_help_ever_used(guest):
    guest.open(WALK_UP)
    guest.push("hint")
    guest.push("restart")
    guest.play(f"{WALK_UP}/55", 8)
    assert result(guest)[0] == 1


def test_a_result_never_gets_worse(guest):
    guest.win(WALK_UP, detour=(1, 1))
    guest.win(WALK_UP, detour=(1, 1, 3, 3))
    guest.push("restart")
    guest.push("hint")
    guest.press(*WALK_UP_PAR)
    assert result(guest) == (2, 7, 0, True)


def test_repeating_a_finish_gains_nothing_even_after_a_restart(guest, django_assert_max_num_queries):
    guest.open(WALK_UP)
    guest.push("hint")
    finish = guest.press(*WALK_UP_PAR).url
    guest.push("restart")
    with django_assert_max_num_queries(2) as queries:  # the result, and how far its campaign has come
        guest.open(finish)
    assert writes(queries) == []
    guest.play(f"{WALK_UP}/55", 8)
    guest.open(finish)
    assert result(guest)[0] == 1


@pytest.mark.parametrize(
    "spoil", [lambda url: url[:-4], lambda url: url.replace("r=B", "r=C"), lambda url: url + "é%ff"]
)
def test_a_broken_token_is_no_error_and_the_run_is_picked_up(guest, spoil):
    page = guest.open(spoil(guest.play(WALK_UP, 1, 1, 0).url))
    assert (page.status, page.presses) == (200, 1)


def test_a_token_of_version_2_carries_its_run_on(guest, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(tokens, "_CURRENT", b"\x02")
        older.setattr(tokens, "_values_of", attrgetter(*tokens._VERSION_2))
        guest.play(WALK_UP, 1, 1, 0)
    assert guest.press(2).presses == 4
    assert guest.open(guest.open(guest.page.undo_link).undo_link).presses == 2


def test_a_token_does_not_carry_to_another_puzzle_or_across_two_cells(guest):
    query = guest.play(WALK_UP, 1, 1).links[0].split("?")[1]
    assert guest.open(f"{WALK_UP}/1?{query}").presses == 3
    assert guest.open(f"/tower/grand/1?{query}").presses == 1
    assert guest.open(f"{WALK_UP}/155?{query}").state == "won"
    assert guest.results() == {}


def test_somebody_elses_address_shows_none_of_their_help(guest, new_player):
    guest.open("/grid/5-normal-1")
    guest.push("solution")
    page = new_player().open(guest.push("hint").url)
    assert page.marked("data-hint") == page.marked("data-solution") == []


@pytest.mark.parametrize(
    ("path", "why"),
    [
        (f"{WALK_UP}/200", "presses a cell which this puzzle does not have"),
        (f"{WALK_UP}/{'f' * 40}", "presses a cell"),
        ("/tower/nowhere", "no tower called “nowhere”"),
        ("/tower/daily-2026-06-11", "still in the future"),
        ("/tower/daily-2025-12-31", "began on 1 January 2026"),
        ("/lanterns/daily-2026-02-30", "is no date"),
        (f"/tower/random-{10**18}", "1 to 18 digits"),
        ("/grid/8-easy-1", "a size from 3 to 7"),
        ("/lanterns/row-5-0", "a level from 0 to 4"),
    ],
)
def test_an_address_that_is_no_position_is_a_404_that_says_why(guest, path, why):
    page = guest.open(path)
    assert page.status == 404
    assert why in page


def test_going_back_to_an_earlier_finish_tells_the_same_story(guest):
    first = guest.win(WALK_UP).url
    guest.push("restart")
    guest.push("hint")
    guest.press(*WALK_UP_PAR)
    assert "That is par" in guest.open(first)


def test_no_move_leads_on_from_a_won_position(guest):
    token = guest.win("/grid/3-easy-1", detour=(1, 1) * 5).action("solution").split("?")[1]
    beside = gf2.mask(answer("/grid/3-easy-1")) ^ 1
    assert guest.open(f"/grid/3-easy-1/{beside:x}?{token}").presses == beside.bit_count()


def hints_shown(page):
    return int(page.having("data-hints")[0]["data-hints"])


@pytest.mark.parametrize("path", GAMES)
@pytest.mark.parametrize("way_back", ["bare address", "token"])
def test_a_hint_stays_counted_on_the_first_page_however_back_reaches_it(guest, path, way_back):
    token = guest.open(path).action("hint").partition("?")[2]
    guest.push("hint")
    assert hints_shown(guest.open(path if way_back == "bare address" else f"{path}/0?{token}")) == 1
    assert hints_shown(guest.push("hint")) == 2
    guest.press(*answer(path))
    assert result(guest) == (1, len(answer(path)), 2, True)


def test_a_hint_on_a_replay_stays_counted_too(guest):
    guest.win(WALK_UP, detour=(1, 1))
    guest.open(WALK_UP)
    guest.push("hint")
    guest.win(WALK_UP)
    assert result(guest) == (2, 7, 0, True)


@pytest.mark.parametrize("way_back", ["bare address", "token"])
@pytest.mark.parametrize("ending", ["restart", "finish", "finish, hint and restart"])
def test_a_restart_or_a_finish_leaves_the_first_page_free_of_hints(guest, ending, way_back):
    token = guest.open(WALK_UP).action("hint").partition("?")[2]
    guest.push("hint")
    if "finish" in ending:
        guest.press(*WALK_UP_PAR)
    if "hint" in ending:
        guest.open(WALK_UP)
        guest.push("hint")
    if "restart" in ending:
        guest.push("restart")
    assert hints_shown(guest.open(WALK_UP if way_back == "bare address" else f"{WALK_UP}/0?{token}")) == 0
    guest.press(*WALK_UP_PAR)
    assert result(guest)[0] == 3


def test_a_finish_from_a_link_is_told_from_a_whole_one(guest, clock):
    guest.play(f"{WALK_UP}/55", 8)
    from_link = TowerResult.objects.get()
    assert (from_link.stars, from_link.best_finish_from_start, from_link.first_finished_from_start) == (2, None, None)

    clock.shift(3600)
    guest.open(WALK_UP)
    guest.push("hint")
    guest.press(1, 1, *WALK_UP_PAR)
    for _ in range(10):
        clock.shift(3600)
        guest.play(f"{WALK_UP}/55", 8)
    both = TowerResult.objects.get()
    assert (both.best_finish_from_start, both.first_finished_from_start.hour) == ((1, 7, 1), 13)
