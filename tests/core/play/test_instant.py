"""Which pages load the script, and what they tell it."""

import html
import json
import re

import pytest

from tests.playing import DAILY, WALK_UP


def has_script(page):
    allowed = "script-src 'self'" in page.headers["content-security-policy"]
    assert allowed == ("<script" in page.text)
    return allowed


def flip_switch(player):
    return player.post("/instant", **player.page.hidden_fields)


def test_towers_have_the_script_until_the_switch_which_keeps_the_run(guest):
    assert has_script(guest.play(WALK_UP, 1, 1, 0))
    page = flip_switch(guest)
    assert (has_script(page), page.presses) == (False, 3)
    assert not has_script(guest.open("/tower/random-1"))
    assert has_script(flip_switch(guest))


def test_the_switch_on_a_finish_tells_the_same_story(guest):
    guest.win(WALK_UP)
    assert "That is par" in flip_switch(guest)


def test_the_cover_has_the_switch_and_stays_covered(guest):
    guest.open(DAILY)
    assert flip_switch(guest).state == "covered"
    assert not has_script(guest.push("start"))


def test_the_operator_sets_the_default_and_the_player_has_the_last_word(guest, settings):
    settings.INSTANT_TOWERS = False
    assert all(has_script(guest.open(path)) for path in ("/grid/3-easy-1", "/lanterns/row-0-0", "/workshop"))
    assert not has_script(guest.open(WALK_UP))
    assert has_script(flip_switch(guest))


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org", "/\\example.org", "javascript:x", ""])
def test_the_switch_leads_nowhere_but_here(guest, target):
    guest.open("/")
    assert guest.send("POST", "/instant", {"on": "1", "next": target}).headers["location"] == "/"


def test_the_switch_says_when_it_could_not_be_remembered(guest):
    assert "Cookies are needed" in guest.post("/instant", on="1", next=WALK_UP)


@pytest.mark.parametrize("path", ["/tower/great-beacon", "/tower/random-3", "/grid/4-easy-1", "/lanterns/row-4-0"])
def test_the_page_says_truly_what_each_cell_flips(guest, path):
    start = guest.open(path)
    looks = json.loads(html.unescape(re.search(r"<template[^>]*>(.*)</template>", start.text, re.DOTALL)[1]))
    for cell, link in start.links.items():
        pairs = zip(start.having("data-cell"), guest.open(link).having("data-cell"), strict=True)
        changed = {int(new["data-cell"]): new for old, new in pairs if old["data-on"] != new["data-on"]}
        assert list(changed) == looks[cell]["flips"]
        assert all(new["aria-label"] == looks[n]["labels"][int(new["data-on"])] for n, new in changed.items())


@pytest.mark.parametrize("path", [WALK_UP, f"{WALK_UP}/1/album", f"{WALK_UP}/1/album/edit", DAILY])
def test_the_strict_policy_holds_for_an_account_on_plain_http(ada, settings, path):
    settings.INSTANT_TOWERS = False
    assert has_script(ada.open("/me"))
    assert not has_script(ada.open(path))
