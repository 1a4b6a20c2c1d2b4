"""Which requests may write a result."""

import pytest

from core.accounts.models import Player
from core.guards.models import RateCounter
from harness.players import FROM_HERE
from tests.playing import DAILY, WALK_UP, writes

HERE = "http://testserver"


@pytest.fixture
def last_link(guest):
    return guest.play(WALK_UP, 0, 2, 4, 6).links[8]


def test_browsing_writes_nothing_and_sets_one_good_cookie(guest, django_assert_max_num_queries):
    with django_assert_max_num_queries(200) as queries:
        for path in ("/", "/towers", WALK_UP, DAILY, "/grid", "/lanterns", "/me", "/albums/new", "/leaderboard"):
            guest.open(path)
    cookie = guest.cookies["guest"]
    assert not writes(queries)
    assert list(guest.cookies) == ["guest"]
    assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (True, "Lax", 400 * 86400)


def test_a_finish_renews_the_cookie(guest, last_link):
    value = guest.cookies["guest"].value
    renewed = guest.client.get(last_link, headers=FROM_HERE).cookies["guest"]
    assert (renewed.value.partition(".")[0], renewed["max-age"]) == (value, 400 * 86400)


def test_a_crawler_without_cookies_writes_nothing(guest):
    guest.open(WALK_UP)
    for cell in (0, 2, 4, 6, 8):
        guest.cookies.clear()
        guest.press(cell)
    assert "Cookies are needed" in guest.page
    assert not Player.objects.exists()


def test_a_shared_finished_address_writes_nothing(last_link, new_player):
    friend = new_player()
    friend.open("/")
    assert [friend.open(url).state for url in (last_link, f"{WALK_UP}/155")] == ["won", "won"]
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("GET", {"Sec-Fetch-Site": "cross-site", "Referer": HERE + "/"}, 200),
        ("GET", {"Sec-Fetch-Site": "same-site"}, 200),
        ("GET", {"Sec-Fetch-Site": "none"}, 200),
        ("GET", {"Referer": HERE + ".example.org/"}, 200),
        ("GET", {}, 200),
        ("HEAD", FROM_HERE, 200),
        ("GET", {**FROM_HERE, "Sec-Purpose": "prefetch;prerender"}, 409),
        ("GET", {**FROM_HERE, "Purpose": "prefetch"}, 409),
    ],
)
def test_only_a_click_from_this_site_writes_a_finish(guest, last_link, method, headers, status):
    assert guest.send(method, last_link, None, headers).status == status
    assert not Player.objects.exists()
    guest.open(last_link, {"Referer": HERE + WALK_UP})
    assert guest.results()["walk-up"]["stars"] == 3


@pytest.mark.parametrize(
    "path", [f"{WALK_UP}/0/hint", f"{WALK_UP}/0/restart", "/grid/3-easy-1/0/solution", f"{DAILY}/start"]
)
def test_buttons_are_posts_from_this_site_by_a_known_player(guest, path):
    assert "Cookies are needed" in guest.send("POST", path, {})
    assert not guest.cookies
    guest.open("/")
    assert guest.send("GET", path).status == 405
    for headers in (
        {},
        {"Origin": "null"},
        {"Origin": "http://example.org"},
        {"Sec-Fetch-Site": "cross-site", "Origin": HERE},
    ):
        assert guest.send("POST", path, {}, headers).status == 403
    assert not Player.objects.exists()
    assert guest.send("POST", path, {}, {"Origin": HERE}).status == 302
    assert list(guest.cookies) == ["guest"]


def test_over_the_limit_a_player_still_plays_and_is_told(guest, new_player, settings, clock):
    settings.NEW_RESULTS_PER_HOUR = 1
    guest.win(WALK_UP, detour=(1, 1))
    clock.shift(1200)
    refused = guest.win("/tower/random-1")
    assert (refused.status, refused.state) == (200, "won")
    assert "was not saved" in refused
    assert "Try again in 40 minutes" in refused
    for path in ("/tower/grand/0/hint", f"{DAILY}/start"):
        page = guest.post(path)
        assert (page.status, round(int(page.headers["retry-after"]), -1)) == (429, 2400)
    guest.win(WALK_UP)
    assert {name: result["stars"] for name, result in guest.results().items()} == {"walk-up": 3}
    assert "was not saved" not in new_player(address="192.0.2.9").win(WALK_UP)
    clock.shift(2400)
    assert "was not saved" not in guest.open(refused.url)


def test_neither_address_nor_cookie_is_stored(new_player):
    player = new_player(address="192.0.2.77")
    player.win(WALK_UP)
    stored = repr([*RateCounter.objects.values(), *Player.objects.values()])
    assert RateCounter.objects.count() == 1
    assert "192.0.2" not in stored
    assert player.cookies["guest"].value[:32] not in stored


def test_a_reload_that_does_not_say_where_it_came_from_shows_the_stored_finish(guest, django_assert_max_num_queries):
    finish = guest.win(WALK_UP).url
    with django_assert_max_num_queries(5) as queries:
        assert "That is par" in guest.open(finish, {"Sec-Fetch-Site": "none"})
    assert not writes(queries)
