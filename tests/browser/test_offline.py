"""Play with no connection. The site is really stopped, because a browser's offline switch may miss its worker."""

import os
import re
import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from harness.chromium import CHROMIUM, HEADLESS_SHELL, PHONE, QUIET
from harness.players import PASSWORD
from harness.site import Site, wait_until
from tests.browser.driving import (
    click,
    control,
    expect_game,
    faults,
    new_account,
    open_instant,
    press,
    settled,
    win_daily,
)
from tests.playing import WALK_UP, WALK_UP_PAR, answer

GRID, ROW = "/grid/5-normal-1", "/lanterns/row-4-0"
EVERYTHING_KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            const response = await cache.match(request, {ignoreVary: true});
            if (!response) continue; // deleted meanwhile
            kept[new URL(request.url).pathname] = [name, response.headers.get("Cache-Control"), await response.text()];
        }
    }
    return kept;
}"""


@pytest.fixture
def site(tmp_path, template):
    with Site(tmp_path / "site").copy_data_from(template).start(workers=1) as site:
        yield site


@pytest.fixture
def page(browse, site):
    return browse(scripts=True, base_url=site.root)


@contextmanager
def unreachable(site):
    site.stop(signal.SIGKILL)
    yield
    site.start(workers=1)


def kept(page):
    return page.evaluate(EVERYTHING_KEPT)


def wait_until_kept(page, *paths):
    """With the next towers, and a worker that is ready to serve them."""
    wanted = {*paths, "/offline", *page.request.get("/offline.json").json()["towers"]}
    wait_until(lambda: wanted <= kept(page).keys(), 30)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def stars(page):
    return {each["puzzle"]: each["stars"] for each in page.request.get("/me.json").json()["results"]}


def finishes(page):
    return [len(each["finishes"]) for each in page.request.get("/me.json").json()["results"]]


def solve_unsent(page, cells):
    press(page, *cells)
    expect(page.get_by_text("Waiting for the site to save it")).to_be_visible()


def test_two_towers_finished_with_no_connection_after_a_restart_are_saved_once(playwright, site, tmp_path):
    @contextmanager
    def browser():
        options = {"base_url": site.root, "viewport": PHONE, "reduced_motion": "reduce", "args": QUIET}
        program = HEADLESS_SHELL or CHROMIUM
        with playwright.chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=program, **options
        ) as context:
            yield context.new_page()

    with browser() as page:
        page.goto("/")
        wait_until_kept(page)
        first, second, *others = page.request.get("/offline.json").json()["towers"]
    code = "from tests.playing import answer; print(*answer({!r}))"
    answers = [[int(cell) for cell in site.ask(code.format(path)).split()] for path in (first, second)]

    with unreachable(site), browser() as page:
        page.goto("/")
        expect(page.get_by_text("The site cannot be reached")).to_be_visible()
        expect(page.locator(".tile")).to_have_count(10)
        assert faults(page) == []
        page.locator(".tile").first.click()
        solve_unsent(page, answers[0])
        click(page, "Play on")
        assert page.url == site.root + second
        solve_unsent(page, answers[1])
        page.goto("/")
        expect(page.get_by_text("Solved, not saved yet").filter(visible=True)).to_have_count(2)

    with browser() as page:
        page.goto("/")
        expect(page.get_by_text("6 of")).to_be_visible()
        page.goto(first)
        page.goto("/")
        assert stars(page) == {first.rpartition("/")[2]: 3, second.rpartition("/")[2]: 3}
        assert finishes(page) == [1, 1]
        wait_until_kept(page)
        assert page.request.get("/offline.json").json()["towers"][:8] == others


@pytest.mark.parametrize("path", [GRID, ROW, "/logic/plus-1-5"])
def test_an_account_reloads_a_game_in_progress_with_no_connection_and_finishes_it(page, site, path):
    new_account(page, site, "Ada")
    first, second, *rest = answer(path)
    open_instant(page, path)
    press(page, first)
    settled(page)
    wait_until_kept(page, path)
    with unreachable(site):
        press(page, second)
        page.reload()
        expect_game(page, presses=2)
        solve_unsent(page, rest)
    expect_game(page, state="won")
    assert stars(page) == {path.rpartition("/")[2]: 3}


def test_each_opening_of_a_copy_is_a_run_of_its_own(page, site):
    open_instant(page, WALK_UP)
    wait_until_kept(page, WALK_UP)
    before_the_hint = kept(page)[WALK_UP]
    control(page, "Hint").click()
    expect_game(page, hints=1)
    wait_until(lambda: kept(page)[WALK_UP] != before_the_hint, 30)
    with unreachable(site):
        page.goto("/")
        page.goto(WALK_UP)
        solve_unsent(page, WALK_UP_PAR)
    expect_game(page, state="won")
    (result,) = page.request.get("/me.json").json()["results"]
    assert (result["stars"], result["helped"], result["best"]) == (3, True, None), "as after Restart"


def test_only_a_daily_that_was_started_can_be_played_and_it_is_timed_until_it_arrives(page, site):
    page.goto("/lanterns/daily")
    covered = page.url.removeprefix(site.root)
    page.goto("/tower/daily")
    started = page.url.removeprefix(site.root)
    click(page, "Start")
    wait_until_kept(page, started)
    assert covered not in kept(page)
    with unreachable(site):
        page.goto(covered)
        expect(page.get_by_role("heading", name="Play with no connection")).to_be_visible()
        expect(page.locator(".tile").first).to_have_attribute("href", started)
        page.goto("/tower/daily")
        expect(page.get_by_text("Your clock runs until it is back")).to_be_visible()
        solve_unsent(page, answer(started))
        solved = page.evaluate("new Date().toISOString()")
    expect_game(page, state="won")
    (entry,) = page.request.get("/me.json").json()["daily"]
    assert entry["finished"] > solved


@pytest.mark.parametrize("leaving", ["sign out", "delete", "deleted elsewhere"])
def test_nothing_private_is_kept_and_the_next_person_finds_nothing_of_the_last(page, site, leaving):
    twin = new_account(page, site, "Augusta")
    twin.submit("/leagues", name="Night Owls")
    for path in ("/me", "/leagues", "/today", "/", GRID):
        page.goto(path)
    wait_until_kept(page, GRID)
    for path, (_, cache_control, text) in kept(page).items():
        assert "no-store" not in cache_control, path
        assert "Augusta" not in text, path
        assert "Night Owls" not in text, path

    if leaving == "sign out":
        page.goto("/account/logout")
        click(page, "Sign out")
    elif leaving == "delete":
        page.goto("/account/delete")
        page.get_by_label("password").fill(PASSWORD)
        click(page, "Delete your account")
    else:
        site.ask("from django.contrib.sessions.models import Session; Session.objects.all().delete()")
        page.goto("/")
    wait_until(lambda: GRID not in kept(page), 30)
    page.goto("/")
    wait_until_kept(page)
    assert GRID not in kept(page)


def test_a_new_release_replaces_every_copy_and_keeps_the_list(page, site):
    open_instant(page, GRID)
    wait_until_kept(page, GRID)
    (old,) = page.evaluate("caches.keys()")
    with unreachable(site):
        site.environment["SECRET_KEY"] = "which makes every token of the old copies worthless"
    page.goto("/how-it-works")  # which has no script, so the browser's own check has to find the release
    wait_until(lambda: old not in page.evaluate("caches.keys()"), 30)
    with unreachable(site):
        page.goto(GRID)
        solve_unsent(page, answer(GRID))
    expect_game(page, state="won")
    assert stars(page) == {"5-normal-1": 3}


def test_a_connection_that_carries_nothing_gives_way_to_the_copy_and_then_to_the_site(page, site):
    new_account(page, site, "Ada")
    open_instant(page, GRID)
    wait_until_kept(page, GRID)
    (worker,) = site.workers()
    os.kill(worker, signal.SIGSTOP)
    page.goto(GRID)
    press(page, 0)
    expect(page.get_by_role("link", name="Ada")).to_have_count(0)
    os.kill(worker, signal.SIGCONT)
    expect(page.get_by_role("link", name="Ada")).to_be_visible()
    expect_game(page, presses=1)


def test_a_browser_that_knows_it_is_offline_shows_the_list_for_any_page(page, site):
    page.goto("/")
    wait_until_kept(page)
    page.context.set_offline(True)
    page.goto("/leaderboard/week")
    expect(page.locator(".tile")).to_have_count(10)
    page.context.set_offline(False)
    expect(page).to_have_title(re.compile("week", re.IGNORECASE))


def test_a_link_on_another_site_still_records_nothing_through_the_worker(page, site):
    open_instant(page, WALK_UP)
    wait_until_kept(page, WALK_UP)
    press(page, *WALK_UP_PAR[:-1])
    settled(page)
    winning = site.root + page.locator(f'[data-cell="{WALK_UP_PAR[-1]}"]').get_attribute("href")
    page.goto(f"http://localhost:{site.port}/privacy")
    with page.expect_navigation():
        page.evaluate("url => { location.href = url }", winning)
    expect(page.get_by_text("Looking at it earns nothing")).to_be_visible()
    assert stars(page) == {}


def test_a_puzzle_is_kept_while_the_browser_puts_off_its_check_for_updates(page):
    page.goto("/")
    wait_until_kept(page)
    page.add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")
    open_instant(page, GRID)
    wait_until_kept(page, GRID)


def test_a_challenge_that_was_started_is_finished_from_its_link_with_no_connection(browse, page, site):
    sender = browse(scripts=True, base_url=site.root)
    win_daily(sender, "/tower")
    link = sender.locator("#share").input_value().split()[-1]
    daily = link.removeprefix(site.root).partition("/beat/")[0]
    page.goto(link)
    click(page, "Start")
    wait_until_kept(page, daily)
    with unreachable(site):
        page.goto(link)
        solve_unsent(page, answer(daily))
    expect(page.locator(".note .verdict")).to_be_visible()


def test_the_list_offers_no_tower_once_instant_moves_is_off(page):
    open_instant(page, GRID)
    wait_until_kept(page, GRID)
    open_instant(page, WALK_UP)
    page.get_by_text("Menu", exact=True).click()
    click(page, "Instant moves")
    wait_until(lambda: not any(path.startswith("/tower/") for path in kept(page)), 30)
    page.goto("/offline")
    expect(page.locator(".tile")).to_have_count(1)


def test_the_list_says_that_the_site_is_back_once_it_has_saved_a_finish(page, site):
    open_instant(page, GRID)
    wait_until_kept(page, GRID)
    with unreachable(site):
        solve_unsent(page, answer(GRID))
        page.goto("/")
        expect(page.get_by_text("The site cannot be reached")).to_be_visible()
    expect(page.get_by_text("The site is back")).to_be_visible()
    expect(page.get_by_text("The site cannot be reached")).to_be_hidden()


def test_start_with_no_connection_shows_the_list_and_then_the_cover_again(page):
    page.goto("/tower/daily")
    wait_until_kept(page)
    page.context.set_offline(True)
    click(page, "Start")
    expect(page.locator(".tile")).to_have_count(10)
    page.context.set_offline(False)
    expect_game(page, state="covered")


def test_a_list_that_was_reloaded_too_soon_gives_way_once_the_site_answers(page, site):
    page.goto("/tower/daily")
    wait_until_kept(page)
    with unreachable(site):
        page.goto("/tower/daily")
        click(page, "Try again")
        expect(page.get_by_text("The site cannot be reached")).to_be_visible()
    expect_game(page, state="covered")


def test_the_words_for_no_connection_cover_nothing_on_a_phone_held_sideways(page):
    page.set_viewport_size({"width": 740, "height": 330})
    open_instant(page, ROW)
    page.context.set_offline(True)
    press(page, 0)
    expect(page.locator(".offline")).to_be_visible()
    words, board, controls = (page.locator(each).bounding_box() for each in (".offline", ".board", ".controls"))
    assert words["x"] >= board["x"] + board["width"]
    assert words["y"] + words["height"] <= controls["y"]


def test_what_is_kept_follows_the_language_switch(page, site):
    open_instant(page, GRID)
    wait_until_kept(page, GRID)
    click(page, "Polski")
    wait_until(lambda: [name.split()[-1] for name in page.evaluate("caches.keys()")] == ["pl"], 60)
    with unreachable(site):
        page.goto(GRID)
        expect(page.locator("[data-copy]")).to_have_count(1)
        expect(control(page, "Od nowa")).to_be_visible()
