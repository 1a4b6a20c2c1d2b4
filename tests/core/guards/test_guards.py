import logging

import pytest

from core.guards.logs import RedactingFormatter
from core.guards.origin import client_network
from tests.playing import WALK_UP


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "network"),
    [
        (0, "192.0.2.1", "198.51.100.9", "192.0.2.1"),
        (1, "127.0.0.1", "203.0.113.5, 198.51.100.9", "198.51.100.9"),
        (2, "127.0.0.1", "203.0.113.5, 198.51.100.9, 192.0.2.7", "198.51.100.9"),
        (2, "127.0.0.1", "198.51.100.9", "127.0.0.1"),
        (1, "127.0.0.1", "rubbish", "127.0.0.1"),
        (1, "127.0.0.1", "198.51.100.9:4711", "198.51.100.9"),
        (1, "127.0.0.1", "[2001:db8:1:2:3:4:5:6]:4711", "2001:db8:1:2::/64"),
        (0, "2001:db8:1:2::9", "", "2001:db8:1:2::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_the_client_is_the_nth_address_from_the_right(rf, settings, proxies, peer, forwarded, network):
    settings.TRUSTED_PROXIES = proxies
    assert client_network(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == network


@pytest.mark.parametrize(("size", "status"), [(512 * 1024, 403), (512 * 1024 + 1, 413)])
def test_a_body_over_512_kb_is_refused(client, size, status):
    assert client.generic("POST", "/albums/new", b"x" * size).status_code == status


@pytest.mark.parametrize(
    ("path", "target"), [("/towers/", "/towers"), ("/grid/?a=1", "/grid?a=1"), ("/admin", "/admin/")]
)
@pytest.mark.parametrize("debug", [False, True])
def test_a_trailing_slash_redirects(guest, settings, debug, path, target):
    settings.DEBUG = debug
    assert guest.send("GET", path).headers["location"] == target


def test_the_slash_redirect_cannot_leave_the_site(client):
    assert not client.get("/", PATH_INFO="//example.org/")["Location"].startswith("//")


@pytest.mark.parametrize("path", ["/tower/daily", "/tower/random", "/lanterns/daily", "/grid/new"])
def test_the_daily_and_random_redirects_are_uncached(guest, path):
    page = guest.send("GET", path)
    assert (page.status, "no-store" in page.headers["cache-control"]) == (302, True)


def test_positions_are_kept_from_crawlers(guest):
    assert 'content="noindex"' in guest.open(f"{WALK_UP}/1").text
    assert "noindex" not in guest.open(WALK_UP).text
    assert "Disallow: /tower/*/\n" in guest.open("/robots.txt").text


@pytest.mark.parametrize(
    "path", ["/account/reset/MQ/SECRET", "/leagues/join/SECRET", "/album/SECRET", "/tower/a/1?r=SECRET"]
)
def test_logs_hold_no_secret_address(path):
    assert "SECRET" not in RedactingFormatter().format(logging.makeLogRecord({"msg": f"GET {path} 500"}))


def test_a_nul_is_refused_at_the_edge(guest):
    pages = [guest.open("/player/a%00"), guest.open("/albums?page=%00"), guest.post("/workshop", text="\0")]
    assert [(page.status, "NUL" in page) for page in pages] == [(400, True)] * 3


@pytest.mark.parametrize(("proxies", "said", "status"), [(1, "https", 200), (1, "http", 301), (0, "http", 200)])
def test_only_a_trusted_proxy_can_say_that_a_request_was_not_secure(guest, settings, proxies, said, status):
    settings.HTTPS, settings.SECURE_SSL_REDIRECT, settings.TRUSTED_PROXIES = True, True, proxies
    assert guest.send("GET", "/robots.txt", None, {"X-Forwarded-Proto": said}).status == status
