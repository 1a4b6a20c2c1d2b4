"""What a member is told, and how they get from one puzzle to the next."""

import re
from datetime import date, timedelta

import pytest

from leagues.models import League, Win
from leagues.winners import reopen_weeks
from tests.factories import AssignmentFactory
from tests.playing import DAILY, TODAY, WALK_UP
from tests.sampling import sampled


def button(page, *names):
    return re.search(rf'href="([^"]+)">\s*(?:{"|".join(names)})\b', page.text.partition("<main")[2])[1]


@pytest.mark.parametrize("what", sampled("grid:3-normal", "logic:plus-1", "lanterns:0"))
def test_a_member_goes_from_the_home_page_through_each_puzzle_and_back(assign, bob, league, what):
    url = assign(what, count=3, per_member="on", title="Homework").url
    assert "Due in 12 h (midnight UTC) · 0 of 3 done" in bob.open(league)
    path = button(bob.open("/"), "Begin")
    for done in (1, 2):
        assert f"Homework: {done} of 3 done" in bob.win(path)
        path = button(bob.page, "Next")
    assert button(bob.win(path), "All done") == url
    assert "You have finished it, with 9 stars" in bob.open(url)
    assert ("Homework" in bob.open("/"), "Homework" in bob.open(f"{league}/assignments")) == (False, True)


def test_next_skips_what_is_done_and_comes_round_to_what_was_skipped(bob, league):
    AssignmentFactory(league=League.objects.get(), game="grid", puzzles=[f"3-easy-{seed}" for seed in range(4)])
    assert button(bob.win("/grid/3-easy-2"), "Next") == "/grid/3-easy-3"
    assert button(bob.win("/grid/3-easy-1"), "Next") == "/grid/3-easy-3"
    assert button(bob.win("/grid/3-easy-3"), "Next") == "/grid/3-easy-0"
    assert "of 4 done" not in bob.win("/grid/3-easy-9")


@pytest.mark.parametrize("what", sampled("lanterns:0", "logic:plus-1", "grid:3-normal", "street:first-light", quick=2))
def test_the_buttons_under_an_unfinished_puzzle_keep_to_the_assignment(assign, bob, what):
    url = assign(what, count=2, title="Homework").url
    first, *others = re.findall(r'<th scope="row"><a href="([^"]+)"', bob.open(url).text)
    for page in (bob.open(first), bob.press(min(bob.page.links))):
        assert "Homework: 0 of" in page
        assert (button(page, "Choose"), button(page, "Next")) == (url, others[0])
    for path in others:
        bob.win(path)
    assert not re.search(r">\s*(Next|New board)\s*<", bob.open(first).text)


def test_a_lesson_leads_from_game_to_game_before_other_work_that_is_due(bob, league):
    year = League.objects.get()
    AssignmentFactory(league=year, game="grid", puzzles=["3-easy-9"], due=TODAY - timedelta(1))
    first = AssignmentFactory(league=year, puzzles=["walk-up"])
    AssignmentFactory(league=year, game="lanterns", puzzles=["row-0-1"], title="Squares")
    AssignmentFactory(league=year, game="grid", puzzles=["3-easy-1"])
    assert button(bob.win(WALK_UP), "Next") == "/lanterns/row-0-1"
    assert button(bob.open(first.get_absolute_url()), "Next: Squares") == "/lanterns/row-0-1"
    assert button(bob.win("/lanterns/row-0-1"), "Next") == "/grid/3-easy-1"
    assert button(bob.win("/grid/3-easy-1"), "Next") == "/grid/3-easy-9"
    assert "All done" in bob.win("/grid/3-easy-9")


def test_the_note_is_text_wherever_a_pupil_reads_it(ada, bob, league):
    url = AssignmentFactory(league=League.objects.get()).get_absolute_url()
    ada.submit(f"{url}/edit", title="Homework", due=TODAY, note="Work in <b>pairs</b>,\r\nquietly.")
    for path in ("/", f"{league}/assignments", url, WALK_UP):
        assert "Work in &lt;b&gt;pairs&lt;/b&gt;, quietly." in bob.open(path).text, path


def test_the_owner_and_outsiders_are_not_reminded(assign, ada, new_player):
    assign("campaign:city", title="Homework")
    for player in (ada, new_player("Eve")):
        assert "Homework" not in player.open("/")
        assert "Homework" not in player.win(WALK_UP)


def test_one_that_is_overdue_leaves_the_home_page_after_two_weeks(assign, bob, league, clock):
    assign("campaign:city", title="Homework")
    clock.shift(timedelta(14))
    assert "Was due 10 Jun" in bob.open("/")
    clock.shift(timedelta(1))
    assert ("Homework" in bob.open("/"), "Homework" in bob.open(f"{league}/assignments")) == (False, True)


def test_they_are_told_what_teachers_see_before_joining_and_on_the_assignment(assign, guest, bob):
    url = assign("campaign:city").url
    for page in (guest.open(f"/leagues/join/{League.objects.get().invite}"), bob.open(url)):
        assert "whether you have ever used help" in page


def test_without_race_tables_no_member_sees_another(ada, bob, cy, league):
    ada.submit(f"{league}/races", f"{league}/manage", on="0")
    cy.win(DAILY)
    assert "Year 9" not in bob.win(DAILY)
    for ending in ("", "/today", "/stars", "/winners", "/week/2026-06-10", "/race/towers/2026-06-10"):
        assert bob.open(league + ending).url == f"{league}/assignments"
    assert [path for path in ("/", "/leagues", f"{league}/assignments") if "Cyril" in bob.open(path)] == []
    assert "Year 9" in bob.open("/leagues")
    ada.submit(f"{league}/races", f"{league}/manage", on="1")
    assert "Cyril" in bob.open(league)


def test_a_week_without_race_tables_has_no_winner(ada, bob, cy, league, clock):
    bob.win(DAILY)
    clock.shift(timedelta(7))
    ada.submit(f"{league}/races", f"{league}/manage", on="0")
    cy.win("/tower/daily-2026-06-17")
    clock.shift(timedelta(7))
    ada.submit(f"{league}/races", f"{league}/manage", on="1")
    ada.open(league)
    assert [win.user for win in Win.objects.all()] == [bob.user]
    reopen_weeks(cy.user.player, [date(2026, 6, 17)])  # as a void or a sign-in does
    ada.open(league)
    assert [win.user for win in Win.objects.all()] == [bob.user]
