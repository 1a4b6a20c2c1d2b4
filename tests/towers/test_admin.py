import re
from datetime import timedelta
from statistics import mean, median

import pytest
from django.core.cache import cache

from tests.factories import CampaignFactory, CampaignTowerFactory, FrozenPlanFactory, TowerResultFactory
from tests.playing import TODAY, WALK_UP, WALK_UP_PAR
from tests.sampling import sampled
from tests.towers.checker import Sheet, grade_of
from towers.campaigns import catalog, progress
from towers.models import Campaign, CampaignTower, FrozenPlan, ScheduledTower, TowerResult, tower_from_text
from towers.rules.formats import encode
from towers.rules.plan import Plan

TOWERS, CAMPAIGNS, SCHEDULE = (f"/admin/towers/{name}/" for name in ("campaigntower", "campaign", "scheduledtower"))
TOMORROW = TODAY + timedelta(1)


@pytest.fixture
def draft(db):
    return CampaignFactory(title="Docks", slug="docks")


def add_tower(curator, campaign, **fields):
    fields = {"campaign": campaign.pk, "name": "Shed", "slug": "shed", "look": "mill", "plan": "..\n.."} | fields
    return curator.submit(TOWERS + "add/", **fields)


@pytest.fixture
def shed(draft):
    return CampaignTowerFactory(campaign=draft, slug="shed")


def change(slug, page="change"):
    return f"{TOWERS}{CampaignTower.objects.get(slug=slug).pk}/{page}/"


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"plan": "x.x.x\nxxxxx\nxxxxx"}, "cannot be solved"),
        ({"plan": "oo"}, "already lit"),
        ({"name": "\u200b"}, "That name is invisible"),
        ({"plan": "...\n.."}, "Line 2: this row has 2 cells"),
        ({"plan": ".........\n" * 8}, "72 windows"),
        *(({"slug": slug}, "belong to the site") for slug in ("daily", "random-5", "own-house")),
    ],
)
def test_a_bad_tower_is_refused_with_the_reason_and_what_was_typed(curator, draft, fields, why):
    page = add_tower(curator, draft, story="Kept as typed", **fields)
    assert why in page
    assert "Kept as typed" in page
    assert not draft.towers.exists()


def test_a_preview_shows_par_and_warnings_and_saves_nothing(curator, draft):
    assert "same puzzle as “The Corner Shop”" in add_tower(curator, draft, plan="..\n..\n..", _preview="1")
    assert "Par 2, 4 solutions" in curator.page
    assert "too wide for a phone" in add_tower(curator, draft, plan="." * 9, _preview="1")
    assert not draft.towers.exists()


def test_a_draft_is_for_staff_alone_and_records_nothing(curator, guest, shed):
    assert guest.open("/tower/shed").status == 404
    assert "Docks" not in guest.open("/towers")
    assert curator.play("/tower/shed", 0, 1, 2, 3).state == "won"
    assert curator.results() == {}


def test_hints_taken_on_a_draft_do_not_carry_into_the_published_tower(curator, shed):
    curator.open("/tower/shed")
    hinted = curator.push("hint").url
    Campaign.objects.update(published=True)
    catalog.invalidate()
    assert curator.open(hinted).marked("data-hint") == []


def test_a_campaign_opens_on_its_date_and_is_frozen_from_then_on(curator, guest, draft, shed, clock):
    Campaign.objects.filter(pk=draft.pk).update(published=True, opens=TOMORROW)
    catalog.invalidate()
    assert guest.open("/tower/shed").status == 404
    clock.shift(12 * 3600)
    catalog.invalidate()
    assert "Docks" in guest.open("/towers")
    curator.submit(f"{CAMPAIGNS}{draft.pk}/change/", title="Docks", slug="docks", **{"towers-0-position": 1})
    assert guest.open("/tower/shed").status == 404
    assert "its slug and plan are fixed" in curator.open(change("shed"))


def test_a_change_elsewhere_arrives_when_the_catalog_goes_stale(guest, monkeypatch):
    monkeypatch.setattr(catalog, "FRESH_SECONDS", 0)
    guest.open(WALK_UP)
    CampaignTower.objects.filter(slug="walk-up").update(name="<b>Renamed</b>")
    assert "<b>Renamed</b>" in guest.open(WALK_UP)


def test_a_published_tower_keeps_its_slug_and_plan_but_can_be_copied(curator):
    before = CampaignTower.objects.get(slug="walk-up")
    curator.submit(change("walk-up"), campaign=before.campaign_id, name="New", look="mill")
    after = CampaignTower.objects.get(pk=before.pk)
    assert (after.name, after.slug, after.plan) == ("New", "walk-up", before.plan)
    assert "its slug is fixed. You had typed: other" in curator.submit(change("walk-up"), slug="other")
    assert "You had typed: .o / .." in curator.submit(change("walk-up"), plan=".o\n..")
    assert "Par 5" in curator.open(TOWERS + "add/?copy=walk-up")


@pytest.mark.parametrize("way", ["form", "suggestion", "deletion", "action"])
def test_every_way_to_change_towers_first_freezes_what_has_opened_by_its_date(curator, draft, way):
    tower = CampaignTowerFactory(campaign=CampaignFactory(published=True, opens=TODAY))
    if way == "form":
        add_tower(curator, draft)
    elif way == "suggestion":
        curator.submit(
            TOWERS + "suggest/", TOWERS + "add/", campaign=draft.pk, name="a", slug="a", look="mill", plan=".."
        )
    elif way == "deletion":
        curator.submit(change(tower.slug, "delete"), post="yes")
    else:
        curator.submit(TOWERS, action="delete_selected", _selected_action=tower.pk, post="yes")
    assert FrozenPlan.objects.get(slug=tower.slug).plan == tower.plan


def test_a_slug_that_was_public_cannot_come_back_with_another_plan(curator, draft):
    assert "published with another plan" in add_tower(curator, draft, slug=FrozenPlanFactory(plan="...\n").slug)


def test_a_played_tower_cannot_be_deleted_and_retiring_keeps_address_and_stars(curator, guest):
    guest.win(WALK_UP)
    tower = CampaignTower.objects.get(slug="walk-up")
    assert curator.open(change("walk-up", "delete")).status == 403
    assert "Players have results" in curator.submit(f"{CAMPAIGNS}{tower.campaign_id}/delete/", post="yes")
    for said in ("Retired: 1.", "1 tower needed no change."):
        assert said in curator.submit(TOWERS, action="retire", _selected_action=tower.pk)
    assert "The Walk-Up" not in guest.open("/towers")
    assert guest.open(WALK_UP).status == 200
    assert guest.results()["walk-up"]["stars"] == 3


def test_a_preview_has_an_address_that_holds_what_was_typed(curator, draft):
    preview = add_tower(curator, draft, story="Kept as typed", _preview="1").url
    curator.open("/towers")
    assert "Kept as typed" in curator.open(preview)
    assert "Par 4" in curator.page
    assert "typed=" not in curator.page.action("/add/")
    assert "Line 2: this row has 1 cells" in add_tower(curator, draft, plan="..\n.", _preview="1")


def test_a_refused_form_stays_open_while_its_tower_is_played(curator, draft):
    links = add_tower(curator, draft, slug="daily").having("href", "a")
    assert [link.get("target") for link in links if "/tower/own-" in link["href"]] == ["_blank"]


def test_a_preview_of_a_stored_tower_needs_no_campaign(curator, shed):
    assert "Par 4" in curator.submit(change("shed"), campaign="", plan="..\n..", _preview="1")


def test_a_story_that_a_file_gave_several_lines_is_shown_as_one(curator, draft):
    CampaignTowerFactory(campaign=draft, slug="shed", story="Two\nlines")
    assert "\nTwo lines</textarea>" in curator.open(change("shed")).text


def test_saving_a_tower_returns_to_its_campaign(curator, draft):
    assert add_tower(curator, draft).url == f"{CAMPAIGNS}{draft.pk}/change/"
    saved = curator.submit(change("shed"), campaign=draft.pk, name="Hut", slug="shed", look="mill", plan="..")
    assert saved.url == f"{CAMPAIGNS}{draft.pk}/change/"


def test_a_tower_that_joins_a_street_goes_to_its_end(curator):
    city = Campaign.objects.get(slug="city")
    street = city.streets.all()[1]
    curator.submit(change("first-light"), campaign=city.pk, street=street.pk, name="First", look="mill")
    assert [tower.slug for tower in city.towers.all()].index("first-light") == 9


@pytest.mark.parametrize(("slug", "offered"), [("mill", "mill-3"), ("mill-7", "mill-3"), ("m" * 50, "m" * 45 + "-2")])
def test_a_copy_is_offered_a_slug_that_was_never_used(curator, slug, offered):
    CampaignTower.objects.filter(slug__startswith="mill").delete()
    CampaignTowerFactory(slug=slug)
    FrozenPlanFactory(slug="mill-2")
    assert f'value="{offered}"' in curator.open(f"{TOWERS}add/?copy={slug}").text


def test_a_public_tower_cannot_be_moved_into_a_draft(curator, draft):
    assert "would lose" in curator.submit(change("grand"), campaign=draft.pk, name="Grand", look="mill")


def test_a_board_comes_over_from_the_workshop(curator):
    link = f"{TOWERS}add/?board={encode(Plan(('....',) * 4))}"
    assert link in curator.post("/workshop", text="....\n" * 4).text
    assert "Par 4, 16 solutions" in curator.open(link)


def test_suggestions_fit_the_wish_and_a_tap_or_two_adds_one(curator, draft):
    wish = f"{TOWERS}suggest/?campaign={draft.pk}&shape=gate&floors=5&columns=5&wiring=knight&jams=1&least=5&most=6"
    fields = curator.open(wish).having("name", "input")
    towers = [tower_from_text(field["value"]) for field in fields if field["name"] == "plan"]
    assert len(towers) == 8
    assert all(tower.par in (5, 6) and tower.plan.wiring == "knight" and tower.plan.jammed for tower in towers)
    assert 'value="My gate"' in curator.submit(wish, name="My gate", slug="daily").text
    chosen = curator.page.hidden_fields | {"name": "Gate", "slug": "gate"}
    for _ in range(2):
        assert "Added Gate to Docks" in curator.post(wish, **chosen)
    assert tower_from_text(draft.towers.get().plan) in towers


@pytest.mark.parametrize("grade", sampled(2, 1, 3))
def test_suggestions_can_be_asked_for_a_grade_and_the_form_shows_it(curator, draft, grade):
    wish = f"{TOWERS}suggest/?campaign={draft.pk}&shape=gate&floors=5&columns=5&wiring=plus&jams=0&least=5&most=6"
    fields = curator.open(f"{wish}&grade={grade}").having("name", "input")
    towers = [tower_from_text(field["value"]) for field in fields if field["name"] == "plan"]
    assert [(grade_of(Sheet(tower.plan)), tower.par in (5, 6)) for tower in towers] == [(grade, True)] * 8
    assert f"Grade {grade}: it can be" in curator.open(f"{TOWERS}add/?board={encode(towers[0].plan)}")
    assert "No grade" in curator.open(change("five-by-five"))


def test_a_future_daily_can_be_playtested_and_replaced(curator, guest, clock):
    path = f"/tower/daily-{TOMORROW}"
    assert curator.open(SCHEDULE).text.count(">Playtest<") == 30
    assert curator.win(path).state == "won"
    assert (curator.results(), guest.open(path).status) == ({}, 404)
    curator.submit(SCHEDULE + "add/", day=TOMORROW, name="Special", look="mill", plan="...\n...\n...")
    clock.shift(86400)
    assert guest.play(path, *WALK_UP_PAR).state == "won"
    kept = f"{SCHEDULE}{ScheduledTower.objects.get().pk}"
    assert (
        curator.submit(f"{kept}/change/", day=TOMORROW + timedelta(5), name="x", look="mill", plan="..").status == 403
    )
    assert curator.open(f"{kept}/delete/").status == 403


def test_the_schedule_calls_a_wiring_what_players_see(curator):
    curator.submit(SCHEDULE + "add/", day=TOMORROW, name="Special", look="mill", plan="wiring: ring\n...\n...\n...")
    page = curator.open(SCHEDULE)
    assert ("Special: all eight around, par 1" in page, " ring, " in page) == (True, False)


def test_the_schedules_months_hold_every_day_of_the_coming_year(curator, guest):
    months = [link["href"] for link in curator.open(SCHEDULE).having("href", "a") if "?month=" in link["href"]]
    listed = [
        day for month in months for day in re.findall(r"/tower/daily-([\d-]+)", curator.open(SCHEDULE + month).text)
    ]
    assert listed == [str(TODAY + timedelta(ahead)) for ahead in range(1, 367)]
    last = listed[-1]
    assert (curator.open(f"/tower/daily-{last}").status, guest.open(f"/tower/daily-{last}").status) == (200, 404)
    assert "Special: plus, par 4" in curator.submit(
        SCHEDULE + "add/", day=last, name="Special", look="mill", plan="..\n.."
    )
    assert "a year ahead" in curator.submit(SCHEDULE + "add/", day=TODAY + timedelta(367), name="x", plan="..")
    assert curator.open(SCHEDULE + "?month=2020-01").status == 404


@pytest.mark.parametrize("day", [TODAY, TODAY - timedelta(1)])
def test_today_and_the_past_cannot_be_replaced(curator, day):
    assert "cannot change" in curator.submit(SCHEDULE + "add/", day=day, name="x", look="mill", plan="..")


def test_the_figures_count_finishers_help_and_the_median(curator, new_player):
    for presses in (5, 7, 13):
        TowerResultFactory(presses=presses)
    stuck = new_player()
    stuck.open(WALK_UP)
    stuck.push("hint")
    assert "The Walk-Up 3 25% 7 5" in curator.open(f"{CAMPAIGNS}{Campaign.objects.get(slug='city').pk}/figures/")


def test_many_results_are_counted_once_an_hour_or_when_asked_and_the_page_says_when(curator, clock, monkeypatch):
    monkeypatch.setattr(progress, "MANY_RESULTS", 10)
    url = f"{CAMPAIGNS}{Campaign.objects.get(slug='city').pk}/figures/"

    def add_results(*presses):
        for each in presses:
            TowerResultFactory(presses=each, stars=1 + each % 3, helped=each % 3 == 0)
        results = TowerResult.objects.all()
        share, middle = mean(row.helped for row in results), median(row.presses for row in results)
        return ["The Walk-Up", str(len(results)), f"{share:.0%}", f"{middle:g}", "5"]

    first = add_results(*range(5, 16))
    assert first in curator.open(url).table_rows
    second = add_results(30, 31, 40)
    clock.shift(600)
    assert first in curator.open(url).table_rows
    assert "counted 10 minutes ago, at 12:00 UTC" in curator.page
    assert second in curator.submit(url).table_rows
    third = add_results(50)
    clock.shift(3601)
    assert third in curator.open(url).table_rows
    CampaignTowerFactory(campaign=Campaign.objects.get(slug="city"), name="Newcomer")
    catalog.invalidate()
    assert "Newcomer" in curator.open(url)
    cache.clear()
