"""The daily totals, while many players finish and sign up at once."""

import pytest

from tests.operations.crowds import CLIENTS, Careful, saved, together
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations
SUMS = """
from django.db.models import Sum
print(*DayTotal.objects.aggregate(Sum("players"), Sum("finishes"), Sum("signups")).values(), PlayDay.objects.count())
"""
WHILE_LOCKED = """
from concurrent.futures import ThreadPoolExecutor
from django.db import transaction
day = DayTotal.objects.earliest("day").day
with ThreadPoolExecutor() as elsewhere, transaction.atomic():
    list(DayTotal.objects.select_for_update())
    elsewhere.submit(DayTotal.add, day, finishes=1).result(timeout=30)
"""


def test_no_count_is_lost_and_none_waits_for_a_locked_row(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database()).start()

    def finish_twice_and_sign_up(number):
        player = Careful(site.root)
        assert saved(player.play(WALK_UP, *WALK_UP_PAR))
        player.sign_up(f"Player{number}")
        assert saved(player.play(WALK_UP, *WALK_UP_PAR))

    together(finish_twice_and_sign_up, range(CLIENTS))
    site.ask(WHILE_LOCKED)
    players, finishes, signups, play_days = map(int, site.ask(SUMS).split())
    assert (players, finishes, signups) == (play_days, 2 * CLIENTS + 1, CLIENTS)
    assert "deadlock" not in site.log
