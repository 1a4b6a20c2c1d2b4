"""A database that is locked, full, stopped or hung, under the real server."""

import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import urlencode

import psycopg
import pytest

from harness.players import PASSWORD
from harness.site import wait_until
from tests.operations.crowds import Careful, saved, together
from tests.playing import WALK_UP, WALK_UP_PAR, answer

pytestmark = pytest.mark.operations


@contextmanager
def locked(site, postgres):
    with closing(sqlite3.connect(site.data / "lamplighter.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def locked_whole(site, postgres):
    """With a rollback journal, this keeps readers out too."""
    with closing(sqlite3.connect(site.data / "lamplighter.sqlite3")) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def full(site, postgres):
    """No worker may write a byte to any file."""

    def limit(size):
        for worker in site.workers():
            resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(0)
    yield
    limit(resource.RLIM_INFINITY)


@contextmanager
def stopped(site, postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def paused(site, postgres):
    return postgres.paused()


@contextmanager
def tables_locked(site, postgres):
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        database.execute("LOCK TABLE accounts_player, core_mark IN EXCLUSIVE MODE")
        yield


@pytest.fixture
def site(new_site, postgres, fault):
    """With one worker, so that no other can step in."""
    url = "" if fault in (locked, locked_whole, full) else postgres.new_database()
    return new_site(DATABASE_URL=url).start(workers=1)


def timed(call, *arguments):
    began = time.monotonic()
    return call(*arguments), time.monotonic() - began


def press_save(player, page):
    (form,) = [form for form in page.having("action") if form["method"] == "get"]
    return player.open(f"{form['action']}?{urlencode(page.hidden_fields)}")


@pytest.mark.parametrize("fault", [locked, locked_whole, full, stopped, paused, tables_locked])
def test_everybody_plays_through_a_fault_and_saves_the_finish_afterwards(site, postgres, fault):
    players = [Careful(site.root) for _ in range(4)]
    players[3].sign_up("Ada")
    daily = players[1].open("/tower/daily").url
    paths = [WALK_UP, daily, "/tower/random-3", daily]
    for player, path in zip(players, paths, strict=True):
        player.play(path, answer(path)[0])
    with fault(site, postgres):
        finishes = together(lambda n: players[n].press(*answer(paths[n])[1:]), range(4))
    assert all("was not saved" in page for page in finishes)
    assert "Sign in" not in finishes[3]
    for player, page in zip(players, finishes, strict=True):
        assert saved(press_save(player, page))
        assert [result["stars"] for result in player.results().values()] == [3]
    assert players[3].open(f"/leaderboard/towers/{daily[-10:]}.json").json()["entries"][0]["name"] == "Ada"


@pytest.mark.parametrize("fault", [locked, locked_whole, stopped, paused, tables_locked])
def test_waiting_requests_hold_up_no_move_and_each_ends_in_time(site, postgres, fault):
    """The bounds are the site's promises, far above what a move takes and far below a wait for the database."""
    mover, member, finishers = site.player(), site.player(), [site.player() for _ in range(12)]
    member.sign_up("Ada")
    moves = [mover.open(WALK_UP).links[1], f"{WALK_UP}/3", "/robots.txt"]
    finishes = [player.open("/tower/first-light").links[2] for player in finishers]
    with fault(site, postgres), ThreadPoolExecutor(32) as pool:
        health = [pool.submit(timed, site.player().open, "/healthz") for _ in range(6)]
        others = [pool.submit(timed, player.open, url) for player, url in zip(finishers, finishes, strict=True)]
        others.append(pool.submit(timed, member.open, "/me"))
        until, answers = time.monotonic() + 7, []
        while time.monotonic() < until:
            answers += [timed(mover.open, url) for url in moves]
            time.sleep(0.02)
        health, others = ([each.result() for each in futures] for futures in (health, others))
    assert {page.status for page, _ in answers} == {200}
    assert max(seconds for _, seconds in answers) < 1
    assert {page.status for page, _ in health} == {503}
    assert max(seconds for _, seconds in health) < 5
    assert max(seconds for _, seconds in others) < 8
    wait_until(lambda: site.player().open("/healthz").status == 200, seconds=5)
    assert site.ask("print(TowerResult.objects.count())") == "0"


@pytest.mark.parametrize("fault", [stopped])
def test_an_account_that_cannot_be_read_may_restart_and_do_nothing_else(site, postgres, fault):
    ada = site.player()
    ada.sign_up("Ada")
    page = ada.play(WALK_UP, *WALK_UP_PAR[:2])
    with fault(site, postgres):
        assert [ada.post(page.action(button)).status for button in ("hint", "restart")] == [429, 200]
        assert [ada.open(path).status for path in ("/me", "/me.json", "/account")] == [503] * 3
    assert "Connection refused" in site.log


@pytest.mark.parametrize("fault", [full, locked])
def test_a_failed_write_leaves_todays_daily_covered(site, postgres, fault):
    guest = site.player()
    site.ask("SavedAlbum.objects.update(opened='2026-01-01')")
    guest.open(WALK_UP)
    guest.push("hint")
    with fault(site, postgres):
        assert guest.push("restart").status == guest.open("/album/owl").status == 200
        assert site.player().open("/tower/daily").state == guest.open("/tower/daily").state == "covered"


@pytest.mark.parametrize("fault", [full])
def test_forms_on_a_full_disk_say_that_nothing_was_saved(site, postgres, fault):
    ada, new = site.player(), {"new_password1": "another lamp post", "new_password2": "another lamp post"}
    ada.sign_up("Ada")
    with fault(site, postgres):
        assert ada.submit("/account").status in (200, 503)  # it changes nothing, and so may need no write
        pages = [
            ada.submit("/account", private="on"),
            ada.submit("/account/password", old_password=PASSWORD, **new),
            ada.submit("/account/logout"),
        ]
    assert [(page.status, "nothing was saved" in page) for page in pages] == [(503, True)] * 3
    assert ada.data().items() >= {"name": "Ada", "private": False}.items()
