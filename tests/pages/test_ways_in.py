"""The menu is short, and yet everything is near."""

import re
from urllib.parse import urlsplit

import pytest

from tests.factories import PackFactory
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, TODAY, WALK_UP

EVERYBODYS = {
    *("/today", DAILY, DAILY_ROW, DAILY_LOGIC, "/towers/archive", "/leaderboard", "/leagues", "/me"),
    *("/towers", "/logic", "/grid", "/lanterns", "/packs", "/workshop", "/albums", "/solver", "/how-it-works"),
}


def paths_in(markup):
    return {urlsplit(link).path for link in re.findall(r'<a\b[^>]*\bhref="(/[^"]*)"', markup)}


@pytest.fixture(params=["guest", "ada", "curator", "teacher"])
def anybody(request):
    if request.param != "teacher":
        return request.getfixturevalue(request.param)
    teacher = request.getfixturevalue("ada")
    teacher.submit("/leagues", name="Class 7")
    return teacher


@pytest.mark.parametrize("path", ["/", WALK_UP])
def test_the_bar_and_the_menu_together_lead_to_at_most_eight_places(anybody, path):
    navigation = re.search(r'<nav aria-label="Site">.*?</nav>', anybody.open(path).text, re.DOTALL)[0]
    places = paths_in(navigation)
    assert len(places) <= 8
    assert ("/account/logout" if hasattr(anybody, "user") else "/account/login") in places


def test_every_part_of_the_site_is_two_links_from_the_plainest_page(anybody):
    near = paths_in(anybody.open("/privacy").text)
    reached = near.union(*(paths_in(anybody.open(path).text) for path in near))
    own = {"/account", "/account/logout"} if hasattr(anybody, "user") else {"/account/login", "/account/signup"}
    assert (EVERYBODYS | own) - reached == set()


def test_players_packs_are_offered_only_while_one_is_featured(guest, without_starter_packs):
    def offered():
        return ["Puzzle packs" in guest.open(path) for path in ("/", "/towers")]

    assert offered() == [False, False]
    assert not [part for part in guest.open("/packs").having("class") if part["class"] == "empty"]
    pack = PackFactory(featured=True)
    assert offered() == [True, True]
    pack.hidden = True
    pack.save()
    assert offered() == [False, False]


def test_the_leaderboard_links_no_empty_table(guest, ada, clock):
    def tables():
        return {path for path in paths_in(guest.open("/leaderboard").text) if path.count("/") == 3}

    assert tables() == set()
    ada.win(DAILY)
    assert tables() == {f"/leaderboard/towers/{TODAY}"}
    clock.shift(86400)
    assert tables() == {f"/leaderboard/towers/{TODAY}"}


def test_the_rules_are_folded_away_on_today(guest):
    assert re.search(r'<details class="[^"]*">\s*<summary>How the race works', guest.open("/today").text)
