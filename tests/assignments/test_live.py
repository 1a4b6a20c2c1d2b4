"""The live view: what is recorded for it, how it reads each pupil, its projector, and where a pupil begins."""

import re
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from assignments.models import Assignment, Start
from harness.players import FROM_HERE, Page
from leagues.models import League, Membership
from tests.factories import AssignmentFactory, MembershipFactory, PackFactory, PackTowerFactory, TowerResultFactory
from tests.playing import NOON, TODAY, WALK_UP, answer, batch, writes
from tests.pupils import enrol

ONE, TWO, THREE = (f"/grid/5-hard-{seed}" for seed in (1, 2, 3))
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.fixture
def set_work(league):
    def make(*paths, **more):
        fields = {"game": "grid", "puzzles": [path.rpartition("/")[2] for path in paths], "due": TODAY + 7 * DAY}
        return AssignmentFactory(league=League.objects.get(), **fields | more)

    return make


@pytest.fixture
def lesson(set_work):
    return set_work(ONE, TWO, THREE, title="Grids", note="Work <in> pairs")


@pytest.fixture
def look(ada, league):
    """Each pupil's status and words, in the order shown."""

    def read(query=""):
        rows = re.findall(r"<li\s+data-pupil.*?</li>", ada.open(f"{league}/live{query}").text, re.DOTALL)
        pages = [Page("", 200, {}, row.encode()) for row in rows]
        return {(hook := row.having("data-pupil")[0])["data-pupil"]: (hook["data-status"], row) for row in pages}

    return read


def shows(seen, status, *words):
    return seen[0] == status and all(each in seen[1] for each in words)


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return list(captured)


def test_only_the_first_move_in_a_set_puzzle_writes(lesson, bob):
    bob.open("/grid/5-hard-9")
    elsewhere = queries(lambda: bob.press(0))
    assert writes(elsewhere + queries(lambda: bob.open(ONE))) == []
    assert len(writes(queries(lambda: bob.press(0)))) == 1
    later = queries(lambda: bob.press(1))
    assert (writes(later), len(later)) == ([], len(elsewhere))
    caches["next_steps"].clear()  # as another worker has it
    assert writes(queries(lambda: (bob.press(2), bob.play(ONE, 3)))) == []
    assert list(Start.objects.values_list("member__user__username", "puzzle")) == [("Bob", "5-hard-1")]


@pytest.mark.parametrize(
    ("method", "headers"),
    [("HEAD", FROM_HERE), ("GET", {**FROM_HERE, "Sec-Purpose": "prefetch"}), ("GET", {"Sec-Fetch-Site": "cross-site"})],
)
def test_a_move_that_nobody_clicked_is_no_start(lesson, bob, method, headers):
    assert bob.send(method, bob.open(ONE).links[0], None, headers).status == 200
    assert not Start.objects.exists()
    bob.press(0)
    assert Start.objects.exists()


def test_teachers_guests_and_finished_or_long_overdue_puzzles_are_not_recorded(set_work, ada, bob, cy, guest):
    set_work(ONE, TWO)
    set_work(THREE, due=TODAY - 20 * DAY)
    Membership.objects.filter(user=cy.user).update(teaches=True)
    bob.open(batch(bob.open(TWO), *answer(TWO)))
    for player, path in ((ada, ONE), (cy, ONE), (guest, ONE), (bob, TWO), (bob, THREE)):
        player.play(path, 0)
    assert not Start.objects.exists()


def test_a_mark_is_a_start_and_turning_marking_on_is_not(set_work, bob):
    set_work("/logic/plus-1-1", game="logic")
    page = bob.open("/logic/plus-1-1")
    bob.open(batch(page, "x", position=0))
    assert not Start.objects.exists()
    bob.open(batch(page, f"x{min(page.links)}", position=0))
    assert Start.objects.exists()


def test_a_worker_that_saw_the_puzzle_before_it_was_set_still_records(set_work, bob):
    cache = caches["next_steps"]
    bob.play(ONE, 0)
    before = dict(cache._cache)
    set_work(ONE)
    bob.open(ONE)
    cache.clear()
    cache._cache.update(before)
    cache._expire_info.update(dict.fromkeys(before))
    bob.press(0)
    assert Start.objects.exists()


def test_a_move_counts_when_its_start_cannot_be_written(lesson, bob):
    def full(execute, sql, *rest):
        if sql.startswith("INSERT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full):
        assert bob.play(ONE, 0).presses == 1
    assert not Start.objects.exists()


def test_a_move_counts_when_its_assignment_has_just_been_deleted(lesson, bob):
    bob.open(ONE)
    lesson.delete()
    assert bob.press(0).presses == 1
    assert not Start.objects.exists()


def test_starts_go_after_two_weeks_or_with_the_member(lesson, bob, cy, clock):
    bob.play(ONE, 0)
    clock.shift(2 * DAY)
    bob.play(TWO, 0)
    cy.play(TWO, 0)
    clock.shift(13 * DAY)
    call_command("prune", verbosity=0)
    Membership.objects.filter(user=cy.user).delete()
    assert list(Start.objects.values_list("member__user__username", "puzzle")) == [("Bob", "5-hard-2")]


def test_a_pupil_is_told_on_the_puzzle_but_not_on_its_offline_copy(lesson, ada, bob):
    for page in (bob.open(ONE), bob.press(0), bob.win(ONE)):
        assert "Your teacher can see" in page
        assert "Your teacher says: Work <in> pairs" in page
    for page in (bob.open(f"{TWO}/offline"), bob.open(WALK_UP), ada.open(ONE)):
        assert page.status == 200
        assert "teacher" not in page.text.partition("<main")[2].partition("</main")[0]
        assert "pairs" not in page


def test_a_pupil_goes_from_not_started_through_working_and_stuck_to_done(lesson, look, bob, clock):
    bob.open(ONE)
    assert shows(look()["Bob"], "not-started", "No move yet", "0 of 3 done")
    bob.press(0)
    clock.shift(4.9 * MINUTE)
    assert shows(look()["Bob"], "working", "On Grid 1 for 4 min")
    bob.push("hint")
    bob.press(1)
    clock.shift(0.2 * MINUTE)
    assert shows(look()["Bob"], "stuck", "On Grid 1 for 5 min", "Hints on 1")
    bob.win(ONE)
    assert shows(look()["Bob"], "working", "Has just finished Grid 1", "1 of 3 done")
    clock.shift(6 * MINUTE)
    assert shows(look()["Bob"], "stuck", "Finished Grid 1 6 min ago")
    bob.win(TWO)
    bob.win(THREE)
    League.objects.update(time_zone="America/Los_Angeles")
    assert shows(look()["Bob"], "done", "Finished at 05:11, Wed 10 Jun", "3 of 3 done")


def test_a_hint_or_a_finish_with_no_start_counts_as_one(lesson, look, bob, cy):
    bob.open(ONE)
    bob.push("hint")
    cy.open(batch(cy.open(ONE), *answer(ONE)))
    assert not Start.objects.exists()
    assert [status for status, _ in look().values()] == ["working", "working"]


def test_skipping_does_not_stop_the_clock_and_coming_back_after_a_finish_starts_it_anew(lesson, look, bob, clock):
    bob.play(ONE, 0)
    clock.shift(4 * MINUTE)
    bob.play(TWO, 0)
    clock.shift(2 * MINUTE)
    assert shows(look()["Bob"], "stuck", "Began Grid 2 after skipping 1", "No finish for 6 min")
    bob.win(TWO)
    clock.shift(3 * MINUTE)
    bob.play(ONE, 0)
    clock.shift(3 * MINUTE)
    assert shows(look()["Bob"], "working", "On Grid 1 for 3 min")


def test_a_puzzle_begun_yesterday_is_timed_from_todays_first_move(lesson, look, bob, clock):
    left_open = bob.play(ONE, 0)
    clock.shift(DAY)
    assert shows(look()["Bob"], "not-started", "Last played Grid 1 at 12:00, Wed 10 Jun")
    bob.open(left_open.links[1])
    assert shows(look()["Bob"], "working", "Has just begun Grid 1")


def test_what_was_played_before_it_was_set_is_done_but_is_no_start(set_work, look, bob, cy, clock):
    for player, path in ((bob, ONE), (bob, TWO), (cy, ONE)):
        player.win(path)
    clock.shift(MINUTE)
    set_work(ONE, TWO)
    assert shows(look()["Bob"], "done", "before it was set")
    assert shows(look()["Cyril"], "not-started", "1 of 2 done")


def test_the_longest_stuck_come_first_and_their_puzzle_is_named(lesson, look, league, ada, bob, cy, new_player, clock):
    dee, eve, zed = (new_player(name) for name in ("Dee", "Eve", "Zed"))
    for player in (dee, eve, zed):
        MembershipFactory(league=lesson.league, user=player.user)
    for player, path in ((eve, ONE), (dee, TWO), (cy, TWO)):
        player.play(path, 0)
        clock.shift(5 * MINUTE)
    bob.play(ONE, 0)
    assert list(look()) == ["Eve", "Dee", "Cyril", "Zed", "Bob"]
    assert "Stuck 3 Not started 1 Working 1 Done 0" in ada.page
    assert "Grid 2 is holding up 2 pupils." in ada.page


def test_two_towers_of_one_name_are_not_taken_for_one_hard_puzzle(assign, league, ada, bob, cy, clock):
    pack = PackFactory()
    towers = PackTowerFactory.create_batch(2, pack=pack, name="Twin")
    assign(pack.get_absolute_url())
    for pupil, tower in zip((bob, cy), towers, strict=True):
        pupil.play(tower.get_absolute_url(), 0)
    clock.shift(5 * MINUTE)
    assert "Stuck 2" in ada.open(f"{league}/live")
    assert "Twin is holding up 1 pupil." in ada.page


def test_it_covers_what_is_current_or_the_one_asked_for(set_work, look, league, ada, bob):
    first = set_work(ONE)
    set_work(ONE, TWO)
    set_work(THREE, due=TODAY - DAY)
    bob.win(ONE)
    assert shows(look()["Bob"], "working", "1 of 2 done")
    assert shows(look(f"?assignment={first.number}")["Bob"], "done", "1 of 1 done")
    assert {ada.open(f"{league}/live?assignment={bad}").status for bad in ("9", "x", "9" * 30)} == {404}
    Assignment.objects.filter(deadline=first.deadline).delete()
    assert shows(look()["Bob"], "not-started", "0 of 1 done")


def test_each_members_own_puzzles_are_followed(set_work, look, bob):
    set_work(ONE, TWO, per_member=True)
    bob.open("/begin")
    bob.press(0)
    assert shows(look()["Bob"], "working", "Grid 1")


def test_a_class_with_nothing_set_is_told_so(league, ada):
    assert "There is nothing to play" in ada.open(f"{league}/live")
    assert "Get ready" in ada.open(f"{league}/live?projector=1")


def test_it_refreshes_with_no_script_until_it_is_paused(lesson, league, ada):
    assert ada.open(f"{league}/live?assignment=1").having("http-equiv")
    paused = ada.open(re.search(r'href="([^"]*)">\s*Pause', ada.page.text)[1].replace("&amp;", "&"))
    assert (paused.url, paused.having("http-equiv")) == (f"{league}/live?assignment=1&paused=1", [])
    assert "live.js" not in paused.text


def test_the_projector_is_the_same_whichever_pupil_did_what(lesson, league, ada, bob, cy):
    def street():
        return re.sub(r"\d\d:\d\d:\d\d", "", ada.open(f"{league}/live?projector=1").text.partition("<main")[2])

    Membership.objects.filter(user=bob.user).update(label="Real Name")
    bob.win(ONE)
    before = street()
    assert "Light up the street: 1 of 6" in ada.page
    assert "testserver/card" in ada.page
    assert before.count('class="lit"') == 1
    assert not re.search("Bob|Cyril|Real Name|data-pupil", ada.page.text)
    bob.user.player.gridresults.update(player=cy.user.player)
    Start.objects.all().delete()
    assert street() == before


@pytest.mark.parametrize("query", ["", "?projector=1"])
def test_its_query_count_is_flat(set_work, league, ada, query):
    def count():
        work = set_work(WALK_UP, "/tower/mill", game="towers")
        for member in MembershipFactory.create_batch(4, league=work.league):
            TowerResultFactory(player=member.user.player)
            Start.objects.create(assignment=work, member=member, puzzle="mill")
        ada.open(f"{league}/live{query}")
        return len(queries(lambda: ada.open(f"{league}/live{query}")))

    assert count() == count()


def test_begin_leads_to_the_lesson_before_homework_and_then_to_the_class(set_work, league, bob, clock):
    set_work(THREE, due=TODAY - DAY)
    set_work(TWO, due=TODAY + DAY)
    clock.shift(120 * MINUTE)
    set_work(ONE)
    for path in (ONE, TWO, THREE):
        assert bob.open("/begin").url == path
        bob.win(path)
    assert bob.open("/begin").url == f"{league}/assignments"


def test_begin_sends_a_guest_for_their_card_and_an_account_with_no_class_home(guest, ada):
    assert (guest.open("/begin").url, ada.open("/begin").url) == ("/card", "/")


def test_work_on_an_extension_is_part_of_the_lesson(set_work, look, bob, clock):
    set_work(ONE, due=TODAY - DAY).extensions.create(user=bob.user, deadline=NOON + DAY)
    set_work(TWO)
    bob.play(ONE, 0)
    assert shows(look()["Bob"], "working", "Has just begun")


def test_whoever_finishes_what_was_set_last_is_done_though_homework_is_left(set_work, look, bob, cy, clock):
    set_work(ONE, due=TODAY + DAY)
    set_work(TWO)
    bob.win(TWO)
    cy.win(ONE)
    clock.shift(6 * MINUTE)
    assert shows(look()["Bob"], "done", "1 of 2 done")
    assert shows(look()["Cyril"], "stuck")
    bob.play(ONE, 0)
    assert shows(look()["Bob"], "working")


def test_coming_back_to_a_puzzle_after_a_break_begins_it_anew(lesson, look, bob, clock):
    bob.play(ONE, 0)
    clock.shift(87 * MINUTE)
    bob.play(ONE, 1)
    clock.shift(4 * MINUTE)
    assert shows(look()["Bob"], "working", "On Grid 1 for 4 min")


def test_it_tells_a_card_that_is_not_signed_in_from_one_that_has_made_no_move(lesson, look, guest):
    zoe = enrol(lesson.league, "Zoë")
    assert shows(look()[zoe.username], "not-started", "Not signed in")
    guest.submit("/card", code=zoe.code)
    assert [name for name, (_, row) in look().items() if "Not signed in" in row] == []


def test_the_projector_speaks_the_classs_language_and_its_controls_the_teachers(assign, ada, league):
    League.objects.update(language="de")
    assign("grid:3-easy")
    page = ada.open(f"{league}/live?projector=1")
    assert [words in page for words in ("Got a card?", "Grid 1", "Not started")] == [False] * 3
    assert [words in page for words in ("Du hast eine Karte?", "Leave the projector")] == [True] * 2
    assert "Not started" in ada.open(f"{league}/live")
