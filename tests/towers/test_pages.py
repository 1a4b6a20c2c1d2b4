import gzip
from datetime import date, timedelta
from math import comb, log2
from statistics import mean

import pytest

from core import gf2
from tests.playing import WALK_UP
from towers.campaigns.catalog import catalog
from towers.game import TOWERS
from towers.models import CampaignTower


@pytest.fixture
def city(db):
    return catalog().public[1]


def test_the_city_has_five_streets_of_five_distinct_towers(city):
    assert [len(street.deals) for street in city.streets] == [5] * 5
    assert len({deal.look for deal in city.deals}) == len({deal.story for deal in city.deals}) == 25
    assert max(deal.puzzle.plan.width for deal in city.deals) <= 8
    assert (city.deals[0].puzzle.par, city.deals[-1].puzzle.plan.windows) == (1, 64)


@pytest.mark.parametrize(("slug", "par", "solutions"), [("walk-up", 5, 1), ("grand", 4, 16), ("five-by-five", 15, 4)])
def test_the_named_towers_are_as_published(db, slug, par, solutions):
    tower = catalog().deals[slug].puzzle
    assert (tower.par, tower.solutions, tower.plan.lit) == (par, solutions, 0)


def test_difficulty_rises_along_each_street_and_from_street_to_street(city):
    def bits_to_guess(tower):
        solutions = gf2.walk(tower.shortest.nearest(), tower.plan.system.quiet_patterns)
        return log2(comb(tower.pressable.bit_count(), tower.par) / sum(s.bit_count() == tower.par for s in solutions))

    streets = [[bits_to_guess(deal.puzzle) for deal in street.deals] for street in city.streets]
    pars = [deal.puzzle.par for deal in city.deals]
    assert pars == sorted(pars)
    assert list(map(mean, streets)) == sorted(map(mean, streets))


def test_following_hints_lights_the_city_and_a_year_of_dailies_in_par(city):
    for deal in [*city.deals, *(TOWERS.daily(date(2026, 1, 1) + timedelta(days)) for days in range(365))]:
        at = 0
        for _ in range(deal.puzzle.par):
            assert not deal.puzzle.is_won(at)
            at ^= 1 << TOWERS.hint(deal, at)
        assert deal.puzzle.is_won(at)


def test_a_hint_takes_back_a_wrong_press_first(guest):
    guest.play(WALK_UP, 7)
    assert guest.push("hint").marked("data-hint") == [7]


def test_a_move_is_animated_and_announced(guest):
    page = guest.play(WALK_UP, 0, 2)
    classes = {int(cell["data-cell"]): cell.get("class") for cell in page.having("data-cell")}
    assert {cell: name for cell, name in classes.items() if name} == {1: "flipped", 2: "flipped last", 5: "flipped"}
    assert "Pressed floor 3, window 3: 2 windows lit, 1 went dark." in page
    assert page.having("data-cell")[0]["aria-label"] == "Floor 3, window 1, lit. Flips floor 3, 1 and 2; floor 2, 1."


def test_a_jammed_switch_is_no_link_and_no_position(guest):
    jammed = gf2.lowest(catalog().deals["mill"].puzzle.plan.jammed)
    assert jammed not in guest.open("/tower/mill").links
    assert guest.open(f"/tower/mill/{1 << jammed:x}").status == 404


def test_a_five_by_five_page_is_within_ten_kilobytes_gzipped(guest):
    assert len(gzip.compress(guest.play("/tower/five-by-five", 0, 7, 14, 21).body, 6)) <= 10_000


def test_the_archive_shows_stars_back_to_the_first_day(guest):
    guest.win("/tower/daily-2026-01-01")
    page = guest.open("/towers/archive")
    days = [link["href"] for link in page.having("href") if link["href"].startswith("/tower/daily-")]
    assert (min(days), max(days)) == ("/tower/daily-2026-01-01", "/tower/daily-2026-06-10")
    assert page.text.count("stars: 3") == 1


def test_the_home_page_leads_on_to_the_first_unlit_tower(guest):
    assert "Play your first tower" in guest.open("/")
    guest.play("/tower/first-light", 2)
    assert "Go on with The Corner Shop" in guest.open("/")


def test_a_tower_that_the_solver_refuses_is_left_out_and_named(guest, caplog):
    CampaignTower.objects.filter(slug="grand").update(plan="ox\nx.\nxx")
    assert guest.open("/tower/grand").status == 404
    assert guest.open(WALK_UP).status == 200
    assert "grand: no set of switches" in caplog.text
