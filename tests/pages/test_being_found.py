"""What a search engine is told, and that its visit changes nothing."""

import re
from collections import Counter
from datetime import timedelta
from html import unescape
from io import BytesIO
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from albums.models import SavedAlbum
from tests.factories import CampaignTowerFactory, LeagueFactory, PackTowerFactory, SavedAlbumFactory
from tests.playing import TODAY, WALK_UP, writes
from towers.solver.presets import PRESETS

ROOT = "http://testserver"


def listed(player):
    sitemap = ElementTree.fromstring(player.open("/sitemap.xml").body)
    return [location.text for location in sitemap.iterfind(".//{*}loc")]


def canonical(page):
    return [link["href"] for link in page.having("rel", "link") if link["rel"] == "canonical"]


def is_indexed(page):
    rules = [tag["content"] for tag in page.having("name", "meta") if tag["name"] == "robots"]
    return "noindex" not in " ".join([*rules, page.headers.get("x-robots-tag", "")])


def preview(page):
    return {tag["property"]: tag["content"] for tag in page.having("property")}


def test_every_page_in_the_sitemap_answers_under_its_own_words_and_writes_nothing(new_player, guest):
    PackTowerFactory(pack__featured=True)
    SavedAlbum.objects.update(opened=TODAY - timedelta(5))
    robots = RobotFileParser()
    robots.parse(guest.open("/robots.txt").text.splitlines())
    assert robots.site_maps() == [f"{ROOT}/sitemap.xml"]
    words = Counter()
    with CaptureQueriesContext(connection) as queries:
        for url in listed(guest):
            page = new_player().send("GET", url, headers={})
            assert (page.status, canonical(page), is_indexed(page)) == (200, [url], True), url
            assert robots.can_fetch("Googlebot", url), url
            (title,) = re.findall("<title>([^<]*) · Lamplighter</title>", page.text)
            words.update([unescape(title), preview(page)["og:description"]])
    assert writes(queries) == []
    assert len(words) > 200
    assert [each for each, count in words.items() if count > 1 or not each] == []


def test_every_page_that_is_no_puzzle_has_a_picture_that_a_feed_can_show(guest):
    pages = [guest.open(url) for url in listed(guest) if "/tower/" not in url]
    for url in {preview(page)["og:image"] for page in pages}:
        picture = Image.open(BytesIO(guest.open(url).body))
        assert (picture.format, min(picture.size) >= 200) == ("PNG", True), url


def test_each_of_the_solvers_presets_is_listed_with_a_picture_of_its_own(guest):
    presets = [url for url in listed(guest) if "/solver" in url]
    assert len({guest.open(preview(guest.open(url))["og:image"]).body for url in presets}) == len(PRESETS)


def test_the_sitemap_gains_only_what_a_curator_has_published(guest):
    before = set(listed(guest))
    LeagueFactory()
    CampaignTowerFactory()  # in a draft
    for state in ({}, {"featured": True, "hidden": True}):
        SavedAlbumFactory(**state)
        PackTowerFactory(**{f"pack__{name}": value for name, value in state.items()})
    shown = [SavedAlbumFactory(featured=True), PackTowerFactory(pack__featured=True).pack]
    assert set(listed(guest)) - before == {ROOT + each.get_absolute_url() for each in shown}


def test_addresses_name_the_public_host_whichever_was_asked(guest, settings):
    settings.SITE_URL = "http://lights.example:8080"
    assert {url.split("/")[2] for url in listed(guest)} == {"lights.example:8080"}
    assert canonical(guest.open("/grid")) == ["http://lights.example:8080/grid"]


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("/solver/grid", "/solver"),
        ("/grid?utm_source=mail", "/grid"),
        ("/towers?page=1", "/towers"),
        (f"/towers/archive?year={TODAY.year}", "/towers/archive"),
        (f"/leaderboard/week/{TODAY}", "/leaderboard/week"),
        ("/album/owl/1", "/album/owl"),
        ("/album/owl?ovals=corner", "/album/owl"),
        (f"{WALK_UP}?r=token", WALK_UP),
        (f"{WALK_UP}/0", WALK_UP),
        (f"{WALK_UP}/1A", WALK_UP),
    ],
)
def test_a_page_has_one_address(guest, asked, meant):
    assert canonical(guest.open(asked)) == [ROOT + meant]


def test_a_later_page_of_a_list_is_a_page_of_its_own(guest, clock):
    SavedAlbumFactory.create_batch(24, featured=True)
    assert canonical(guest.open("/albums?utm_source=mail&page=2")) == [f"{ROOT}/albums?page=2"]
    clock.shift(timedelta(366))
    assert canonical(guest.open(f"/logic/archive?year={TODAY.year}")) == [f"{ROOT}/logic/archive?year={TODAY.year}"]


def test_positions_boards_and_private_pages_are_kept_out_of_indexes(ada):
    tower, album = PackTowerFactory(), SavedAlbumFactory()
    paths = [
        f"{WALK_UP}/1",
        f"{WALK_UP}/1/album",
        "/solver?board=010",
        "/solver/cubes?board=123",
        "/workshop?paint=0-0",
    ]
    paths += [tower.pack.get_absolute_url(), f"/pack/{tower.id}", album.get_absolute_url(), "/me", "/account", "/card"]
    paths += ["/leagues", LeagueFactory(owner=ada.user).get_absolute_url(), "/offline"]
    pages = [ada.open(path) for path in paths]
    assert [page.url for page in pages if page.status != 200 or is_indexed(page)] == []


@pytest.mark.parametrize("path", ["/grid", "/solver", "/how-it-works"])
def test_the_classic_game_goes_by_the_name_that_people_search_for(guest, path):
    assert "Lights Out" in preview(guest.open(path))["og:title"]
