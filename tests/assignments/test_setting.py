import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from assignments.choices import find_source
from assignments.models import Assignment
from leagues.models import League
from tests.factories import AssignmentFactory, CampaignFactory, CampaignTowerFactory, PackFactory, PackTowerFactory
from tests.playing import TODAY
from towers.campaigns import catalog


def ticks_on(page, having="value"):
    return [box["value"] for box in page.having(having, "input") if box.get("type") == "checkbox"]


def puzzles_on(page):
    return re.findall(r'<th scope="row">\s*<a href="([^"]+)"', page.text)


@pytest.mark.parametrize(
    ("what", "count", "title", "begins"),
    [
        ("campaign:city", 25, None, "/tower/first-light"),
        ("https://example.org/towers?campaign=city#city", 25, None, "/tower/first-light"),
        ("street:first-light", 5, None, "/tower/first-light"),
        ("logic:ring-2", 3, "3 logic towers (all eight around wiring, grade 2)", "/logic/ring-2-"),
        ("grid:4-hard", 3, "3 grids (4×4, hard)", "/grid/4-hard-"),
        ("lanterns:1", 3, "3 lantern rows (dusk, 7 lanterns)", "/lanterns/row-1-"),
    ],
)
def test_an_owner_sets_each_kind_of_thing(assign, bob, league, what, count, title, begins):
    page = assign(what, count=3)
    assert page.url == f"{league}/assignments/1"
    assert title in (None, Assignment.objects.get().title)
    paths = puzzles_on(bob.open(page.url))
    assert (len(set(paths)), paths[0].startswith(begins)) == (count, True)
    assert bob.open(paths[-1]).state == "playing"


@pytest.mark.usefixtures("without_starter_packs")
def test_every_choice_on_the_form_can_be_set(assign, ada, league):
    PackTowerFactory(pack__author=ada.user)
    PackTowerFactory(pack__featured=True)
    PackTowerFactory(pack__title="Somebody’s unlisted")
    page = ada.open(f"{league}/assignments")
    assert "unlisted" not in page
    choices = ticks_on(page)
    assert sum(choice.startswith("/pack/") for choice in choices) == 2
    assert [choice for choice in choices if not find_source(choice).names(1)] == []


@pytest.mark.parametrize("field", ["what", "link"])
def test_any_pack_can_be_set_by_its_address_as_it_is_then(assign, bob, field):
    tower = PackTowerFactory()
    url = assign(**{"what": "", field: f" https://example.org{tower.pack.get_absolute_url()} "}).url
    PackTowerFactory(pack=tower.pack)
    assert puzzles_on(bob.open(url)) == [tower.get_absolute_url()]


@pytest.mark.parametrize("per_member", [True, False])
def test_generated_puzzles_can_differ_for_each_member(assign, bob, cy, per_member):
    url = assign("grid:5-hard", count=20, **{"per_member": "on"} if per_member else {}).url
    his, theirs = puzzles_on(bob.open(url)), puzzles_on(cy.open(url))
    assert len({*his, *theirs}) == (40 if per_member else 20)
    assert puzzles_on(bob.open(url)) == his


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"what": ""}, "Choose something"),
        ({"what": "/pack/" + "0" * 20}, "There is no pack"),
        ({"link": "/towers#city"}, "not both"),
        ({"what": "campaign:city", "per_member": "on"}, "Only logic towers, grids and lantern rows"),
        ({"count": "21"}, "less than or equal to 20"),
        ({"due": "soon"}, "year, month and day"),
        ({"due": TODAY - timedelta(1)}, "too early"),
        ({"due": "9999-12-31"}, "more than a year"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(assign, fields, cause):
    page = assign(**{"what": "grid:3-easy", "title": "Homework"} | fields)
    assert (cause in page, 'value="Homework"' in page.text, Assignment.objects.count()) == (True, True, 0)


def test_what_nobody_could_play_cannot_be_set(assign):
    assert "no towers yet" in assign(PackFactory().get_absolute_url())
    assert "There is no pack" in assign(PackTowerFactory(pack__hidden=True).pack.get_absolute_url())
    draft = CampaignTowerFactory().campaign
    catalog.invalidate()
    assert "There is no pack" in assign(f"campaign:{draft.slug}")


def test_the_limits_are_exact(assign):
    long = CampaignFactory(published=True)
    CampaignTowerFactory.create_batch(101, campaign=long)
    catalog.invalidate()
    assert "an assignment holds 100" in assign(f"campaign:{long.slug}")
    AssignmentFactory.create_batch(99, league=League.objects.get())
    assert [assign("grid:3-easy", count=count).status for count in (1, 2)] == [200, 409]


def test_deleting_one_leaves_members_their_stars(assign, ada, bob):
    url = assign("campaign:city").url
    bob.win("/tower/walk-up")
    ada.submit(f"{url}/delete")
    assert (bob.open(url).status, bob.results()["walk-up"]["stars"]) == (404, 3)


def test_a_deleted_assignments_address_is_never_anothers(assign, ada):
    first = assign("campaign:city").url
    ada.submit(f"{first}/delete")
    assert assign("campaign:school").url != first
    assert ada.open(first).status == 404


def test_setting_the_same_puzzles_again_is_pointed_out(assign):
    assert "same puzzles" not in assign("campaign:city", title="Homework")
    assert "“Homework” has the same puzzles" in assign("campaign:city")


def test_several_are_set_at_once_in_order_with_one_date_and_note(assign, league):
    chosen = ["street:first-light", "grid:3-easy", "street:first-light", "lesson:squares"]
    page = assign(chosen, title="Monday", note="Work in pairs.", count=2, per_member="on")
    made = list(Assignment.objects.all())
    assert [(each.number, each.title, len(each.puzzles), each.per_member) for each in made] == [
        (1, "Monday: Wick Lane", 5, False),
        (2, "Monday: 2 grids (3×3, easy)", 2, True),
        (3, "Monday: Squares and prime factors", 12, False),
    ]
    assert {(each.due, each.note.partition(" Light lanterns")[0]) for each in made} == {(TODAY, "Work in pairs.")}
    assert (page.url, page.text.count(f"{TODAY:%A} {TODAY.day} {TODAY:%B}, UTC")) == (f"{league}/assignments", 1)
    assert re.findall(r'/assignments/(\d)">Monday', page.text) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("more", "earlier", "cause"),
    [(["grid:9-easy"], 0, "There is no pack"), ([], 99, "room for 1 more"), (["lanterns:1"] * 19, 0, "up to 20")],
)
def test_several_are_set_all_or_not_at_all_and_stay_ticked(assign, more, earlier, cause):
    AssignmentFactory.create_batch(earlier, league=League.objects.get())
    page = assign(["logic:plus-1", "lanterns:1", *more], note="Work in pairs.")
    assert (cause in page, "Work in pairs." in page, Assignment.objects.count()) == (True, True, earlier)
    assert ticks_on(page, "checked") == ["logic:plus-1", "lanterns:1"]


@pytest.mark.usefixtures("without_starter_packs")
def test_the_picker_asks_no_more_of_the_database_for_more_packs(ada, league, django_assert_num_queries):
    PackTowerFactory(pack__author=ada.user)
    ada.open(f"{league}/assignments")
    with CaptureQueriesContext(connection) as few:
        ada.open(f"{league}/assignments")
    PackTowerFactory.create_batch(5, pack__author=ada.user)
    with django_assert_num_queries(len(few)):
        assert sum(value.startswith("/pack/") for value in ticks_on(ada.open(f"{league}/assignments"))) == 6
