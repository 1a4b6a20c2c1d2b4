"""The home page, Today, a player's own pages, the leaderboards and what the site says about itself."""

from datetime import timedelta

import pytest

from tests.factories import EntryFactory, LogicResultFactory, TowerResultFactory, UserFactory
from tests.languages.pseudo import plain_words, ringed, speaking
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, TODAY, WALK_UP

RACE = f"/leaderboard/towers/{TODAY}"
LEADERBOARDS = ("/leaderboard", RACE, *(f"/leaderboard/{name}" for name in ("week", "month", "stars", "streaks")))


@pytest.fixture
def check(pseudo):
    def check(player, *paths):
        for path in paths:
            english = speaking("en", player).open(path).text
            assert plain_words(speaking(pseudo, player).open(path), but="Ada player") == set(), path
            assert ringed("e") not in english + speaking("en", player).open(path).text, path

    return check


@pytest.mark.parametrize(
    "path",
    ["/", "/today", "/me", "/privacy", "/terms", "/offline", "/player/nobody", "/previews/none.png", *LEADERBOARDS],
)
def test_a_newcomers_pages(check, guest, path):
    check(guest, path)


def test_how_it_works(check, guest):
    check(guest, *(f"/how-it-works?{query}" for query in ("", "step=2&pressed=3", "step=9")))


def test_a_regulars_pages(check, ada):
    for back, game in ((1, "towers"), (2, "towers"), (3, "towers"), (1, "logic")):
        day = TODAY - timedelta(back)
        EntryFactory(player=ada.user.player, game=game, day=day, seconds=10**back, helped=back == 2)
    TowerResultFactory(player=ada.user.player, puzzle="random-1", series="random")
    LogicResultFactory(player=ada.user.player)
    for path in (WALK_UP, "/lanterns/row-0-1", DAILY):
        ada.win(path)
    check(ada, "/", "/me", "/player/Ada", *LEADERBOARDS)


def test_a_day_from_its_start_to_its_last_hour(check, ada, clock):
    ada.play(DAILY)
    ada.win(DAILY_ROW)
    ada.win(DAILY_LOGIC)
    check(ada, "/today")
    clock.shift(timedelta(hours=12, minutes=30))
    check(ada, "/today", "/leaderboard/streaks")


def test_full_and_earlier_leaderboards(check, guest, clock):
    for user in UserFactory.create_batch(5):
        EntryFactory(player=user.player, helped=True, stars=1)
    EntryFactory.create_batch(15, helped=True, stars=1, seconds=200)
    guest.win(DAILY)
    check(guest, RACE)
    clock.shift(timedelta(days=40))
    check(guest, f"/leaderboard/week/{TODAY}", f"/leaderboard/month/{TODAY}")


def test_the_manifest_and_a_preview_follow_the_browser(pseudo, guest):
    english = guest.open("/previews/home.png").body
    assert speaking(pseudo, guest).open("/previews/home.png").body != english
    assert guest.client.get("/manifest.json").json()["description"].startswith(ringed("Light puzzles"))


@pytest.mark.parametrize(("site", "file"), [("Café Lumière", "cafe-lumiere"), ("灯", "data")])
def test_the_download_is_named_after_the_site(ada, settings, site, file):
    settings.SITE_NAME = site
    response = ada.client.get("/me.json?download=account")
    assert response["Content-Disposition"] == f'attachment; filename="{file}.json"'
