"""A game that somebody added to release 8a8dba4 goes on working, with all that "Adding a game" promises."""

from datetime import timedelta

import pytest

from tests.releases.sites import RECORDED, site_at

SETTINGS = "tests.releases.tiny_game.settings"
PUZZLE, DAILY = "/candles/first", f"/wicks/daily-{RECORDED.date()}"


@pytest.fixture(scope="module")
def site(tmp_path_factory, live):
    site = site_at(RECORDED, tmp_path_factory.mktemp("tiny"), DJANGO_SETTINGS_MODULE=SETTINGS)
    site.copy_static_from(live)
    with site.start(workers=1):
        yield site


def test_every_block_of_the_page_shows(site):
    player = site.player()
    page = player.play(PUZZLE, 0)
    assert all(words in page for words in ("1 used", "in 2 moves", "Show the candles", "Mind the curtains"))
    assert "tiny-icon" in page.text
    stay = next(link["href"] for link in page.having("href", "a") if link["href"].startswith(f"{PUZZLE}/1?r="))
    assert player.open(stay).presses == 1
    assert "Warm after 2" in player.press(2)


def test_a_run_earns_stars_that_signing_up_keeps(site):
    player = site.player()
    assert player.play(PUZZLE, 1, 1, 0, 2).state == "won"
    player.sign_up("Ada")
    result = player.results()["first"]
    assert (result["game"], result["stars"], result["presses"]) == ("candles", 2, 4)


def test_hint_solution_and_restart_work(site):
    player = site.player()
    player.play(PUZZLE, 1)
    assert player.push("hint").marked("data-hint") == [1]
    assert player.push("solution").marked("data-solution") == [0, 1, 2]
    assert player.push("restart").presses == 0
    assert player.results()["first"]["helped"]


def test_a_game_becomes_an_album_and_a_preview(site):
    player = site.player()
    album = next(link["href"] for link in player.play(PUZZLE, 0).having("href", "a") if "/album" in link["href"][1:])
    links = [link["href"] for link in player.open(album).having("href", "a") if link["href"].startswith(album)]
    assert {player.open(link).status for link in links} == {200}
    assert "# Press candle 1" in player.open(f"{PUZZLE}/1/album.txt").text
    assert player.open(f"{PUZZLE}/preview.png").body.startswith(b"\x89PNG")


def test_a_daily_is_covered_raced_and_ranked(site):
    player = site.player()
    player.sign_up("Bea")
    assert (player.open("/wicks/daily").url, player.page.state) == (DAILY, "covered")
    assert player.play(DAILY, 0, 2).state == "won"
    entries = player.open(f"/leaderboard/wicks/{RECORDED.date()}.json").json()["entries"]
    assert [(entry["name"], entry["presses"]) for entry in entries] == [("Bea", 2)]
    assert 'href="/wicks/daily"' in site.player().open("/leaderboard").text


def test_a_guests_results_are_pruned(site):
    guest = site.player()
    guest.play(PUZZLE, 0, 2)
    site_at(RECORDED + timedelta(days=401), site.folder, DJANGO_SETTINGS_MODULE=SETTINGS).run("prune")
    assert guest.results() == {}
