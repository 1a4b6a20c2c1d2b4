import re
from datetime import timedelta
from html import unescape
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from core.accounts.models import User, set_visibility
from core.daily.game import daily_games
from core.daily.models import Entry
from core.play.models import LATEST_FINISHES
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, TODAY, answer, writes

every_game = pytest.mark.parametrize("path", [DAILY, DAILY_ROW, DAILY_LOGIC])
PAR = len(answer(DAILY))
EARLIER = f"/tower/daily-{TODAY - timedelta(3)}"


def message(page):
    return unescape(page.text.split("readonly>")[1].split("<")[0])


def link_in(page):
    return message(page).rpartition("http://testserver")[2]


def preview(page):
    return {tag["property"]: tag["content"] for tag in page.having("property")}


@pytest.fixture
def finish(clock):
    def play(player, seconds=41, extra=0, helped=False, path=DAILY, link=""):
        player.play(link or path)
        if helped:
            player.push("hint")
        clock.shift(seconds)
        cells = answer(path)
        return player.press(*[cells[0]] * extra, *cells)

    return play


@pytest.fixture
def link(ada, finish):
    return link_in(finish(ada, extra=2))


def test_the_message_has_the_result_and_a_link_that_no_messenger_would_cut(guest, finish):
    *lines, last = message(finish(guest, 75)).split("\n")
    assert lines == ["Lamplighter: Daily tower, 10 June 2026", f"★★★ {PAR} presses in 1:15", "Streak: 1 day"]
    assert re.fullmatch(rf"Can you beat it\? http://testserver{DAILY}/beat/[a-z0-9-]{{,28}}[a-z0-9]", last)


def test_a_token_tells_the_games_apart():
    assert len({game.slug[:2] for game in daily_games()}) == len(daily_games())


@every_game
def test_a_friend_reads_the_challenge_on_the_cover_and_in_its_preview(ada, guest, finish, path):
    link, dare = link_in(finish(ada, path=path)), f"Beat {len(answer(path))} presses in 0:41"
    with CaptureQueriesContext(connection) as queries:
        page = guest.open(link)
    assert (page.state, page.having("data-cell"), writes(queries)) == ("covered", [], [])
    assert f"Ada challenges you {dare}" in page
    tags = preview(page)
    assert (tags["og:title"], tags["og:url"]) == (dare, f"http://testserver{link}")
    assert "Ada challenges you" in tags["og:description"]
    assert Image.open(BytesIO(guest.open(tags["og:image"]).body)).size == (1200, 630)


@pytest.mark.parametrize(
    ("run", "verdict", "reason"),
    [
        ({"extra": 0, "seconds": 90}, "You beat Ada!", "Fewer presses wins"),
        ({"extra": 4, "seconds": 5}, "You lost to Ada.", "Fewer presses wins"),
        ({"extra": 2, "seconds": 40}, "You beat Ada!", "the clock decides"),
        ({"extra": 2, "seconds": 42}, "You lost to Ada.", "the clock decides"),
        ({"extra": 2, "seconds": 41}, "You tied with Ada.", "to the second"),
        ({"extra": 0, "seconds": 5, "helped": True}, "You lost to Ada.", "without help beats"),
    ],
)
def test_the_verdict_goes_by_help_then_presses_then_time(guest, link, finish, run, verdict, reason):
    page = finish(guest, link=link, **run)
    assert verdict in page
    assert reason in page
    assert verdict in guest.open(DAILY)


def test_the_senders_help_is_stated(ada, guest, finish):
    page = guest.open(link_in(finish(ada, helped=True)))
    assert "Done with help" in page
    assert preview(page)["og:title"].endswith("0:41, with help")


def test_a_challenge_lasts_through_restart_reload_and_sign_up_but_not_sign_out(guest, link):
    target = f"To beat: {PAR + 2} presses in 0:41."
    assert target in guest.play(link, 0)
    assert target in guest.push("restart")
    guest.sign_up("Bea")
    assert target in guest.open(DAILY)
    assert "You beat Ada!" in guest.win(DAILY)
    guest.submit("/account/logout")
    assert "Beat" not in guest.open(DAILY)


def test_a_guests_move_in_a_challenge_makes_no_query(guest, link, django_assert_num_queries):
    guest.play(link)
    with django_assert_num_queries(0):
        assert "To beat" in guest.press(0)


def test_somebody_who_has_started_or_finished_sees_where_they_stand_at_once(guest, link):
    guest.play(DAILY)
    assert (guest.open(link).state, "To beat" in guest.page) == ("playing", True)
    guest.win(DAILY)
    assert "You beat Ada!" in guest.open(link)


def test_ones_own_link_is_no_challenge_and_leaves_a_friends_in_place(ada, guest, link, finish):
    answered = link_in(finish(guest, link=link))
    assert "Your friend won." in ada.open(answered)
    assert "This is your own link" in ada.open(link)
    assert "tied" not in ada.page
    assert "Your friend won." in ada.open(DAILY)


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda user: set_visibility(user.player.id, private=True),
        lambda user: set_visibility(user.player.id, hidden=True),
        lambda user: User.objects.update(username="Bea"),
        lambda user: user.delete(),
    ],
)
def test_a_name_that_is_no_longer_public_leaves_old_links(ada, guest, link, withdraw):
    picture = guest.open(f"{link}/preview.png").body
    withdraw(ada.user)
    assert "Ada" not in guest.open(link).text
    assert f"Beat {PAR + 2} presses" in guest.page
    assert guest.open(f"{link}/preview.png").body != picture


def test_a_link_sent_without_a_name_never_gains_one(guest, new_player, finish):
    link = link_in(finish(guest))
    guest.sign_up("Bea")
    assert "A friend challenges you" in new_player().open(link)


def test_a_name_that_the_font_lacks_is_left_out_of_the_picture(ada, guest, link):
    User.objects.update(username="明美")
    picture = guest.open(f"{link}/preview.png").body
    set_visibility(ada.user.player.id, private=True)
    assert guest.open(f"{link}/preview.png").body == picture


def test_a_forged_cut_or_foreign_token_gives_the_ordinary_puzzle(guest, link):
    token = link.rpartition("/")[2]
    forged = token.replace("r41-", "r11-")
    for bad in (f"{DAILY}/beat/{forged}", link[:-1], f"{DAILY_ROW}/beat/{token}", f"{EARLIER}/beat/{token}"):
        page = guest.open(bad)
        assert (page.status, "could not be read" in page, "Ada" in page) == (200, True, False)
        assert guest.open(f"{bad}/preview.png").url == f"{bad.partition('/beat')[0]}/preview.png"
    assert guest.open(f"/tower/walk-up/beat/{token}").status == 404


def test_punctuation_after_a_link_does_no_harm(guest, link):
    for ending in (".", ")!", "%E2%80%9D", "?fbclid=x"):
        assert "Ada challenges you" in guest.open(link + ending)


def test_after_its_day_a_link_is_practice_and_points_to_todays(guest, link, finish, clock):
    clock.shift(86400)
    assert "That day’s race is over" in guest.open(link)
    assert "/tower/daily" in [each["href"] for each in guest.page.having("href")]
    page = finish(guest, 30, extra=2, link=link)
    assert "You beat Ada!" in page
    assert "A practice time is no race time" in page
    assert guest.data()["daily"] == []


def test_an_earlier_day_is_shared_as_practice_and_again_when_reopened(ada, guest, finish):
    text = message(finish(ada, path=EARLIER))
    assert ("0:41, in practice" in text, "Streak" in text) == (True, False)
    assert message(ada.open(EARLIER)) == text
    assert "Done in practice" in guest.open(link_in(ada.page))


@pytest.mark.parametrize(("path", "stars"), [(DAILY, "★☆☆"), (EARLIER, "★★★")])
def test_after_help_and_a_restart_the_message_has_the_stars_that_were_given(guest, path, stars):
    guest.play(path)
    guest.push("hint")
    guest.push("restart")
    line = message(guest.press(*answer(path))).split("\n")[1]
    assert (line[:3], line.endswith("with help")) == (stars, True)


def test_the_fastest_practice_outlasts_any_number_of_slower_ones(guest, clock):
    guest.open(EARLIER)
    for seconds in (60, 10, *[30] * LATEST_FINISHES):
        guest.push("restart")
        clock.shift(seconds)
        guest.press(*answer(EARLIER))
    assert "in 0:10, in practice" in message(guest.page)


def test_a_voided_entry_or_a_game_picked_up_from_a_link_is_not_shared(ada, guest, link):
    first, *rest = answer(EARLIER)
    assert not guest.play(f"{EARLIER}/{1 << first:x}", *rest).having("data-shares")
    Entry.objects.update(voided=True)
    assert not ada.open(DAILY).having("data-shares")


def test_one_link_carries_a_whole_day(ada, guest, finish):
    paths = (DAILY, DAILY_ROW, DAILY_LOGIC)
    for seconds, path in enumerate(paths, 11):
        finish(ada, seconds, path=path)
    assert message(ada.open("/today")).count("http") == 1
    guest.open(link_in(ada.page))
    for seconds, path in enumerate(paths, 11):
        assert f"Ada challenges you Beat {len(answer(path))} presses in 0:{seconds}" in guest.open(path)


@every_game
def test_the_cover_states_the_rule_and_the_scoring_above_start(guest, path):
    above = guest.open(path).text.partition("/start")[0]
    assert ("product is a square" if path == DAILY_ROW else "Pressing a window flips it and") in above
    assert "Fewest presses wins" in above
