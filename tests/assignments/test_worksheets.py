import re
from datetime import UTC, datetime
from math import isqrt, prod

import pytest

from assignments.models import Assignment, Extension
from assignments.views import worksheets as views
from core.accounts.models import User
from core.guards.models import RateLimit
from leagues.models import League, Membership
from tests.factories import MembershipFactory, ScheduledTowerFactory
from tests.playing import TODAY
from towers.campaigns import catalog
from towers.diagram import PITCH


def test_the_dots_on_the_answers_solve_the_puzzles_on_the_site(assign, ada, bob):
    url = assign("grid:4-hard", count=2, per_member="on").url
    his_sheet = ada.open(f"{url}/answers").text.split('class="sheet"')[1]
    names = bob.data()["assignments"][0]["puzzles"]
    for name, picture in zip(names, his_sheet.split("<svg")[1:], strict=True):
        dots = re.findall(r'class="press" cx="(\d+)" cy="(\d+)"', picture)
        bob.play(f"/grid/{name}", *(int(y) // PITCH * 4 + int(x) // PITCH for x, y in dots))
        assert bob.results()[name]["stars"] == 3


def test_the_ringed_lanterns_make_a_square(assign, ada):
    page = ada.open(assign("lanterns:4", count=1).url + "/answers")
    ringed = [int(number) for number in re.findall(r"<b>(\d+)</b>", page.text)]
    assert len(ringed) >= 4
    assert isqrt(prod(ringed)) ** 2 == prod(ringed)


def test_a_worksheet_holds_no_answer_and_no_label(assign, ada, bob, league):
    ada.submit(f"{league}/labels", **{f"label-{bob.user.pk}": "Robert"})
    for what in ("logic:plus-2", "lanterns:1"):
        url = assign(what, per_member="on").url
        for player, sheets in ((ada, 2), (bob, 1)):
            text = player.open(f"{url}/worksheet").text
            assert text.count('class="sheet"') == sheets
            assert not re.search(r'class="press"|Marked|<b>\d|²|Robert', text)


def test_a_large_class_is_printed_a_few_members_at_a_time(assign, ada):
    MembershipFactory.create_batch(2, league=League.objects.get())
    url = assign("grid:3-easy", count=20, per_member="on").url
    assert [ada.open(f"{url}/worksheet?page={page}").text.count('class="sheet"') for page in (1, 2)] == [3, 1]


def test_the_answers_do_not_tell_which_campaign_tower_is_todays_daily(assign, ada):
    ScheduledTowerFactory(day=TODAY)  # the same plan as The Walk-Up
    catalog.invalidate()
    page = ada.open(assign("campaign:city").url + "/answers")
    assert "daily tower" not in page
    assert page.text.count('class="diagram"') == 25


def sheets_on(page):
    """For each sheet's number, the windows of its puzzles."""
    sheets = page.text.split('class="sheet"')[1:]
    return {re.search(r"Sheet (\d+)", each)[1]: re.findall(r"<rect[^>]*>", each) for each in sheets}


def test_the_answers_are_those_of_the_printed_sheets_whoever_joins_or_leaves(assign, ada, bob, league):
    url = assign("grid:4-hard", count=20, per_member="on").url
    printed = ada.open(f"{url}/worksheet")
    (link,) = (each["href"] for each in printed.having("href") if "/answers" in each["href"])
    bob.submit(f"{league}/leave")
    MembershipFactory.create_batch(3, league=League.objects.get(), label="Aaron")
    assert sheets_on(ada.open(link)) == sheets_on(printed)
    assert "Bob" not in ada.page


def test_a_member_cannot_ask_for_another_sheet(assign, bob, cy):
    url = assign("grid:3-easy", per_member="on").url
    assert list(sheets_on(bob.open(f"{url}/worksheet?sheets={cy.user.pk}"))) == [str(bob.user.pk)]


def test_only_worksheets_that_take_long_to_make_are_limited(assign, ada, bob, monkeypatch):
    monkeypatch.setattr(views, "LARGE_WORKSHEETS", RateLimit("large-worksheets", "large worksheets", 0))
    url = assign("logic:plus-1", count=11, per_member="on").url
    assert [each.open(f"{url}/worksheet").status for each in (ada, bob)] == [429, 200]


def test_a_pupils_real_name_is_on_their_teachers_sheets_and_their_own_and_no_other(assign, ada, bob, cy):
    url = assign("grid:3-easy", per_member="on").url
    User.objects.filter(pk=bob.user.pk).update(pupil_name="Zoë Li")
    path = f"{url}/worksheet?sheets={bob.user.pk}"
    assert ["Zoë Li" in each.open(path) for each in (ada, bob, cy)] == [True, True, False]


def test_a_sheet_has_the_note_and_its_members_own_deadline_in_the_classs_zone(assign, ada, cy):
    League.objects.update(time_zone="America/Los_Angeles")
    url = assign("grid:3-easy", per_member="on", due="2026-06-12", note="Use a <pencil>.").url
    member, later = Membership.objects.get(user=cy.user), datetime(2026, 6, 16, 7, tzinfo=UTC)
    Extension.objects.create(assignment=Assignment.objects.get(), user=member.user, deadline=later)
    bobs, cyrils = ada.open(f"{url}/worksheet").text.split('class="sheet"')[1:]
    assert "Friday 12 June 2026, Los Angeles time" in bobs
    assert "Monday 15 June 2026, Los Angeles time" in cyrils
    assert "Use a &lt;pencil&gt;." in bobs


@pytest.mark.parametrize(("what", "english"), [("grid:3-easy", "Grid 1"), ("street:first-light", "First Light")])
def test_the_puzzles_titles_are_in_the_language_of_their_sheet(assign, ada, what, english):
    League.objects.update(language="de")
    url = assign(what).url
    assert [english in ada.open(f"{url}/{page}") for page in ("worksheet", "answers")] == [False, True]


@pytest.mark.parametrize("lesson", ["first-steps", "reasoning"])
def test_a_lessons_sheet_names_no_button(assign, ada, lesson):
    assign(f"lesson:{lesson}", note="Work in pairs.")
    page = ada.open(f"{Assignment.objects.get().get_absolute_url()}/worksheet")
    assert [words in page for words in ("Work in pairs.", "Undo", "Hint")] == [True, False, False]
    assert ("No guessing!" in page) == (lesson == "reasoning")
