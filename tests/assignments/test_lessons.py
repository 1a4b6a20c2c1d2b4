from itertools import combinations
from math import isqrt, prod

import pytest

from assignments.choices import find_source, ready_lessons
from assignments.models import Assignment
from assignments.progress import next_step
from core.clock import DAY
from lanterns.rules import LEVELS, deal_row
from leagues.models import League
from tests.factories import AssignmentFactory
from tests.playing import NOON, WALK_UP, WALK_UP_PAR
from towers.campaigns import catalog
from towers.models import Campaign, CampaignTower
from towers.rules.generators import KINDS, grow_logic
from towers.rules.reasoning import grade


@pytest.mark.parametrize("what", ["lesson:first-steps", "lesson:reasoning", "lesson:squares"])
def test_a_lesson_comes_with_a_note_and_leads_to_the_live_view(assign, ada, bob, league, what):
    assert assign(what).url == f"{league}/live"
    assignment = Assignment.objects.get()
    assignment.full_clean()
    assert assignment.note
    assert bob.open("/begin").state == "playing"
    page = ada.open(f"{league}/assignments")
    assert (page.text.count("Already set"), page.text.count(">Set this lesson<")) == (1, 2)


def test_the_lanterns_have_small_numbers_and_each_needs_a_larger_square(db):
    lesson = find_source("lesson:squares")
    rows = [deal_row(name, LEVELS[0]).numbers for name in lesson.puzzles]
    assert f"none above {max(map(max, rows))}" in lesson.size
    products = [[prod(some) for size in range(1, 6) for some in combinations(row, size)] for row in rows]
    squares = [min(each for each in row if isqrt(each) ** 2 == each) for row in products]
    assert squares == sorted(squares)


def test_the_reasoning_lesson_needs_one_clue_at_a_time_until_its_last_tower(db):
    lesson = find_source("lesson:reasoning")
    plans = [grow_logic(KINDS[name.rpartition("-")[0]], name).plan for name in lesson.puzzles]
    assert [grade(plan) for plan in plans] == [1] * 7 + [2]
    assert f"up to {max(plan.windows for plan in plans)} windows" in lesson.size


def test_first_steps_goes_without_a_tower_that_a_curator_retired(assign):
    CampaignTower.objects.filter(slug="school-shape-1").update(retired=True)
    catalog.invalidate()
    assign("lesson:first-steps")
    puzzles = Assignment.objects.get().puzzles
    assert (puzzles[0], len(puzzles)) == ("school-shape-2", 14)


def test_only_first_steps_is_withdrawn_with_night_school(assign):
    Campaign.objects.filter(slug="school").update(published=False)
    catalog.invalidate()
    page = assign("lesson:first-steps")
    assert ("not on offer" in page, "lesson:first-steps" in page.text) == (True, False)
    assert (page.text.count(">Set this lesson<"), Assignment.objects.count()) == (2, 0)


def test_a_teachers_note_comes_before_a_lessons_instructions_and_both_can_be_edited(ada, assign):
    for lesson in ready_lessons():
        assign(lesson.value, note="x" * 300)
        assignment = Assignment.objects.latest("pk")
        assert assignment.note == f"{'x' * 300} {lesson.note}"
        assignment.full_clean()


def test_the_rest_of_a_lesson_comes_before_later_work_that_shares_a_puzzle(bob, league):
    year = League.objects.get()
    AssignmentFactory(league=year, puzzles=["walk-up"])
    AssignmentFactory(league=year, puzzles=["grand"])
    AssignmentFactory(league=year, puzzles=["walk-up", "corner-shop"], deadline=NOON + 7 * DAY)
    bob.play(WALK_UP, *WALK_UP_PAR)
    assert next_step(bob.user, "towers", "walk-up").url == "/tower/grand"
    bob.win("/tower/grand")
    assert next_step(bob.user, "towers", "walk-up").url == "/tower/corner-shop"
