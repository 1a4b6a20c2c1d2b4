from urllib.robotparser import RobotFileParser

import pytest

from harness.site import ROOT
from towers.rules.formats import own_name
from towers.rules.plan import Plan

ENDLESS = ["/grid/5-normal-1", "/lanterns/row-2-0", f"/tower/{own_name(Plan(('..', '..')))}", "/tower/random-3"]


@pytest.fixture
def robots(guest):
    rules = RobotFileParser()
    rules.parse(guest.open("/robots.txt").text.splitlines())
    return rules


@pytest.mark.parametrize("path", [*ENDLESS, "/", "/tower/walk-up/3", "/tower/daily-2026-06-10", "/album/owl/2"])
def test_a_shared_link_has_a_preview_that_chat_apps_may_fetch(guest, robots, path):
    tags = {tag["property"]: tag["content"] for tag in guest.open(f"{path}?r=secret").having("property")}
    assert (tags["og:type"], tags["og:url"]) == ("website", f"http://testserver{path}")
    assert guest.open(tags["og:image"]).headers["content-type"] == "image/png"
    for crawler in ("Twitterbot/1.0", "facebookexternalhit/1.1", "Discordbot/2.0", "LinkedInBot/1.0"):
        assert robots.can_fetch(crawler, path)
        assert robots.can_fetch(crawler, tags["og:image"])
        assert not robots.can_fetch(crawler, "/leagues/join/abc")


def test_search_engines_are_still_kept_out_of_the_endless_puzzles(robots):
    assert [path for path in ENDLESS if robots.can_fetch("Googlebot", path)] == []


def test_safari_is_given_its_own_name_for_user_select():
    styles = "".join(sheet.read_text() for sheet in (ROOT / "static/css").iterdir())
    assert styles.count(" -webkit-user-select:") == styles.count(" user-select:") > 0
