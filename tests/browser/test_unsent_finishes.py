"""A finish stays in the browser until the server has stored it, and belongs to one player."""

import random
import re
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from harness.players import PASSWORD
from harness.site import ROOT, SCHOOL_HOST, Site, wait_until
from lanterns.rules import LEVELS, deal_row
from tests.browser.driving import (
    HeldRequests,
    click,
    control,
    expect_game,
    new_account,
    open_instant,
    press,
    settled,
    sign_up,
)
from tests.playing import WALK_UP, WALK_UP_PAR, answer

GRID, ROW = "/grid/5-normal-1", "/lanterns/row-4-0"
WAITING, LOST = "An earlier finish is not saved yet", "cannot be saved"
NO_NETWORK = "window.fetch = () => Promise.reject(new Error('No network'))"


@pytest.fixture
def page(browse):
    return browse(scripts=True)


def stars(page):
    return {each["puzzle"]: each["stars"] for each in page.request.get("/me.json").json()["results"]}


def finish_unsent(page, url):
    """In another tab, which is closed before the network is back."""
    tab = page.context.new_page()
    tab.add_init_script(NO_NETWORK)
    tab.goto(url)
    if control(tab, "Start").count():
        click(tab, "Start")
    press(tab, *answer(tab.locator("#run").get_attribute("data-path")))
    expect(tab.get_by_text("Waiting for the site to save it")).to_be_visible()
    url = tab.url
    tab.close()
    return url


def sign_in(page, name, root=""):
    page.goto(f"{root}/account/login")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    click(page, "Sign in")


def database_of(site):
    return closing(sqlite3.connect(site.data / "lamplighter.sqlite3", isolation_level=None))


@contextmanager
def unreadable_sessions(site):
    """An account's first query then fails at once, where a lock would keep it waiting."""
    with database_of(site) as database:
        database.execute("ALTER TABLE django_session RENAME TO mislaid")
        try:
            yield
        finally:
            database.execute("ALTER TABLE mislaid RENAME TO django_session")


@pytest.mark.parametrize("path", [WALK_UP, GRID, ROW, "/logic/plus-1-1"])
def test_a_board_solved_offline_says_so_at_once_and_no_sooner(page, path):
    *most, last = answer(path)
    note = page.get_by_text("Waiting for the site to save it")
    open_instant(page, path)
    page.context.set_offline(True)
    press(page, *most)
    expect(note).to_be_hidden()
    press(page, last)
    expect(note).to_be_visible()
    page.go_back()
    expect(note).to_be_hidden()


def test_the_script_and_the_server_agree_on_which_lanterns_make_a_square(page):
    row, rng = deal_row("row-4-0", LEVELS[4]), random.Random(1)
    positions = [0, *row.square_sets, *(rng.randrange(row.pressable) for _ in range(200))]
    open_instant(page, ROW)
    page.route("**/source/*", lambda route: route.fulfill(path=ROOT / "static/js" / route.request.url.split("/")[-1]))
    verdicts = page.evaluate(
        """async positions => {
            const view = (await import("/source/game.js")).gameView();
            return positions.map(at => view.isSolved({base: {position: at.toString(16), trail: []}, steps: ['u']}));
        }""",
        positions,
    )
    assert verdicts == [row.is_won(at) for at in positions]


def test_a_finish_outlasts_a_full_disk(page, live):
    finish_unsent(page, WALK_UP)
    with live.disk_full():
        page.goto(GRID)
        expect(page.get_by_text(WAITING)).to_be_visible()
    page.reload()
    wait_until(lambda: stars(page) == {"walk-up": 3})
    expect(page.get_by_text(WAITING)).to_be_hidden()


@pytest.mark.parametrize("tab", ["left open", "closed"])
def test_a_finish_outlasts_an_unreadable_database_and_keeps_its_time(page, live, tab):
    twin = new_account(page, live, tab.replace(" ", "_"))
    page.goto("/lanterns/daily")
    click(page, "Start")
    *most, last = answer(page.url)
    press(page, *most)
    settled(page)
    with unreadable_sessions(live):
        with page.expect_response(lambda response: response.status == 503) as refusal:
            press(page, last)
        refused = datetime.now(UTC)
        assert "retry-after" in refusal.value.headers
        expect(page.get_by_text("Waiting for the site to save it")).to_be_visible()
        expect(page).to_have_url(re.compile("made="))
        if tab == "closed":
            old, page = page, page.context.new_page()
            old.close()
    if tab == "closed":
        page.goto("/lanterns/daily")
    expect_game(page, state="won")
    (entry,) = twin.data()["daily"]
    assert datetime.fromisoformat(entry["finished"]) < refused


def test_a_finish_outlasts_the_limit_and_an_open_page_tries_again_by_itself(page, template, tmp_path):
    with Site(tmp_path, NEW_RESULTS_PER_HOUR="1").copy_data_from(template).start(workers=1) as site:
        page.clock.install()
        page.goto(site.root + GRID)
        click(page, "Hint")
        finish_unsent(page, site.root + WALK_UP)
        page.goto(site.root + ROW)
        click(page, f"{WAITING}. Why?")
        expect(page.get_by_role("alert")).to_contain_text("too many new results")
        with database_of(site) as database:
            database.execute("DELETE FROM guards_counter")
        page.clock.fast_forward("01:00:00")
        expect(page.get_by_text("That is par")).to_be_visible()


def test_a_finish_outlasts_an_answer_that_is_not_the_games(page):
    open_instant(page, GRID)
    press(page, 0)
    finish_unsent(page, WALK_UP)
    held = HeldRequests(page, "**/155?*")
    for index, status in enumerate((200, 403, 429, 502)):
        page.goto(GRID)
        held[index].fulfill(status=status, body="Sign in to this network")
        expect(page.get_by_text(WAITING)).to_be_visible()
        expect(control(page, "Continue")).to_be_visible()
    page.unroute_all()
    page.reload()
    wait_until(lambda: stars(page) == {"walk-up": 3})


def test_a_later_hint_never_overtakes_a_finish(page):
    open_instant(page, WALK_UP)
    page.route("**/155?*", lambda route: route.fulfill(status=502, body="Restarting"))
    press(page, *WALK_UP_PAR)
    control(page, "Restart").click()
    expect(page.get_by_text(WAITING)).to_be_visible()
    settled(page)
    control(page, "Hint").click()
    expect(page.get_by_text("hints must wait")).to_be_visible()
    page.unroute_all()
    settled(page)
    control(page, "Hint").click()
    expect_game(page, hints=1)
    assert stars(page) == {"walk-up": 3}


def test_a_finish_of_a_puzzle_that_has_gone_is_given_up_aloud(page):
    finish_unsent(page, WALK_UP)
    page.route("**/155?*", lambda route: route.fulfill(status=404, body="There is no such tower"))
    page.goto(GRID)
    expect(page.get_by_text(LOST)).to_be_visible()
    press(page, 0)
    settled(page)
    expect(page.get_by_text(LOST)).to_be_visible()
    assert page.evaluate("localStorage.outbox") == "{}"


@pytest.mark.parametrize("prefix", ["/tower", "/lanterns"])
def test_reopening_a_daily_shows_the_finish_that_was_waiting(page, prefix):
    finish_unsent(page, f"{prefix}/daily")
    page.goto(f"{prefix}/daily")
    expect_game(page, state="won")
    expect(page.get_by_role("link", name="You would rank")).to_be_visible()
    expect(page.locator("[data-seconds]")).to_have_count(0)


def test_the_address_of_a_waiting_finish_shows_it_saved(page):
    page.goto(finish_unsent(page, WALK_UP))
    expect(page.get_by_text("That is par")).to_be_visible()


def test_a_guests_games_and_unsent_finish_follow_them_into_an_account(page):
    open_instant(page, GRID)
    press(page, 0)
    finish_unsent(page, WALK_UP)
    sign_up(page, "carries_on")
    page.goto(GRID)
    expect(control(page, "Continue")).to_be_visible()
    wait_until(lambda: stars(page) == {"walk-up": 3})


def test_a_finish_waits_for_an_account_whose_session_has_ended(page, live):
    new_account(page, live, "timed_out")
    finish_unsent(page, WALK_UP)
    page.context.clear_cookies(name="sessionid")
    open_instant(page, GRID)
    press(page, 0)
    settled(page)
    assert stars(page) == {}
    sign_in(page, "timed_out")
    page.goto(GRID)
    wait_until(lambda: stars(page) == {"walk-up": 3})


def test_on_plain_http_the_next_person_is_not_offered_the_last_ones_game(page, live):
    root = f"http://{SCHOOL_HOST}:{live.port}"
    live.player().sign_up("last_one")
    sign_in(page, "last_one", root)
    open_instant(page, root + WALK_UP)
    assert not page.evaluate("isSecureContext")
    press(page, *WALK_UP_PAR[:2])
    settled(page)
    page.goto(root + WALK_UP)
    expect(control(page, "Continue")).to_be_visible()
    page.goto(f"{root}/account/logout")
    click(page, "Sign out")
    open_instant(page, root + WALK_UP)
    expect(control(page, "Continue")).to_be_hidden()
    assert "walk-up" not in page.evaluate("JSON.stringify(localStorage)")


def test_signing_out_sends_a_waiting_finish_first(page, live):
    twin = live.player()
    twin.sign_up("leaves_soon")
    sign_in(page, "leaves_soon")
    finish_unsent(page, WALK_UP)
    page.goto("/account/logout")
    click(page, "Sign out")
    assert twin.results()["walk-up"]["stars"] == 3


def test_signing_out_says_so_before_it_discards_a_finish(page, live):
    new_account(page, live, "leaves_anyway")
    finish_unsent(page, WALK_UP)
    page.route("**/155?*", lambda route: route.fulfill(status=503, body="Restarting"))
    page.goto("/account/logout")
    control(page, "Sign out").click()
    expect(page.get_by_role("alert")).to_contain_text("signing out may discard that finish")
    click(page, "Sign out")
    expect(control(page, "Sign in")).to_be_visible()
