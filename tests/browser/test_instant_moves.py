"""The script on a bad network. Whatever becomes of the answers, the server ends where the player did."""

import random
import re

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import (
    HeldRequests,
    cell,
    click,
    control,
    expect_game,
    open_instant,
    press,
    settled,
    stop_clock,
    win_daily,
)
from tests.playing import WALK_UP, WALK_UP_PAR, answer
from tests.sampling import sampled

TOWER, GRID, ROW = "/tower/five-by-five", "/grid/5-normal-1", "/lanterns/row-4-0"
GAMES = [TOWER, GRID, ROW]
LOOK = """() => [...document.querySelectorAll('[data-cell]')].map(cell => [
    cell.dataset.on, cell.hasAttribute('data-pressed'), cell.getAttribute('aria-label'),
    [...cell.querySelectorAll('[fill]')].map(shape => shape.getAttribute('fill'))])"""
# The script gives up on a request before it sends another. Without that, two answers can really cross.
NO_ABORTING = "AbortController.prototype.abort = () => {}"
COUNT_ANSWERS = """
    window.answers = 0;
    const parse = DOMParser.prototype.parseFromString;
    DOMParser.prototype.parseFromString = function (...given) { window.answers++; return parse.apply(this, given); };"""
COUNT_REQUESTS = """() => {
    window.requests = 0;
    const send = fetch;
    window.fetch = (...given) => { window.requests++; return send(...given); }; }"""
# As in static/js/sync.js: the longest that a tap waits to be sent, and that a request waits for its answer.
LONGEST_WAIT, SLOW = 1000, 3000


@pytest.fixture
def page(browse):
    return browse(scripts=True)


def ask_for_a_held_hint(page):
    held = HeldRequests(page, "**/hint?*", times=1)
    control(page, "Hint").click()
    return held[0]


def pressed(page):
    return {int(each.get_attribute("data-cell")) for each in page.locator("[data-pressed]").all()}


def assert_server_agrees(page, cells, presses):
    """By the answer that the script shows, and by a plain load of the address."""
    settled(page)
    for _ in range(2):
        expect_game(page, presses=presses)
        assert pressed(page) == set(cells)
        page.reload()


def expect_the_clock_to_run(page):
    clock = page.locator("[data-seconds]")
    before = clock.inner_text()
    page.clock.run_for(1250)
    expect(clock).not_to_have_text(before)


def results(page):
    return [(each["stars"], each["presses"]) for each in page.request.get("/me.json").json()["results"]]


@pytest.mark.parametrize("path", GAMES)
def test_a_press_looks_at_once_as_the_server_will_draw_it(page, path):
    open_instant(page, path)
    held = HeldRequests(page)
    press(page, 0, 7, 8, 0)
    foreseen = page.evaluate(LOOK)
    assert held[0]
    page.reload()
    assert page.evaluate(LOOK) == foreseen


@pytest.mark.parametrize("path", sampled(*GAMES))
def test_failed_and_lost_answers_cost_no_tap(page, path):
    rng, trail = random.Random(path), []
    page.clock.install()
    open_instant(page, path)
    fates = ["lost", "fine", "503", "fine", "unsent", "fine"]

    def spoil(route):
        fate = fates.pop(0) if fates and route.request.resource_type == "fetch" else "fine"
        if fate == "lost":
            route.fetch()
        if fate == "fine":
            route.continue_()
        elif fate == "503":
            route.fulfill(status=503, body="Restarting")
        else:
            route.abort()

    page.route(f"**{path}/*", spoil)
    while fates:
        if trail and rng.random() < 0.25:
            control(page, "Undo").click()
            trail.pop()
        else:
            trail.append(rng.choice([0, 1, 2]))
            cell(page, trail[-1]).click()
        expect_game(page, presses=len(trail))
        page.clock.run_for(rng.choice([0, 60, 300, LONGEST_WAIT]))
    assert_server_agrees(page, [each for each in trail if trail.count(each) % 2], len(trail))


@pytest.mark.parametrize("path", sampled(GRID, TOWER, ROW))
@pytest.mark.parametrize("order", [(0, 1), (1, 0)], ids=["late", "reordered"])
def test_an_old_answer_never_undoes_a_newer_tap(page, path, order):
    page.add_init_script(NO_ABORTING + ";" + COUNT_ANSWERS)
    stop_clock(page)
    open_instant(page, path)
    held = HeldRequests(page)
    press(page, 0)
    page.clock.run_for(LONGEST_WAIT)
    press(page, 1, 2)
    page.clock.run_for(SLOW)
    for answers, index in enumerate(order, 1):
        held[index].continue_()
        page.wait_for_function("answers => window.answers == answers", arg=answers)
        assert pressed(page) == {0, 1, 2}
    assert_server_agrees(page, [0, 1, 2], 3)


def test_an_answer_that_comes_after_back_is_dropped(page):
    page.add_init_script(COUNT_ANSWERS)
    stop_clock(page)
    open_instant(page, GRID)
    held = HeldRequests(page)
    press(page, 0)
    page.clock.run_for(LONGEST_WAIT)
    page.go_back()
    expect_game(page, presses=0)
    press(page, 3)
    held[0].continue_()
    page.wait_for_function("() => window.answers")
    assert pressed(page) == {3}
    page.clock.run_for(LONGEST_WAIT)
    held[1].continue_()
    assert_server_agrees(page, [3], 1)


@pytest.mark.parametrize("path", sampled(ROW, WALK_UP, GRID))
def test_offline_play_goes_on_and_the_finish_is_sent_once(page, path):
    first, *rest = answer(path)
    stop_clock(page)
    open_instant(page, path)
    page.context.set_offline(True)
    press(page, first, first)
    page.go_back()
    expect_game(page, presses=1)
    press(page, *rest)
    expect(page.get_by_text("No connection")).to_be_visible()
    page.clock.run_for(LONGEST_WAIT - 1)
    expect(page.get_by_role("status")).to_contain_text("Pressed")
    page.evaluate(COUNT_REQUESTS)
    page.context.set_offline(False)
    expect_game(page, state="won")
    expect(page.get_by_text("No connection")).to_be_hidden()
    page.clock.run_for("01:00")
    assert page.evaluate("window.requests") == 1
    assert results(page) == [(3, len(rest) + 1)]


def test_taps_after_an_unseen_win_do_not_spoil_it(page):
    open_instant(page, WALK_UP)
    page.context.set_offline(True)
    press(page, *WALK_UP_PAR)
    cell(page, 1).click()
    page.context.set_offline(False)
    expect_game(page, state="won")
    assert_server_agrees(page, WALK_UP_PAR, 5)
    expect(page.get_by_text("That is par")).to_be_visible()


def test_restart_is_instant_too_and_an_unsent_finish_is_kept(page):
    open_instant(page, WALK_UP)
    page.context.set_offline(True)
    press(page, *WALK_UP_PAR)
    control(page, "Restart").click()
    press(page, 1)
    assert pressed(page) == {1}
    page.context.set_offline(False)
    assert_server_agrees(page, [1], 1)
    expect(page.get_by_text("3 stars at par")).to_be_visible()
    assert results(page) == [(3, 5)]


def test_a_finish_that_back_left_unsent_is_sent_too(page):
    open_instant(page, WALK_UP)
    page.context.set_offline(True)
    control(page, "Restart").click()
    press(page, *WALK_UP_PAR)
    page.go_back()
    page.context.set_offline(False)
    assert_server_agrees(page, WALK_UP_PAR[:-1], 4)
    assert results(page) == [(3, 5)]


def test_a_finish_in_a_closed_tab_is_sent_when_it_is_reopened_and_is_not_called_unfinished(page):
    page.add_init_script("window.fetch = () => Promise.reject(new Error('No network'))")
    open_instant(page, WALK_UP)
    press(page, *WALK_UP_PAR)
    later = page.context.new_page()
    page.close()
    assert results(later) == []
    with later.expect_response(re.compile("/155")):
        later.goto(WALK_UP)
    expect_game(later, state="won")
    assert results(later) == [(3, 5)]
    later.goto(WALK_UP)
    expect_game(later, state="playing")
    expect(later.get_by_text("unfinished")).to_be_hidden()


def test_back_after_a_restart_finds_the_same_run(page):
    open_instant(page, WALK_UP)
    page.context.set_offline(True)
    control(page, "Restart").click()
    press(page, 0, 2)
    page.context.set_offline(False)
    settled(page)
    click(page, "Hint")
    page.evaluate("history.go(-2)")
    expect_game(page, presses=1)
    settled(page)
    expect_game(page, hints=1)


def test_restart_clears_the_help_and_try_for_par_shows_the_board(browse):
    page = browse(scripts=True, viewport=PHONE)
    open_instant(page, GRID)
    click(page, "Show a solution")
    control(page, "Restart").click()
    expect(page.locator("[data-solution]")).to_have_count(0)
    press(page, 0, 0, *answer(GRID))
    control(page, "Try for par").click()
    expect(page.locator(".lamps")).to_be_in_viewport(ratio=1)
    press(page, *answer(GRID))
    expect(page.get_by_text("That is par")).to_be_visible()


def test_a_hint_that_a_tap_overtakes_is_still_shown(page):
    page.clock.install()
    open_instant(page, WALK_UP)
    hint = ask_for_a_held_hint(page)
    expect(page.locator('[aria-busy="true"]')).to_have_text("Hint")
    page.evaluate(COUNT_REQUESTS)
    press(page, 8)
    page.clock.run_for(SLOW + 300)  # when a move's request would be given up
    assert page.evaluate("window.requests") == 0
    hint.continue_()
    expect(page.locator("[data-hint]")).to_have_attribute("data-cell", "0")
    expect(page.locator(".note .hint")).to_be_visible()
    expect_game(page, presses=1, hints=1)


def test_a_hint_whose_answer_is_lost_is_still_counted_on_the_page(page, live):
    open_instant(page, WALK_UP)

    def lose_the_answer(route):
        twin = live.player()
        twin.cookies.load({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})
        twin.send("POST", route.request.url, {})
        route.abort()

    page.route("**/hint?*", lose_the_answer)
    control(page, "Hint").click()
    expect_game(page, hints=1)


def test_more_taps_than_one_address_holds_all_arrive(page):
    open_instant(page, GRID)
    page.context.set_offline(True)
    page.evaluate("for (let tap = 0; tap < 451; tap++) document.querySelector('[data-cell]').click()")
    page.context.set_offline(False)
    settled(page)
    expect_game(page, presses=451)
    assert pressed(page) == {0}


def test_a_hint_waits_for_the_taps_before_it_and_none_is_bought_offline(page):
    open_instant(page, WALK_UP)
    page.context.set_offline(True)
    press(page, 0)
    control(page, "Hint").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)
    page.context.set_offline(False)
    settled(page)
    expect_game(page, hints=0)
    press(page, 2, 4)
    control(page, "Hint").click()
    expect(page.locator("[data-hint]")).to_have_attribute("data-cell", "6")
    page.go_back()
    settled(page)
    expect_game(page, presses=3, hints=1)


def test_a_refused_hint_shows_the_page_that_says_why(page):
    open_instant(page, GRID)
    page.route("**/hint?*", lambda route: route.fulfill(status=429, body="<h1>Too many</h1>", content_type="text/html"))
    control(page, "Hint").click()
    expect(page.get_by_role("heading")).to_have_text("Too many")


def test_back_from_a_finish_is_playable_at_once_and_keeps_the_stars(page):
    open_instant(page, WALK_UP)
    press(page, *WALK_UP_PAR)
    expect_game(page, state="won")
    page.context.set_offline(True)
    page.go_back()
    expect_game(page, state="playing", presses=4)
    expect(page.locator(".status").get_by_role("img")).to_have_accessible_name("3 of 3 stars")
    page.context.set_offline(False)
    page.go_forward()
    expect(page.get_by_text("That is par")).to_be_visible()


def test_the_address_history_and_clock_behave_as_with_links(page):
    page.clock.install()
    open_instant(page, GRID)
    press(page, 0, 1)
    expect(page).to_have_url(re.compile(rf"{GRID}/3\?"))
    page.go_back()
    expect_game(page, presses=1)
    page.go_forward()
    expect_game(page, presses=2)
    page.evaluate("history.back(); setTimeout(() => history.back(), 5)")
    expect_game(page, presses=0)
    page.evaluate("history.go(2)")
    expect_game(page, presses=2)
    page.reload()
    page.go_back()
    assert_server_agrees(page, [0], 1)
    expect_the_clock_to_run(page)


def test_the_switch_keeps_taps_that_are_on_their_way(page):
    open_instant(page, WALK_UP)
    held = HeldRequests(page, f"**{WALK_UP}/1?*", times=1)
    press(page, 0)
    tap = held[0]
    page.get_by_text("Menu", exact=True).click()
    control(page, "Instant moves").click()
    tap.continue_()
    expect(page.locator(".switch")).to_have_attribute("aria-pressed", "false")
    expect_game(page, presses=1)


def test_the_daily_clock_runs(page):
    page.clock.install()
    page.goto("/lanterns/daily")
    click(page, "Start")
    expect_the_clock_to_run(page)


@pytest.mark.parametrize("answered", [True, False])
def test_reopening_an_unfinished_game_offers_to_continue_it(page, answered):
    first, *rest = answer(ROW)
    open_instant(page, ROW)
    expect(page.get_by_text("unfinished")).to_be_hidden()
    page.context.set_offline(not answered)
    press(page, first, first, first)
    if answered:
        settled(page)
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(ROW)
    control(page, "Continue").click()
    settled(page)
    page.go_back()
    control(page, "Continue").click()
    press(page, *rest)
    expect_game(page, state="won", presses=len(rest) + 3)
    page.goto(ROW)
    expect(page.get_by_text("unfinished")).to_be_hidden()


def test_lantern_sums_show_that_they_are_pending(page):
    open_instant(page, ROW)
    held, sums = HeldRequests(page, f"**{ROW}/*", times=1), page.locator(".sums p").first
    press(page, 0)
    expect(sums).not_to_have_css("filter", "none")
    held[0].continue_()
    expect(sums).to_contain_text("2,262")
    expect(sums).to_have_css("filter", "none")


def test_painting_is_instant_and_keeps_what_was_typed(page):
    open_instant(page, "/workshop")
    page.context.set_offline(True)
    for name in ("floor 5, window 1: dark", "Wall", "floor 5, window 2: dark", "Jammed", "floor 5, window 1: lit"):
        page.get_by_role("link", name=name).click()
    expect(page.locator('[data-kind~="jammed"]')).to_have_count(1)
    page.go_back()
    expect(page.locator('[data-kind~="jammed"]')).to_have_count(0)
    page.get_by_label("Rows").fill("6")
    page.context.set_offline(False)
    expect(page.get_by_label("Board text")).to_have_value(re.compile(r"o#\.\.\.\n"))
    page.get_by_role("link", name="floor 5, window 3: dark").click()
    control(page, "Apply").click()
    expect(page.locator(".square")).to_have_count(30)
    expect(page.get_by_label("Board text")).to_have_value(re.compile(r"o#x\.\.\n"))


@pytest.mark.parametrize("answer_is", ["delivered", "lost"])
def test_a_restart_is_not_charged_for_a_hint_that_it_overtook(page, answer_is):
    open_instant(page, WALK_UP)
    hint = ask_for_a_held_hint(page)
    control(page, "Restart").click()
    press(page, *WALK_UP_PAR[:2])
    if answer_is == "lost":
        hint.fetch()
        hint.abort()
    else:
        hint.continue_()
    settled(page)
    expect_game(page, presses=2, hints=0)
    page.go_back()
    settled(page)
    press(page, *WALK_UP_PAR[1:])
    expect(page.get_by_text("That is par")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_hint_and_back_to_the_first_page_leave_one_star(browse, scripts):
    page = browse(scripts=scripts)
    page.goto(WALK_UP)
    click(page, "Hint")
    page.go_back()
    expect_game(page, hints=1)
    press(page, *WALK_UP_PAR)
    expect_game(page, state="won")
    assert results(page) == [(1, 5)]


def test_taps_on_a_finished_daily_count_and_leave_its_result_where_it_is(page):
    win_daily(page, "/tower")
    page.goto("/tower/daily")
    first = answer(page.url)[0]
    cell(page, first).scroll_into_view_if_needed()
    place = page.locator(".board").bounding_box()
    page.context.set_offline(True)
    press(page, first, first, first)
    page.context.set_offline(False)
    settled(page)
    expect_game(page, presses=3)
    assert page.locator(".board").bounding_box() == place
    expect(control(page, "Copy")).to_have_count(1)


def test_a_reload_does_not_charge_a_restart_for_the_hint_that_it_overtook(page):
    open_instant(page, WALK_UP)
    hint = ask_for_a_held_hint(page)
    control(page, "Restart").click()
    press(page, WALK_UP_PAR[0])
    hint.fetch()
    page.reload()
    press(page, *WALK_UP_PAR[1:])
    expect(page.get_by_text("That is par")).to_be_visible()


def test_a_hint_that_a_tap_and_then_a_restart_overtook_is_neither_charged_nor_shown(page):
    page.clock.install()
    open_instant(page, WALK_UP)
    hint = ask_for_a_held_hint(page)
    press(page, 8)
    HeldRequests(page, f"**{WALK_UP}/100?*")
    with page.expect_request(f"**{WALK_UP}/100?*"):
        hint.continue_()
    control(page, "Restart").click()
    page.clock.run_for(SLOW)
    settled(page)
    expect_game(page, presses=0, hints=0)
    expect(page.locator("[data-hint]")).to_have_count(0)


def test_a_restart_made_offline_clears_the_hint(page):
    open_instant(page, WALK_UP)
    click(page, "Hint")
    page.context.set_offline(True)
    control(page, "Restart").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    settled(page)
    page.goto(WALK_UP)
    expect_game(page, hints=0)


def test_a_refused_hint_costs_no_tap_that_followed_it(page):
    open_instant(page, GRID)
    hint = ask_for_a_held_hint(page)
    press(page, 0, 1, 2)
    hint.fulfill(status=429, body="<h1>Too many</h1>", content_type="text/html")
    assert_server_agrees(page, [0, 1, 2], 3)


def test_the_offline_banner_takes_no_tap_from_the_board(browse):
    page = browse(scripts=True, viewport={"width": 320, "height": 440})
    open_instant(page, GRID)
    page.context.set_offline(True)
    press(page, 0)
    banner = page.get_by_text("No connection")
    expect(banner).to_be_visible()
    box = banner.bounding_box()
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert not page.evaluate("([x, y]) => document.elementFromPoint(x, y).matches('.offline')", middle)
