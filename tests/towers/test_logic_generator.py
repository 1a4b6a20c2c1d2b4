from datetime import date, timedelta
from functools import cache
from hashlib import sha256

import pytest

from tests.sampling import sampled
from tests.towers.checker import Sheet, has_quiet_pattern, work_out
from towers.rules import generators
from towers.rules.generators import KINDS, daily_kind, grow_daily_logic, grow_logic

YEAR = [date(2026, 1, 5) + timedelta(days) for days in range(365)]  # from a Monday


@cache
def tower_of(kind, seed):
    return grow_logic(KINDS[kind], f"{kind}-{seed}")


def grown(kind, count):
    return [tower_of(kind, seed) for seed in range(count)]


def check(tower, kind):
    sheet = Sheet(tower.plan)
    pressed, undecided = work_out(sheet, kind.grade)
    assert tower.plan.wiring == kind.wiring
    assert (undecided, sheet.dark_after(pressed), len(pressed)) == (set(), set(), tower.par)
    assert not has_quiet_pattern(sheet)
    assert pressed & work_out(sheet, kind.grade - 1)[1], "easier steps find every press"
    assert 4 * tower.par >= len(sheet.wires) >= 0.6 * len(sheet.windows)


def fingerprint(towers):
    return sha256(repr([(tower.plan.wiring, tower.plan.rows) for tower in towers]).encode()).hexdigest()[:12]


@pytest.mark.parametrize("count", sampled(12, 200))
@pytest.mark.parametrize("kind", KINDS)
def test_each_has_exactly_its_grade_and_one_answer(kind, count):
    for tower in grown(kind, count):
        check(tower, KINDS[kind])


@pytest.mark.operations
@pytest.mark.parametrize("kind", KINDS)
def test_they_come_in_varied_outlines(kind):
    towers = grown(kind, 200)
    assert len({tower.plan for tower in towers}) > 195
    assert len({tower.plan.places for tower in towers}) >= 12


def test_a_year_of_dailies_has_its_grades_and_one_answer_each(sweep):
    for day in sweep(YEAR):
        check(grow_daily_logic(day), daily_kind(day))


@pytest.mark.parametrize("kind", KINDS)
def test_no_jam_could_be_freed(kind):
    for tower in grown(kind, 6):
        sheet = Sheet(tower.plan)
        for jam in sheet.places(tower.plan.jammed):
            assert work_out(sheet, KINDS[kind].grade, freed=[jam])[1]


def test_the_dailies_rise_from_monday_to_sunday_and_use_every_wiring():
    assert {tuple(daily_kind(day).grade for day in YEAR[monday : monday + 7]) for monday in range(0, 364, 7)} == {
        (1, 1, 2, 2, 2, 3, 3)
    }
    assert len({daily_kind(day).wiring for day in YEAR}) == 6


def test_a_name_that_runs_out_of_tries_gets_the_first_of_its_kind(monkeypatch):
    first_good_plan = generators._first_good_plan
    monkeypatch.setattr(generators, "_first_good_plan", lambda k, name: name != "x" and first_good_plan(k, name))
    assert grow_logic(KINDS["ring-3"], "x").plan == grow_logic(KINDS["ring-3"], "ring-3-1").plan


def test_a_name_deals_the_same_tower_for_ever():
    assert grow_logic(KINDS["plus-2"], "plus-2-123").plan.rows == (
        "##oo##",
        "#.o.o#",
        "oooo..",
        "*o..*x",
        "o.ooo*",
        "o..oxo",
    )
    assert fingerprint(map(grow_daily_logic, YEAR[:70])) == "14e303f8ce2e"
    assert {kind: fingerprint(grown(kind, 12)) for kind in KINDS} == {
        "plus-1": "287758499280",
        "plus-2": "900ddc9e4375",
        "plus-3": "e65382e279ea",
        "diagonal-1": "72d25252eab0",
        "diagonal-2": "c7ba16b0b5b0",
        "diagonal-3": "7de234775b05",
        "wrap-1": "9260faae0a98",
        "wrap-2": "aa136247a203",
        "wrap-3": "e8a3cb6f0355",
        "ring-1": "c1e927edb96b",
        "ring-2": "aee8572c20cb",
        "ring-3": "081c5c27a193",
        "knight-1": "49c1c95a5ec2",
        "knight-2": "890383f1684b",
        "knight-3": "2405f4b23b79",
        "rook-2": "847f2b31487c",
        "rook-3": "28cfdedf73b9",
    }
