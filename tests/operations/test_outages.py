"""A database that is locked, full or stopped, under the real server."""

from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

from harness.players import PASSWORD
from harness.site import wait_until
from tests.operations.crowds import saved, together
from tests.operations.databases import connect, count, sql
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations


@contextmanager
def locked(site, postgres):
    with connect(site) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def locked_whole(site, postgres):
    """With a rollback journal, this keeps readers out too."""
    with connect(site) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def full(site, postgres):
    return site.disk_full()


@contextmanager
def stopped(site, postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


@contextmanager
def tables_locked(site, postgres):
    with connect(site) as database:
        database.execute("BEGIN; LOCK TABLE accounts_player, accounts_user, core_mark IN EXCLUSIVE MODE")
        yield


@pytest.fixture
def site(migrated_site, fault):
    """With one worker, so that no other can step in."""
    vendor = "sqlite" if fault in (locked, locked_whole, full) else "postgresql"
    return migrated_site(vendor, DJANGO_SETTINGS_MODULE="tests.operations.impatient_settings").start(1)


def try_again(player, page):
    """By the page's button, or by a reload where the page itself could not be made."""
    if page.status == 503:
        return player.open(page.url)
    (form,) = [form for form in page.having("action") if form["method"] == "get"]
    return player.open(f"{form['action']}?{urlencode(page.hidden_fields)}")


@pytest.mark.parametrize("fault", [locked, locked_whole, full, stopped, tables_locked])
def test_a_fault_gets_503_and_afterwards_the_site_recovers_and_takes_the_finish(site, postgres, fault):
    guest, ada, (*most, last) = site.player(), site.player(), WALK_UP_PAR
    ada.sign_up("Ada")
    guests_finish, adas_finish = (player.play(WALK_UP, *most).links[last] for player in (guest, ada))
    settings = ada.open("/account").hidden_fields | {"private": "on"}
    requests = [
        lambda: site.player().open("/healthz"),
        lambda: ada.send("POST", "/account", settings),
        lambda: guest.send("GET", guests_finish),
        lambda: ada.send("GET", adas_finish),
    ]
    with fault(site, postgres):
        health, form, *finishes = together(lambda request: request(), requests)
    assert [(page.status, "retry-after" in page.headers) for page in (health, form)] == [(503, True)] * 2
    assert "cannot reach its records" in form
    assert all(page.status == 503 or page.having("data-retry") for page in finishes), finishes
    assert fault is not stopped or "Connection refused" in site.log
    wait_until(lambda: site.player().open("/healthz").status == 200)
    assert (count(site), ada.data()["private"]) == (0, False)
    for player, page in zip((guest, ada), finishes, strict=True):
        assert saved(try_again(player, page))
        assert player.results()["walk-up"]["stars"] == 3


@pytest.mark.parametrize("fault", [locked_whole, full, stopped])
def test_todays_daily_is_never_shown_uncovered(site, postgres, fault):
    guest = site.player()
    guest.open(WALK_UP)
    guest.push("hint")
    with fault(site, postgres):
        pages = together(lambda player: player.open("/tower/daily"), [guest, site.player()])
    assert all(page.status == 503 or page.state == "covered" for page in pages)


@pytest.mark.parametrize("fault", [full])
def test_a_session_that_cannot_be_saved_gets_503(site, postgres, fault):
    ada, new = site.player(), {"new_password1": "another lamp post", "new_password2": "another lamp post"}
    ada.sign_up("Ada")
    with fault(site, postgres):
        pages = [ada.submit("/account/password", old_password=PASSWORD, **new), ada.submit("/account/logout")]
    assert [(page.status, "cannot reach its records" in page) for page in pages] == [(503, True)] * 2
    assert ada.data()["name"] == "Ada"


def test_time_limits_hold_for_requests_and_not_for_commands_or_upkeep(migrated_site):
    site = migrated_site("postgresql")
    sql(
        site,
        "CREATE TABLE limits (name text, seconds text);"
        "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO limits VALUES (NEW.name, "
        "current_setting('lock_timeout') || ' ' || current_setting('statement_timeout')); RETURN NULL; END $$;"
        "CREATE TRIGGER note AFTER INSERT ON core_mark FOR EACH ROW EXECUTE FUNCTION note()",
    )
    site.launch(1, ["--upkeep"]).ready()
    wait_until(lambda: count(site, "limits WHERE name = 'pruned'"))
    limits = dict(sql(site, "SELECT * FROM limits"))
    assert [limits[name] for name in ("health", "key", "backed up", "pruned")] == ["5s 10s", "0 0", "0 0", "0 0"]


def test_requests_reuse_their_connections(migrated_site):
    site = migrated_site("postgresql").start(1)
    sessions = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    before = set(sql(site, sessions))
    together(lambda _: site.player().open("/healthz"), range(20))
    after = set(sql(site, sessions))
    assert before & after
    assert len(after) <= 4
