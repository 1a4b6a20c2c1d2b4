import re
from datetime import timedelta

import pytest

from tests.factories import LeagueFactory
from tests.playing import DAILY_LOGIC, TODAY, answer, batch
from towers.rules.formats import write_plan
from towers.rules.generators import KINDS, grow_daily_logic, grow_logic

TOWER = "/logic/plus-2-1"


def test_hints_alone_finish_a_tower_and_each_is_counted(guest):
    guest.open(TOWER)
    asked, left = 0, set()
    while guest.page.state != "won":
        page, asked = guest.push("hint"), asked + 1
        left.update(page.marked("data-hint-leave"))
        assert len(page.marked("data-hint") + page.marked("data-hint-leave")) == 1
        assert len(page.marked("data-because")) in (1, 2)
        assert (page.hints, set(page.marked("data-marked"))) == (asked, left)
        guest.press(*page.marked("data-hint"))
    result = guest.results()["plus-2-1"]
    assert left
    assert (result["game"], result["stars"], result["presses"]) == ("logic", 1, len(answer(TOWER)))


def test_a_hint_points_out_a_wrong_press_and_then_a_wrong_mark(guest):
    needed, page = answer(TOWER)[-1], guest.open(TOWER)
    wrong = next(cell for cell in page.links if cell not in answer(TOWER))
    guest.open(batch(page, f"x{needed}", wrong, position=1 << wrong))
    assert guest.push("hint").marked("data-hint") == [wrong]
    assert guest.push("hint").hints == 1
    guest.press(wrong)
    assert guest.push("hint").marked("data-hint") == [needed]
    assert "the answer needs it" in guest.page


def test_a_mark_ends_a_hint_so_that_no_other_can_be_read_for_free(guest):
    guest.open(TOWER)
    page = guest.open(batch(guest.push("hint"), f"x{answer(TOWER)[-1]}", position=0))
    assert page.having("data-because") + page.having("data-hint") + page.having("data-hint-leave") == []


def test_a_window_is_settled_once_every_switch_that_reaches_it_is_decided(guest):
    plan, page = grow_logic(KINDS["plus-2"], "plus-2-1").plan, guest.open(TOWER)
    *others, last = [switch for switch in page.links if plan.reach[switch] & 1]
    page = guest.open(batch(page, *(f"x{switch}" for switch in others), position=0))
    assert 0 not in page.marked("data-settled")
    assert 0 in guest.press(last).marked("data-settled")


@pytest.mark.parametrize("name", ["rook-1-1", "plus-4-1", "plus-2", "plus", "plus-2-x", "plus-2-" + "9" * 19])
def test_a_name_that_is_no_tower_says_why(guest, name):
    page = guest.open(f"/logic/{name}")
    assert page.status == 404
    assert "plus-2-123" in page or "1 to 18 digits" in page


def test_the_practice_page_counts_times_and_leads_on(guest, clock):
    for seed, seconds in ((1, 75), (2, 30), (4, 61), (5, 9)):
        guest.open(f"/logic/ring-1-{seed}")
        clock.shift(seconds)
        guest.press(*answer(guest.page.url))
    guest.open("/logic/ring-1-3")
    guest.push("hint")
    page = guest.open("/logic")
    links = [link["href"] for link in page.having("href") if re.match(r"/logic/\w+-", link["href"])]
    assert "All eight around, Grade 1 4 solved 0:09 1:01 0:30 All eight around" in page
    assert links[0] == "/logic/ring-1-3"
    assert sorted(links[1:]) == sorted(f"/logic/{kind}-{3 if kind == 'ring-1' else 1}" for kind in KINDS)
    assert "Logic towers 4 lit" in guest.open("/me")


def test_the_cover_names_the_wiring_and_the_grade(guest):
    assert "Wiring Plus Grade 2" in guest.open("/logic/daily")


def test_the_daily_counts_for_the_streak_the_week_the_archive_and_a_league(ada):
    league = LeagueFactory(owner=ada.user)
    ada.win(DAILY_LOGIC)
    assert "Current streak 1" in ada.open("/me")
    assert "Ada" in ada.open("/leaderboard/week").text.partition("<main")[2]
    assert ada.open("/logic/archive").text.count("stars: 3") == 1
    assert "Daily logic tower Rank Name Presses Time 1 Ada" in ada.open(f"/leagues/{league.slug}/today")
    assert ada.open(f"/leagues/{league.slug}").table_rows[0][:5] == ["1", "Ada", "0", "0", "3"]


def test_the_solver_and_the_workshop_keep_todays_secret(guest, clock):
    text = write_plan(grow_daily_logic(TODAY).plan)
    guest.open("/workshop")
    assert "today’s daily logic tower" in guest.post("/workshop", text=text)
    clock.shift(86400)
    assert "It can be solved: par" in guest.post("/workshop", text=text)


def test_a_curator_sees_it_in_the_schedule_and_a_playtest_records_nothing(curator, guest):
    path = f"/logic/daily-{TODAY + timedelta(1)}"
    assert path in curator.open("/admin/towers/scheduledtower/").text
    assert (curator.win(path).state, curator.results(), guest.open(path).status) == ("won", {}, 404)
