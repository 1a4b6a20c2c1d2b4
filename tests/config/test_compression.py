import gzip
from datetime import timedelta

import pytest

from harness.players import FROM_HERE

GZIP = {**FROM_HERE, "Accept-Encoding": "gzip, deflate, br"}


@pytest.mark.parametrize("path", ["/logic", "/album/harbour/1.svg", "/album/harbour.html", "/me.json"])
def test_text_is_compressed_only_for_a_client_that_asks(ada, path):
    ada.play("/tower/first-light", 2)
    plain, packed = ada.open(path), ada.open(path, GZIP)
    assert (plain.status, plain.headers.get("content-encoding")) == (200, None)
    assert packed.headers["content-encoding"] == "gzip"
    assert len(gzip.decompress(packed.body)) == len(plain.body)
    assert "Accept-Encoding" in plain.headers["vary"]


def test_a_picture_is_not_compressed_again(guest):
    picture = guest.open("/album/harbour/1.png", GZIP)
    assert picture.body.startswith(b"\x89PNG")
    assert "Accept-Encoding" not in picture.headers.get("vary", "")


def test_the_home_page_is_under_25_kb_on_every_day_of_a_week(guest, ada, clock):
    for name in ("Owls", "Larks", "Wrens"):
        ada.submit("/leagues", name=name)
    for _ in range(7):
        for game in ("tower", "lanterns", "logic"):
            ada.play(f"/{game}/daily")
        for player in (guest, ada):
            home = player.open("/", GZIP)
            assert home.status == 200
            assert len(home.body) < 25_000
        clock.shift(timedelta(days=1))
