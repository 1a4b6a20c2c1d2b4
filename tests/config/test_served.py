"""What only the real server can show."""

import re
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

FORM = "application/x-www-form-urlencoded"


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("multipart/form-data", b"x"),
        ("multipart/form-data; boundary=b", b"--b\r\nContent-Disposition: form-data; name=\xff\r\n\r\n\0"),
        (
            "multipart/form-data; boundary=b",
            b"--b\r\nContent-Disposition: form-data; name*=nope''%41\r\n\r\nx\r\n--b--",
        ),
        (f"{FORM}; charset=utf-16", b"commands=%ff"),
        (f"{FORM}; charset=rot13", b"\xff=\xfe"),
        (f"{FORM}; charset*=nope''%41", b"a=b"),
        (FORM, b"a&" * 5000),
        (FORM, iter([b"text=..."])),
        ("application/json", b"{"),
    ],
    ids=range(9),
)
def test_no_malformed_body_gives_a_500(live, kind, body):
    for path in ("/albums/new?a=b", "/workshop", "/account/login"):
        link = HTTPConnection("127.0.0.1", live.port)
        link.request("POST", path, body, {"Content-Type": kind, "Sec-Fetch-Site": "same-origin"})
        status = link.getresponse().status
        link.close()
        assert status < 500


def test_static_files_are_hashed_compressed_and_immutable(live):
    player = live.player()
    sheet = re.search(r"/static/css/site\.[0-9a-f]{12}\.css", player.open("/").text)[0]
    headers = player.open(sheet, {"Accept-Encoding": "gzip"}).headers
    assert (headers["content-encoding"], "immutable" in headers["cache-control"]) == ("gzip", True)


def test_an_unknown_host_is_turned_away_with_the_reason(live):
    page = live.player().open("/", {"Host": "example.org"})
    assert (page.status, "SITE_URL" in page) == (400, True)


def test_passwords_are_hashed_with_argon2(live):
    live.player().sign_up("Hashed")
    assert live.ask("print(User.objects.named('hashed').get().password)").startswith("argon2$argon2id$")


def test_a_body_that_is_a_little_too_large_is_read_so_that_its_sender_gets_the_reason(live):
    link = HTTPConnection("127.0.0.1", live.port)
    with closing(link):
        link.connect()
        link.sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)  # so that the body cannot wait in a buffer
        link.request("POST", "/albums/new", b"x" * 1_000_000, {"Connection": "close"})
        assert b"at most 512 KB" in link.getresponse().read()
