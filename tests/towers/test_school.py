import re

import pytest

from core.models import SiteState
from core.signals import site_migrated
from tests.factories import CampaignFactory, CampaignTowerFactory, FrozenPlanFactory
from tests.playing import answer, batch
from tests.towers import pupil
from towers.campaigns.catalog import catalog, invalidate, lesson_for
from towers.models import SCHOOL_STATE, Campaign, CampaignTower, FrozenPlan
from towers.rules.formats import own_name
from towers.rules.plan import Plan, canonical_form
from towers.rules.wiring import WIRINGS

# What each street has taught, in order.
IDEAS = {
    "Plus Place": pupil.whole_plus,
    "Corner Close": pupil.dark_shape,
    "Overlap Alley": pupil.nearly_dark_shape,
    "Twice Terrace": pupil.few_sets,
    "Padlock Passage": pupil.only_switch,
    "Chasers’ Hill": pupil.chase,
    "Attic Row": pupil.one_on_top,
    "Mirror Mews": pupil.mirrored_top,
    "Whisper Walk": pupil.best_top,
    "Neighbours’ Yard": pupil.two_windows,
    "Crossed Close": pupil.nearly_dark_shape,
    "Far Wires": pupil.nearly_dark_shape,
}


@pytest.fixture
def school(db):
    return catalog().public[0]


@pytest.fixture
def old_site(db):
    """As it was before there was a school."""
    Campaign.objects.get(slug="school").delete()
    FrozenPlan.objects.filter(slug__startswith="school-").delete()
    SiteState.objects.filter(name__in=["seeded school", SCHOOL_STATE]).delete()


def test_each_tower_can_be_lit_in_par_by_the_idea_of_its_street(school):
    assert [street.name for street in school.streets] == list(IDEAS)
    for street in school.streets:
        assert 3 <= len(street.deals) <= 5
        for deal in street.deals:
            assert IDEAS[street.name](deal.puzzle.plan) == deal.puzzle.par, deal.name


def test_no_earlier_idea_makes_par_on_the_last_tower_of_a_street(school):
    ideas = list(IDEAS.values())
    for number, street in enumerate(school.streets[:-2]):
        tower = street.deals[-1].puzzle
        assert tower.par not in [idea(tower.plan) for idea in ideas[:number]], street.name


def test_every_other_wiring_comes_last_at_par_1_to_3(school):
    wired = [deal.puzzle for street in school.streets[-2:] for deal in street.deals]
    assert {tower.plan.wiring for tower in wired} == set(WIRINGS) - {"plus"}
    assert {tower.par for tower in wired} == {1, 2, 3}
    assert {deal.puzzle.plan.wiring for deal in school.deals[: -len(wired)]} == {"plus"}


def test_no_built_in_tower_is_another_one_turned(db):
    assert len({canonical_form(deal.puzzle.plan) for deal in catalog().deals.values()}) == len(catalog().deals)


def test_a_newcomer_is_led_through_it_with_each_idea_above_the_board(guest, school):
    path = next(link["href"] for link in guest.open("/").having("href") if "primary" in link.get("class", ""))
    for street in school.streets:
        assert [link["href"] for link in guest.open("/towers").having("aria-current")] == [path]
        for deal in street.deals:
            assert path == deal.path
            page = guest.open(path)
            assert street.idea in page.text.partition('class="board"')[0]
            assert ("Undo Mark" in page) == ("Mark" in street.idea)
            if deal.takes_marks:
                for _ in range(deal.puzzle.par):
                    page = guest.press(*guest.push("hint").marked("data-hint"))
            else:
                page = guest.open(batch(page, *answer(path), position=deal.puzzle.remaining(0)))
            assert page.state == "won"
            path = deal.next
    assert "Go on with First Light" in guest.open("/")


def test_every_city_tower_links_to_a_lesson_on_its_own_wiring(guest, school):
    for deal in catalog().public[1].deals:
        lesson = lesson_for(deal)
        assert f'href="{lesson.path}"' in guest.open(deal.path).text
        assert lesson.puzzle.plan.wiring == deal.puzzle.plan.wiring


def test_and_on_the_usual_wiring_that_lesson_can_light_it(school):
    # The city's towers may need several top windows, or a second try at fitting shapes.
    at_full_size = {"Attic Row": pupil.any_tops, "Corner Close": pupil.shapes_that_fit}
    for deal in catalog().public[1].deals:
        plan, street = deal.puzzle.plan, lesson_for(deal).subtitle
        if plan.wiring == "plus":
            assert (IDEAS | at_full_size)[street](plan), deal.name


def test_a_lesson_that_is_withdrawn_is_not_linked(guest):
    CampaignTower.objects.filter(slug="school-shape-1").update(retired=True)
    assert "Stuck?" not in guest.open("/tower/first-light")


def lesson_of_hint(guest, path):
    guest.open(path)
    link = re.search(r'href="([^"]*)">See the lesson', guest.push("hint").text)
    return link and link[1]


def unexplained_tower(wiring):
    """The address of a tower whose first hint has no reason."""
    rows = ("oooooo",) * 6
    return f"/tower/{own_name(Plan(rows, wiring).pressed(1 | 1 << 21))}"


@pytest.mark.parametrize("wiring", ["plus", "wrap", "knight"])
def test_a_hint_with_no_reason_links_a_lesson_on_its_wiring(guest, wiring):
    lesson = catalog().deals[lesson_of_hint(guest, unexplained_tower(wiring)).removeprefix("/tower/")]
    assert lesson.lesson
    assert lesson.puzzle.plan.wiring == wiring


@pytest.mark.parametrize("path", [unexplained_tower("plus"), unexplained_tower("wrap"), "/grid/5-hard-1"])
def test_with_no_school_it_links_a_part_of_how_it_works(guest, path):
    catalog().public[0].campaign.delete()
    invalidate()
    page, _, part = lesson_of_hint(guest, path).partition("#")
    assert f'<h2 id="{part}">' in guest.open(page).text


def test_a_hint_with_a_reason_links_no_lesson(guest):
    assert lesson_of_hint(guest, "/tower/school-only-switch-1") is None


def test_an_upgrade_adds_it_once_and_takes_no_slug_of_a_curators(old_site, guest):
    theirs = CampaignTowerFactory(campaign=CampaignFactory(slug="school", title="Ours"), slug="school-shape-1")
    FrozenPlanFactory(slug="school-shape-2")
    before = list(CampaignTower.objects.order_by("id").values())
    site_migrated.send(None)
    invalidate()
    assert list(CampaignTower.objects.order_by("id").values())[: len(before)] == before
    assert Campaign.objects.get(slug="school").title == theirs.campaign.title == "Ours"
    school = catalog().public[0]
    assert (school.campaign.slug, len(school.deals)) == ("school-2", 39)
    assert [deal.name for deal in school.deals[:3]] == ["school-shape-1-2", "school-shape-2-2", "school-shape-3"]
    assert 'href="/tower/school-shape-1-2"' in guest.open("/tower/first-light").text
    school.campaign.delete()
    site_migrated.send(None)
    assert Campaign.objects.count() == 2
