from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from core.daily.models import Standing
from tests.factories import SMALL_TOWER_PAR, PackTowerFactory
from tests.playing import TODAY
from towers.campaigns import catalog
from towers.packs.models import PackTower
from towers.rules.formats import write_plan
from towers.rules.generators import grow_daily

pytestmark = pytest.mark.usefixtures("without_starter_packs")


def queries(player, url):
    with CaptureQueriesContext(connection) as captured:
        assert player.open(url).status == 200
    return [query["sql"] for query in captured]


def test_a_guest_with_the_link_plays_it_through_with_hints_stars_and_next(guest, url):
    assert f'href="{url}-1">Play<' in guest.open(url).text
    assert f'href="{url}-2">Play on' in guest.play(f"{url}-1", *SMALL_TOWER_PAR).text
    guest.play(f"{url}-2", 0, 0, *SMALL_TOWER_PAR)
    guest.open(f"{url}-3")
    assert guest.push("hint").marked("data-hint")
    assert f'href="{url}">More' in guest.press(*SMALL_TOWER_PAR).text
    assert [(each["game"], each["stars"]) for each in guest.results().values()] == [("packs", n) for n in (3, 2, 1)]
    assert "6 of 9 stars" in guest.open(url)
    assert "You have lit the whole pack." in guest.page
    assert list(guest.cookies) == ["guest"]


def test_its_stars_follow_a_guest_who_signs_up_and_stay_off_the_boards(guest, url):
    guest.play(f"{url}-1", *SMALL_TOWER_PAR)
    guest.sign_up("Bob")
    guest.play(f"{url}-2", *SMALL_TOWER_PAR)
    assert len(guest.results()) == 2
    assert not Standing.objects.exists()


def test_it_is_listed_only_for_its_author_and_those_who_have_played_it(ada, guest, url):
    assert "Docks" in ada.open("/packs")
    assert [path for path in ("/packs", "/towers", "/", "/player/Ada") if "Docks" in guest.open(path)] == []
    assert guest.open(url).headers["x-robots-tag"] == "noindex"
    guest.play(f"{url}-1", *SMALL_TOWER_PAR)
    assert "Docks" in guest.open("/packs")


def test_its_link_unfurls_with_a_picture_of_its_towers(guest, pack, url):
    def picture():
        tags = {tag["property"]: tag["content"] for tag in guest.open(url).having("property")}
        assert tags["og:title"] == "Docks"
        return guest.open(tags["og:image"]).body

    first = picture()
    assert Image.open(BytesIO(first)).size == (960, 440)
    PackTowerFactory(pack=pack, look="lighthouse")
    assert picture() != first


def test_an_author_who_keeps_off_the_boards_is_not_named(ada, guest, url):
    assert "A pack by Ada" in guest.open(url)
    ada.submit("/account", private="on")
    assert "Ada" not in guest.open(url)


def test_the_author_sees_figures_that_leave_them_out_and_name_nobody(new_player, ada, url):
    tower = f"{url}-1"
    ada.play(tower, *SMALL_TOWER_PAR)
    new_player("Bob").play(tower, *SMALL_TOWER_PAR)
    new_player().play(tower, 0, 0, *SMALL_TOWER_PAR)
    new_player().play(tower, 1, 1, *SMALL_TOWER_PAR)
    stuck = new_player("Cyril")
    stuck.open(tower)
    stuck.push("hint")
    page = ada.open(url)
    assert "3 finishers · 33% at par · 1 of 4 took a hint" in page
    assert ("Bob" in page, "Cyril" in page, "finishers" in stuck.open(url)) == (False, False, False)


def test_a_tower_that_turns_out_to_be_todays_daily_waits_until_tomorrow(guest, pack):
    tower = PackTowerFactory(pack=pack, plan=write_plan(grow_daily(TODAY).plan))
    assert guest.open(tower.get_absolute_url()).status == 403


def test_the_next_move_sees_a_change_to_the_tower_or_its_pack(guest, pack, url):
    guest.open(f"{url}-1")
    PackTower.objects.update(name="Renamed")
    assert "Renamed" in guest.press(0)
    pack.hide()
    assert guest.press(1).status == 404


def test_the_catalog_never_reads_a_pack_and_the_towers_page_only_asks_whether_one_is_featured(guest, pack):
    guest.open("/")
    catalog.invalidate()
    read = queries(guest, "/towers")
    assert any("towers_campaign" in query for query in read)
    assert [query.split()[:2] for query in read if "packs_" in query] == [["SELECT", "1"]]


def test_the_pages_query_counts_are_flat(ada, pack, url):
    few = [len(queries(ada, path)) for path in (url, "/packs")]
    PackTowerFactory.create_batch(3, pack=pack)
    PackTowerFactory.create_batch(3, pack__author=ada.user)
    assert [len(queries(ada, path)) for path in (url, "/packs")] == few


def test_at_par_counts_those_who_reached_par_with_a_hint_and_nobody_who_came_by_a_link(new_player, ada, url):
    helped = new_player()
    helped.open(f"{url}-1")
    helped.push("hint")
    helped.press(*SMALL_TOWER_PAR)
    assert "1 finisher · 100% at par" in ada.open(url)
    new_player().play(f"{url}-1/7", 3)
    assert "2 finishers · 50% at par" in ada.open(url)
    linked = new_player()
    linked.open(f"{url}-1/7")
    linked.push("hint")
    linked.press(3)
    assert "3 finishers · 33% at par" in ada.open(url)
