from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from albums.models import SavedAlbum
from core.accounts.models import Player
from core.daily.models import Entry
from core.guards.models import RateCounter
from core.operations.server import prune_if_due
from tests.factories import TowerResultFactory
from tests.playing import DAILY, NOON, WALK_UP, answer


@pytest.fixture
def prune(clock):
    def on(days, seconds=0, **options):
        clock.move_to(NOON + timedelta(days, seconds))
        call_command("prune", **{"verbosity": 0} | options)

    return on


@pytest.mark.parametrize("path", [WALK_UP, DAILY, "/lanterns/row-0-0", "/grid/3-easy-1"])
def test_a_guests_result_goes_after_400_days_and_then_the_guest(guest, prune, path):
    guest.win(path)
    prune(400, -60)
    assert (len(guest.results()), Entry.objects.count()) == (1, path == DAILY)
    prune(400, 60)
    assert not Player.objects.exists()


def test_an_accounts_results_stay(ada, prune):
    ada.win(DAILY)
    prune(3000)
    ada.sign_in("ada")
    assert (len(ada.results()), Entry.objects.count()) == (1, 1)


def test_a_hint_begins_the_400_days_again_for_that_puzzle_and_its_entry(guest, prune, clock):
    guest.win(DAILY)
    guest.win(WALK_UP)
    clock.shift(timedelta(300))
    guest.post(f"{DAILY}/0/hint")
    prune(699)
    assert (list(guest.results()), Entry.objects.count()) == ([DAILY.split("/")[-1]], 1)


def test_a_guest_who_still_plays_keeps_their_grid_bests_and_no_other_boards(guest, prune, clock):
    guest.win("/grid/3-easy-1")
    guest.win("/grid/3-easy-2", detour=(0, 0) * 3)
    guest.post("/grid/4-easy-1/0/hint")
    clock.shift(timedelta(300))
    guest.win(WALK_UP)
    prune(401)
    assert set(guest.results()) == {"3-easy-1", "walk-up"}
    assert f"Best {len(answer('/grid/3-easy-1'))}" in guest.open("/grid")
    prune(701)
    assert guest.results() == {}


def test_an_album_lasts_until_the_day_that_its_page_names(guest, prune):
    assert "Kept until 8 September 2026" in guest.save_album()
    prune(90)
    assert (SavedAlbum.objects.filter(featured=False).count(), Player.objects.count()) == (1, 1)
    prune(91)
    assert (SavedAlbum.objects.filter(featured=False).count(), Player.objects.count()) == (0, 0)
    prune(3000)
    assert SavedAlbum.objects.count() == 4


def test_counters_and_sessions_go_when_they_expire(guest, prune):
    guest.sign_up("Ada")
    prune(0, 3540)
    assert RateCounter.objects.exists()
    prune(0, 3660)
    assert not RateCounter.objects.exists()
    prune(400, -60)
    assert Session.objects.exists()
    prune(400, 60)
    assert not Session.objects.exists()


def test_it_states_rules_and_counts_works_in_batches_and_can_be_quiet(db, prune, capsys, monkeypatch):
    monkeypatch.setattr("pages.management.commands.prune.BATCH_SIZE", 2)
    TowerResultFactory.create_batch(5)
    prune(401, dry_run=True, verbosity=1)
    assert "Would remove 5 guests’ Towers results: they go 400 days after" in capsys.readouterr().out
    prune(401, verbosity=1)
    assert "Removed 5 guests’ Towers results" in capsys.readouterr().out
    prune(401)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("days", "guests"), [(91, 1), (401, 5), (701, 7)])
def test_a_dry_run_writes_nothing_and_foretells_every_count(ada, new_player, prune, clock, capsys, days, guests):
    for path in (WALK_UP, DAILY, "/lanterns/row-0-0", "/grid/3-easy-1"):
        new_player().win(path)
        ada.win(path)
    new_player().save_album()
    returning = [new_player(), new_player()]
    returning[0].win("/grid/3-easy-1")
    returning[1].win(DAILY)
    clock.shift(timedelta(days=min(days, 300) - 1))
    for guest in returning:
        guest.win(WALK_UP)
    with CaptureQueriesContext(connection) as queries:
        prune(days, dry_run=True, verbosity=1)
    assert all(query["sql"].lstrip().startswith("SELECT") for query in queries)
    foretold = capsys.readouterr().out
    prune(days, verbosity=1)
    assert f"Would remove {guests} guests:" in foretold
    assert capsys.readouterr().out == foretold.replace("Would remove", "Removed")


def test_the_admin_says_when_it_last_ran(curator, prune, clock):
    assert "Last prune never" in curator.open("/admin/")
    prune(0)
    clock.shift(7300)
    assert "Last prune 2 hours ago" in curator.open("/admin/")


def test_upkeep_prunes_once_a_day_and_tries_a_failed_prune_again_an_hour_later(db, clock, capsys):
    def prunes():
        prune_if_due()
        return "Removed" in capsys.readouterr().out

    assert [prunes(), prunes()] == [True, False]
    clock.shift(24 * 3600)
    with (
        mock.patch("pages.management.commands.prune.remove_in_batches", side_effect=OSError("gone")),
        pytest.raises(OSError, match="gone"),
    ):
        prune_if_due()
    assert not prunes()
    clock.shift(3600)
    assert [prunes(), prunes()] == [True, False]
