import re
from datetime import date, timedelta
from unittest import mock

import pytest

from core.daily.game import daily_games
from pages.templatetags.buildings import lit_from_the_ground, month_look
from tests.factories import TowerResultFactory
from tests.playing import TODAY
from towers.rules.plan import Plan
from towers.scene.looks import LOOKS


@pytest.mark.parametrize("game", daily_games(), ids=lambda game: game.slug)
def test_an_archive_links_to_every_day_so_far_and_deals_none(guest, game):
    with mock.patch.object(type(game), "deal", side_effect=AssertionError):
        page = guest.open(str(game.archive))
    days = {link["href"] for link in page.having("href") if "/daily-" in link["href"]}
    assert days == {game.daily_path(TODAY - timedelta(back)) for back in range(TODAY.timetuple().tm_yday)}


def test_finished_days_are_lit_and_counted_by_month_and_year(ada):
    for day, stars in (("02-03", 3), ("02-28", 1), ("06-01", 2), ("06-02", 0)):
        TowerResultFactory(player=ada.user.player, series="daily", puzzle=f"daily-2026-{day}", stars=stars)
    page = ada.open("/towers/archive")
    assert re.findall(r'class="lit"\s*>\s*<a href="/tower/daily-2026-(.*?)"', page.text) == ["06-01", "02-03", "02-28"]
    for words in ("3 of 161 lit in 2026", "February 2026 2 of 28 lit", "June 2026 1 of 10 lit", "May 2026 0 of 31 lit"):
        assert words in page


def test_today_is_marked_and_the_skyline_leads_to_each_month(guest):
    page = guest.open("/towers/archive")
    assert re.findall(r'aria-current="true"\s*>\s*<a href="(.*?)"', page.text) == [f"/tower/daily-{TODAY}"]
    targets = [link["href"][1:] for link in page.having("href") if link["href"].startswith("#month")]
    assert targets[::-1] == [each["id"] for each in page.having("id", "div") if each["id"].startswith("month")]
    assert len(targets) == 6


def test_a_years_months_all_have_different_roofs():
    assert len({LOOKS[month_look("towers", date(2026, month, 1))].roof for month in range(1, 13)}) == 12


def test_days_light_a_building_from_the_bottom_left():
    plan = Plan((".#", "..", ".."))  # windows 0; 1 and 2; 3 and 4
    assert lit_from_the_ground(plan, [True]) == 1 << 3
    assert lit_from_the_ground(plan, [False, True, True, False, True]) == (1 << 4) | (1 << 1) | (1 << 0)
