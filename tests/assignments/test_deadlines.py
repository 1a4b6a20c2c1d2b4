"""A class's time zone, and more time for one pupil."""

import json
import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from assignments.models import Assignment, Extension, Start
from leagues.models import League, Membership
from leagues.zones import end_of_day, last_day_before
from tests.factories import AssignmentFactory, MembershipFactory
from tests.playing import NOON, TODAY, WALK_UP

DAY = timedelta(1)


@pytest.fixture
def url(league):
    """Of an assignment of The Walk-Up, due at the end of 10 June in UTC."""
    return AssignmentFactory(league=League.objects.get(), title="Homework").get_absolute_url()


@pytest.fixture
def extend(ada, url):
    return lambda pupil, due: ada.submit(f"{url}/extensions", member=pupil.user.memberships.get().pk, due=due)


def marks(teacher, url):
    return [row[1].rpartition(" par 5 ")[2] for row in teacher.open(url).table_rows]


@pytest.mark.parametrize(
    "name",
    [
        "America/Los_Angeles",
        "Pacific/Auckland",
        "Asia/Kolkata",
        "Australia/Lord_Howe",  # moves by half an hour
        "America/Santiago",  # skips midnight, and repeats the hour before it
        "America/Havana",  # repeats midnight
    ],
)
def test_every_day_of_a_year_ends_when_the_clocks_first_show_the_next(name):
    zone, start, ends = ZoneInfo(name), datetime(2027, 1, 1, tzinfo=UTC), {}
    for step in range(366 * 48):
        moment = start + timedelta(minutes=30 * step)
        ends.setdefault(moment.astimezone(zone).date() - DAY, moment)
    del ends[min(ends)]  # it ended before the walk began
    assert {day: end_of_day(day, zone) for day in ends} == ends
    assert [last_day_before(end, zone) for end in ends.values()] == list(ends)


def test_work_is_late_from_the_local_midnight_after_the_clocks_change(assign, ada, bob, cy, league, clock):
    ada.submit(f"{league}/time-zone", zone="America/Los_Angeles")
    clock.move_to(datetime(2026, 10, 30, tzinfo=UTC))
    for player, name in ((ada, "Ada"), (bob, "Bob"), (cy, "Cyril")):
        player.sign_in(name)
    url = assign("grid:3-easy", count=1, due="2026-11-01").url
    assert "the end of Sunday 1 November, Los Angeles time" in ada.page
    assert "Due Sun 1 Nov (Los Angeles time)" in bob.open("/")
    puzzle = f"/grid/{Assignment.objects.get().puzzles[0]}"
    clock.move_to(datetime(2026, 11, 2, 7, 59, tzinfo=UTC))
    assert "Due in 1 min (midnight Los Angeles time)" in bob.open("/")
    bob.win(puzzle)
    clock.shift(60)
    assert "Was due 1 Nov" in cy.open("/")
    cy.win(puzzle)
    assert [row[1].endswith("late") for row in ada.open(url).table_rows] == [False, True]
    assert [bob.data()["assignments"][0][key] for key in ("due", "deadline")] == ["2026-11-01", "2026-11-02T08:00:00Z"]


@pytest.mark.parametrize(("zone", "earliest"), [("Pacific/Auckland", 11), ("America/Los_Angeles", 9)])
def test_the_earliest_day_is_today_in_the_class(assign, ada, league, clock, zone, earliest):
    ada.submit(f"{league}/time-zone", zone=zone)
    clock.move_to(NOON + timedelta(hours=1 if earliest > 10 else -6))
    assert f"Choose {earliest} June 2026 or later" in assign("grid:3-easy", due=date(2026, 6, earliest - 1))
    assign("grid:3-easy", due=date(2026, 6, earliest))
    assert Assignment.objects.count() == 1


@pytest.mark.parametrize(
    ("sent", "stored", "named"),
    [
        ("Asia/Calcutta", "Asia/Kolkata", "Kolkata time"),
        ("America/Buenos_Aires", "America/Argentina/Buenos_Aires", "Buenos Aires time"),
        ("Europe/Oslo", "Europe/Oslo", "Oslo time"),
        ("Etc/GMT+8", "Etc/GMT+8", "UTC-0800"),
        ("Etc/UTC", "UTC", "UTC"),
    ],
)
def test_any_name_that_a_browser_reports_is_taken_and_shown_as_chosen(ada, league, sent, stored, named):
    assert f"now keeps {named}." in ada.submit(f"{league}/time-zone", zone=sent)
    assert [option["value"] for option in ada.open(f"{league}/time-zone").having("selected")] == [stored]


@pytest.mark.parametrize("zone", ["Mars/Olympus", "America", "localtime", "Factory", "zone.tab", "../UTC", "é" * 999])
def test_a_zone_that_does_not_exist_is_refused(ada, league, zone):
    assert "There is no such time zone" in ada.submit(f"{league}/time-zone", zone=zone)
    assert League.objects.get().time_zone == "UTC"


@pytest.mark.parametrize(
    ("zone", "shown", "day", "midnight"),
    [
        ("America/Los_Angeles", "17:00 on Wednesday 10 June", "2026-06-10", datetime(2026, 6, 11, 7, tzinfo=UTC)),
        ("Pacific/Auckland", "12:00 on Thursday 11 June", "2026-06-11", datetime(2026, 6, 11, 12, tzinfo=UTC)),
    ],
)
def test_a_deadline_keeps_its_instant_until_a_teacher_moves_it(ada, bob, league, url, zone, shown, day, midnight):
    stale = ada.open(f"{url}/edit").hidden_fields
    assert "stays due at the same moment" in ada.submit(f"{league}/time-zone", zone=zone)
    ada.post(f"{url}/edit", **stale | {"title": "Stale", "due": TODAY})
    ada.submit(f"{url}/edit", title="Fresh", due=day)
    assert (shown in bob.open(url), "Fresh" in bob.page) == (True, True)
    assert Assignment.objects.get().deadline == datetime(2026, 6, 11, tzinfo=UTC)
    ada.submit(f"{url}/edit", title="Fresh", due=day, to_midnight="on")
    assert Assignment.objects.get().deadline == midnight


def test_an_extension_decides_one_pupils_marks_until_it_is_removed(ada, bob, cy, url, extend, clock):
    extend(bob, TODAY + 2 * DAY)
    clock.shift(2 * DAY)
    for pupil in (bob, cy):
        pupil.win(WALK_UP)
    assert marks(ada, url) == ["on time", "late"]
    assert "Until 12 Jun" in ada.page
    assert ",on time," in ada.open(f"{url}.csv").text
    extend(bob, TODAY + DAY)
    assert marks(ada, url) == ["late", "late"]
    extend(bob, TODAY + 3 * DAY)
    ada.submit(f"{url}/extensions", remove=bob.user.memberships.get().pk)
    assert (marks(ada, url), Extension.objects.count()) == (["late", "late"], 0)


def test_an_extension_keeps_its_pupil_reminded_and_is_shown_to_no_other(bob, cy, league, url, extend, clock):
    extend(bob, date(2026, 6, 30))
    for path in ("/", url, f"{league}/assignments"):
        assert ("30 Jun" in bob.open(path), "30 Jun" in cy.open(path)) == (True, False)
    clock.shift(16 * DAY)
    assert ("Homework" in bob.open("/"), "Homework" in cy.open("/")) == (True, False)
    assert ("All done" in bob.win(WALK_UP), "All done" in cy.win(WALK_UP)) == (True, False)


def test_an_extension_never_makes_a_deadline_earlier(ada, bob, url, extend):
    assert "Choose 11 June 2026 or later" in extend(bob, TODAY)
    extend(bob, date(2026, 6, 12))
    ada.submit(f"{url}/edit", title="Homework", due="2026-06-20")
    assert "It is due by the end of Saturday 20 June" in bob.open(url)
    assert "It changes nothing now" in ada.open(f"{url}/extensions")
    ada.submit(f"{url}/edit", title="Homework", due=TODAY)
    assert "extra time: until the end of Friday 12 June" in bob.open(url)


@pytest.mark.parametrize(("ticked", "extended"), [({}, [1]), ({"whole_lesson": "on"}, [1, 2])])
def test_an_extension_can_cover_the_rest_of_its_lesson(ada, bob, url, ticked, extended):
    for due in (TODAY, TODAY + DAY):
        AssignmentFactory(league=League.objects.get(), due=due)
    ada.submit(f"{url}/extensions", member=bob.user.memberships.get().pk, due=TODAY + 5 * DAY, **ticked)
    assert sorted(Extension.objects.values_list("assignment__number", flat=True)) == extended


def test_only_a_pupil_of_the_class_gets_an_extension(ada, url):
    for member in (MembershipFactory().pk, ada.user.memberships.get().pk, "x"):
        assert "Choose somebody who is in the class" in ada.submit(f"{url}/extensions", member=member, due=TODAY + DAY)
    assert not Extension.objects.exists()


def test_the_link_in_a_pupils_row_fills_the_form_in(ada, cy, url):
    link = re.findall(r'href="([^"]+/extensions\?[^"]+)"', ada.open(url).text)[1]
    page = ada.open(link)
    assert [option["value"] for option in page.having("selected")] == [str(cy.user.memberships.get().pk)]
    assert 'value="2026-06-17"' in page.text


def test_extensions_cost_no_more_queries_as_they_grow(ada, url):
    def count_with(more):
        for member in MembershipFactory.create_batch(more, league=assignment.league):
            assignment.extensions.create(user=member.user, deadline=NOON + 3 * DAY)
        with CaptureQueriesContext(connection) as queries:
            ada.open(url)
            ada.open(f"{url}/extensions")
        return len(queries)

    assignment = Assignment.objects.get()
    count_with(0)  # reads the campaigns
    assert count_with(1) == count_with(3)


def test_a_pupils_extension_and_starts_are_in_their_own_data_alone(ada, bob, cy, url, extend):
    extend(bob, date(2026, 6, 12))
    member = Membership.objects.get(user=bob.user)
    Start.objects.create(assignment=Assignment.objects.get(), member=member, puzzle="walk-up", when=NOON)
    own, *others = (player.data()["assignments"][0] for player in (bob, cy, ada))
    assert own["extension"] == "2026-06-13T00:00:00Z"
    assert own["starts"] == [{"puzzle": "walk-up", "when": "2026-06-10T12:00:00Z"}]
    assert [(each["extension"], each["starts"]) for each in others] == [(None, [])] * 2


def test_a_card_pupils_real_name_is_their_row_and_in_their_own_data_alone(ada, bob, cy, url):
    type(bob.user).objects.filter(pk=bob.user.pk).update(pupil_name="Zoë Żak", made_by=ada.user)
    bob.win(WALK_UP)
    assert [row[0] for row in ada.open(url).table_rows] == ["Cyril 0 of 1 done Extend", "Zoë Żak 1 of 1 done Extend"]
    assert [bob.data()[key] for key in ("real_name", "made_by")] == ["Zoë Żak", "Ada"]
    assert (ada.data()["pupils_made"], ada.data()["results"]) == (1, [])
    assert "Żak" not in json.dumps([ada.data(), cy.data()], ensure_ascii=False)


def test_extending_a_lesson_shortens_no_other_extension(ada, bob, url):
    other, member = AssignmentFactory(league=League.objects.get()), bob.user.memberships.get().pk
    ada.submit(f"{other.get_absolute_url()}/extensions", member=member, due=TODAY + 20 * DAY)
    ada.submit(f"{url}/extensions", member=member, due=TODAY + 2 * DAY, whole_lesson="on")
    assert [each.deadline.date() - TODAY for each in Extension.objects.order_by("assignment")] == [3 * DAY, 21 * DAY]


def test_an_extension_holds_for_a_member_who_leaves_and_comes_back(bob, league, url, extend):
    extend(bob, TODAY + 2 * DAY)
    bob.submit(f"{league}/leave")
    bob.submit(f"/leagues/join/{League.objects.get().invite}")
    assert "extra time: until the end of Friday 12 June" in bob.open(url)


def test_an_old_time_zone_form_undoes_no_change(ada, league):
    old_form = ada.open(f"{league}/time-zone").hidden_fields | {"zone": "UTC"}
    ada.submit(f"{league}/time-zone", zone="Asia/Tokyo")
    assert "keeps Tokyo time" in ada.post(f"{league}/time-zone", **old_form)
