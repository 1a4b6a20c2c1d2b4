"""The daily totals through an upgrade, and while many players finish and sign up at once."""

import shutil

import pytest

from harness.site import ROOT
from tests.operations.crowds import Careful, saved, together
from tests.playing import WALK_UP, WALK_UP_PAR
from tests.releases.sites import RECORDED, site_at

pytestmark = pytest.mark.operations
PLAYERS = 16
MIGRATE_AND_LIST = """
from django.core.management import call_command
call_command("migrate", verbosity=0)
for total in DayTotal.objects.order_by("day"):
    print(total.day, total.players, total.returns, total.finishes, total.signups, total.rebuilt)
"""
SEVERAL_ROWS_A_DAY = """
from django.core.management import call_command
from django.db import connection
call_command("migrate", "figures", "0001", verbosity=0)
connection.cursor().execute(
    "INSERT INTO figures_daytotal (day, players, returns, finishes, signups, race_revisions, rebuilt) VALUES "
    "('2026-06-09', 4, 2, 9, 1, 0, false), ('2026-06-09', -1, 1, 2, 3, 5, true), ('2026-06-10', 7, 0, 1, 0, 0, false)"
)
"""
SUMS = """
from django.db.models import Sum
print(*DayTotal.objects.aggregate(Sum("players"), Sum("finishes"), Sum("signups")).values(), PlayDay.objects.count())
"""


def test_a_site_that_kept_no_totals_gets_them_from_its_results(tmp_path):
    site = site_at(RECORDED, tmp_path)
    site.data.mkdir()
    shutil.copy(ROOT / "tests/releases/8a8dba4/lamplighter.sqlite3", site.data)
    assert site.ask(MIGRATE_AND_LIST).splitlines() == ["2026-06-09 3 0 3 5 True", "2026-06-10 10 2 19 0 True"]


def test_a_day_that_had_several_rows_gets_their_sum(new_site, new_database):
    printed = new_site(DATABASE_URL=new_database()).ask(SEVERAL_ROWS_A_DAY + MIGRATE_AND_LIST)
    assert printed.splitlines() == ["2026-06-09 3 3 11 4 True", "2026-06-10 7 0 1 0 False"]


def test_no_count_is_lost_and_nobody_deadlocks(migrated_site):
    site = migrated_site("postgresql").start()

    def finish_twice_and_sign_up(number):
        player = Careful(site.root)
        assert saved(player.play(WALK_UP, *WALK_UP_PAR))
        player.sign_up(f"Player{number}")
        assert saved(player.play(WALK_UP, *WALK_UP_PAR))

    together(finish_twice_and_sign_up, range(PLAYERS))
    players, finishes, signups, play_days = map(int, site.ask(SUMS).split())
    assert (players, finishes, signups) == (play_days, 2 * PLAYERS, PLAYERS)
    assert "deadlock" not in site.log
