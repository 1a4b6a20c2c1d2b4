"""What the server gives a service worker to keep."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.play.offline import release
from leagues.models import League, Membership
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, TODAY, WALK_UP, WALK_UP_PAR, writes
from towers.campaigns.catalog import catalog


def plan(player):
    return player.open("/offline.json").json()


def test_the_plan_names_the_next_ten_unlit_towers(guest):
    towers = [deal.path for deal in catalog().public[0].deals]
    guest.win(towers[0])
    guest.win(towers[2])
    assert plan(guest)["towers"] == [towers[1], *towers[3:12]]


def test_a_copy_earns_what_the_page_would_and_making_it_writes_nothing(ada):
    with CaptureQueriesContext(connection) as queries:
        copy = ada.open(f"{WALK_UP}/offline")
        assert copy.headers["offline-cache"] == plan(ada)["cache"]
    assert writes(queries) == []
    ada.play(f"{WALK_UP}/offline", *WALK_UP_PAR)
    assert [result["stars"] for result in ada.data()["results"]] == [3]


def test_a_copy_has_no_name_and_no_homework(ada, new_player):
    teacher = new_player("Tess")
    league = teacher.submit("/leagues", name="Owls").url
    table = teacher.submit(f"{league}/assignments", what="grid:3-easy", due=TODAY + timedelta(7)).url
    Membership.objects.create(league=League.objects.get(), user=ada.user)
    path = next(link["href"] for link in ada.open(table).having("href") if link["href"].startswith("/grid/3-"))
    assert league in ada.open(path).text
    copy = ada.open(f"{path}/offline")
    assert league not in copy.text
    assert "Ada" not in copy.text
    assert "no-store" not in copy.headers["cache-control"]


@pytest.mark.parametrize("path", [DAILY, DAILY_ROW, DAILY_LOGIC])
def test_a_daily_has_no_copy_until_this_player_has_started_it(guest, ada, path):
    ada.open(path)
    ada.push("start")
    guest.open(path)
    assert guest.open(f"{path}/offline").status == 404
    assert ada.open(f"{path}/offline").status == 200


def test_a_curators_playtest_of_a_daily_has_no_copy(curator):
    tomorrow = f"/tower/daily-{TODAY + timedelta(1)}"
    assert curator.open(tomorrow).status == 200
    assert curator.open(f"{tomorrow}/offline").status == 404


def test_towers_that_allow_no_script_are_not_kept(guest, settings):
    settings.INSTANT_TOWERS = False
    assert plan(guest)["towers"] == []
    assert guest.open(f"{WALK_UP}/offline").status == 404


@pytest.mark.parametrize(
    "path", ["/service-worker.js", "/offline.json", "/offline", f"{WALK_UP}/offline", "/tower/nowhere/offline"]
)
def test_a_workers_request_makes_no_guest_who_could_replace_the_one_on_the_page(db, client, path):
    response = client.get(path)
    assert not response.cookies
    assert "Offline-Cache" not in response


def test_each_player_has_a_cache_of_their_own(guest, ada):
    guest.open("/")
    assert plan(guest)["cache"] == plan(guest)["cache"] != plan(ada)["cache"]


def test_a_release_is_told_by_its_files_even_in_a_folder_with_a_dot(settings, tmp_path):
    settings.ASSETS_DIR = tmp_path
    file = tmp_path / "static" / ".well-known" / "security.txt"
    file.parent.mkdir(parents=True)
    file.write_text("one")
    before = release.__wrapped__()
    file.write_text("two")
    assert release.__wrapped__() != before
