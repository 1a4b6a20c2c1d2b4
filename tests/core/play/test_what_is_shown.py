"""What a page says of hints, stars and time, which has to be what a finish would be judged by."""

import pytest

from tests.playing import DAILY, DAILY_ROW, WALK_UP, WALK_UP_PAR, answer

GRID, ROW = "/grid/5-normal-1", "/lanterns/row-2-0"


@pytest.fixture(params=["guest", "ada"])
def player(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(("path", "button"), [(WALK_UP, "hint"), (GRID, "solution"), (ROW, "hint"), (DAILY, "hint")])
def test_help_stays_counted_after_back(player, path, button):
    first, *rest = answer(path)
    before = player.play(path, first)
    player.push(button)
    assert player.open(before.url).hints == 1
    assert "With help, 1 star" in player.page
    player.page = before  # as a browser keeps it in memory
    assert [player.press(cell).hints for cell in rest] == [1] * len(rest)
    assert [result["stars"] for result in player.results().values()] == [1]


def test_a_hint_on_another_device_is_counted_too(ada, new_player):
    phone = new_player()
    phone.client.force_login(ada.user)
    phone.open(ada.play(WALK_UP, 0).url)
    phone.push("hint")
    assert ada.press(2).hints == 1


def test_a_hint_costs_a_guest_one_read_and_no_second_cookie(guest, django_assert_num_queries):
    guest.play(WALK_UP, 0)
    before = guest.page
    guest.push("hint")
    guest.page = before
    with django_assert_num_queries(1):
        guest.press(2, 4, 6)
    assert list(guest.cookies) == ["guest"]


def test_the_browser_may_not_reuse_a_page_from_before_a_hint(guest):
    assert "Cookie" in guest.open(WALK_UP).headers["vary"]


def test_back_from_a_finish_keeps_the_stars(player):
    before = player.play(WALK_UP, *WALK_UP_PAR[:-1])
    player.press(8)
    assert 'aria-label="3 of 3 stars"' in player.open(before.url).text


def test_back_from_a_finish_keeps_the_best(player):
    before = player.play(GRID, *answer(GRID)[:-1])
    player.press(answer(GRID)[-1])
    assert f"Your best {len(answer(GRID))}" in player.open(before.url)


def test_back_from_a_daily_finish_says_that_the_entry_is_in(player):
    before = player.play(DAILY, *answer(DAILY)[:-1])
    player.press(answer(DAILY)[-1])
    assert "Your entry for this day is in" in player.open(before.url)
    assert not player.page.having("data-seconds")


@pytest.mark.parametrize("path", [DAILY, DAILY_ROW])
def test_the_race_shows_its_clock_through_a_restart(guest, clock, path):
    guest.play(path)
    clock.shift(65)
    guest.push("restart")
    (shown,) = guest.press(answer(path)[0]).having("data-seconds")
    assert 65 <= int(shown["data-seconds"]) < 75
    assert f"Time 1:{int(shown['data-seconds']) - 60:02}" in guest.page


def test_an_earlier_day_has_no_clock(guest):
    assert not guest.open("/tower/daily-2026-01-05").having("data-seconds")


@pytest.mark.parametrize("path", [WALK_UP, GRID, ROW, DAILY])
def test_what_a_hint_costs_is_said_beforehand(guest, path):
    assert "3 stars at par, 2 over par, 1 if you take a hint" in guest.open(path)


def test_a_game_from_a_link_says_what_it_can_earn(guest):
    assert "Picked up from a link: 2 stars, or 1 with a hint" in guest.open(f"{WALK_UP}/55")
    guest.push("hint")
    assert "Picked up from a link, with help: 1 star" in guest.open(f"{WALK_UP}/55")


def test_a_lantern_hint_says_whether_to_light_or_put_out(guest):
    numbers = [cell["data-number"] for cell in guest.open(ROW).having("data-number")]
    assert f"Hint: light {numbers[answer(ROW)[0]]}. Then pair its flame" in guest.push("hint")
    wrong = min(set(range(9)) - set(answer(ROW)))
    guest.press(*answer(ROW)[:-1], wrong)
    assert f"Hint: put out {numbers[wrong]}." in guest.push("hint")


def test_with_cookies_blocked_a_move_says_what_is_wrong(guest):
    guest.open(WALK_UP)
    guest.cookies.clear()
    assert "Cookies are needed to count your presses" in guest.press(0)


def test_your_own_finish_opened_from_a_bookmark_shows_the_stars_that_it_won(guest):
    page = guest.open(guest.win(WALK_UP).url, headers={"Sec-Fetch-Site": "none"})
    assert "That is par" in page
    assert "Your stars ★★★" in page
