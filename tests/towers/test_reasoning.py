"""The engine, against trying every set of windows and every set of switches."""

import random

import pytest

from tests.towers.checker import Sheet, all_answers, grade_of, steps_of_depth
from towers.rules.plan import Plan
from towers.rules.reasoning import Deduction, grade, next_deduction, settled
from towers.rules.wiring import WIRINGS


def solvable_plans(wiring, count=120):
    rng = random.Random(wiring)
    for _ in range(count):
        height, width = rng.choice([(2, 5), (3, 3), (3, 4), (4, 3), (4, 4)])
        rows = tuple("".join(rng.choices("o*#", (8, 2, 1), k=width)) for _ in range(height))
        plan = Plan(rows, wiring, rng.choice(["lit", "dark"]))
        plan = plan.flipped(plan.wrong).pressed(rng.getrandbits(16) & plan.pressable)
        if 0 < plan.pressable.bit_count() <= 11:
            yield plan


def steps(plan):
    pressed = left = 0
    while step := next_deduction(plan, pressed, left):
        yield step
        if step.press:
            pressed |= 1 << step.switch
        else:
            left |= 1 << step.switch


@pytest.mark.parametrize("wiring", WIRINGS)
def test_the_grade_is_the_least_depth_that_decides_every_switch(wiring):
    grades = [(grade(plan), grade_of(Sheet(plan))) for plan in solvable_plans(wiring)]
    assert all(ours == theirs for ours, theirs in grades)
    assert len({ours for ours, _ in grades}) >= 3


@pytest.mark.parametrize("wiring", WIRINGS)
def test_what_a_step_decides_holds_in_every_answer_and_a_grade_means_one_answer(wiring):
    for plan in solvable_plans(wiring):
        answers = all_answers(Sheet(plan))
        for step in steps(plan):
            assert {plan.places[step.switch] in answer for answer in answers} == {step.press}
        assert len(answers) == 1 or grade(plan) is None


@pytest.mark.parametrize("wiring", WIRINGS)
def test_whatever_is_decided_the_next_deduction_is_one_of_the_shallowest(wiring):
    rng = random.Random(1)
    for plan in solvable_plans(wiring):
        sheet, decided = Sheet(plan), rng.getrandbits(16) & rng.getrandbits(16) & plan.pressable
        pressed = decided & rng.getrandbits(16)
        undecided = sheet.places(plan.pressable & ~decided)
        shallowest = next(filter(None, (list(steps_of_depth(sheet, undecided, d)) for d in (1, 2, 3))), None)
        step = next_deduction(plan, pressed, decided ^ pressed)
        if shallowest is None:
            assert step is None
        else:
            assert (sheet.places(step.windows), plan.places[step.switch]) in shallowest
        reached = {window for switch in undecided for window in sheet.wires[switch]}
        assert sheet.places(settled(plan, decided)) == set(sheet.windows) - reached


def test_with_the_top_floor_jammed_the_steps_are_a_chase():
    plan = Plan(("x*x", "...", "..."))
    assert grade(plan) == 1
    assert next_deduction(plan) == Deduction(windows=1 << 0, switch=3, press=True)
