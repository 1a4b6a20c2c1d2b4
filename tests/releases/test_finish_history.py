"""Stored finishes that the recorded releases happen not to hold."""

from importlib import import_module

import pytest

from towers.models import TowerResult

migration = import_module("core.daily.migrations.0007_one_history")
SECOND = 1_000_000


def old_finish(second, stars, presses, hints=0, clean=False):
    verdict = {"stars": stars, "presses": presses, "hints": hints, "seconds": 10, "clean": clean}
    return {"began": second * SECOND, "finish": verdict}


def upgraded(*finishes, helps=()):
    for stored in finishes:
        migration.complete(stored, helps)
    return TowerResult(finishes=list(finishes))


@pytest.mark.parametrize(
    ("stored", "helps", "from_start"),
    [
        (old_finish(0, 2, 7, clean=True), [], True),
        (old_finish(0, 2, 5), [], False),
        (old_finish(0, 2, 5), [20 * SECOND], False),
        (old_finish(30, 3, 5), [20 * SECOND], True),
        (old_finish(30, 1, 5), [20 * SECOND], False),
        (old_finish(30, 1, 5, hints=1), [35 * SECOND], True),
    ],
)
def test_its_verdict_shows_whether_a_finish_was_from_the_start(stored, helps, from_start):
    assert upgraded(stored, helps=helps).history[0].from_start == from_start


def test_a_contender_that_later_finishes_pushed_out_comes_back():
    result = upgraded(old_finish(100, 2, 9, clean=True))
    migration.enter({"helped": False, "presses": 7, "made": 50 * SECOND, "stars": 2}, result.finishes, 20 * SECOND)
    assert [(each.presses, each.seconds, each.unaided) for each in result.contenders] == [(7, 30, True)]
    assert len(result.history) == 2
