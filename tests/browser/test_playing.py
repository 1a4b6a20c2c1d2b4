import re

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import cell, click, expect_game, painted, press
from tests.playing import WALK_UP, answer
from tests.sampling import sampled

GRID = "/grid/5-normal-1"


def test_walk_up_with_back_and_a_hint_and_no_scripts(browse):
    page = browse()
    page.goto(WALK_UP)
    press(page, 0, 1)
    page.go_back()
    expect_game(page, presses=1)
    click(page, "Hint")
    expect(page.locator("[data-hint]")).to_have_attribute("data-cell", "2")
    page.go_back()
    expect_game(page, presses=1, hints=1)
    press(page, 2, 4, 6, 8)
    expect_game(page, state="won")
    expect(page.locator(".note").get_by_role("img")).to_have_accessible_name("1 of 3 stars")


def test_tab_returns_to_the_window_just_pressed_and_focus_shows_its_reach(browse):
    page = browse()
    page.goto(WALK_UP)
    with page.expect_navigation():
        cell(page, 5).press("Enter")
    painted(page)
    page.keyboard.press("Tab")
    expect(cell(page, 5)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator('[data-cell="6"] + .reach')).to_be_visible()
    expect(page.locator('[data-cell="0"] + .reach')).to_be_hidden()


@pytest.mark.parametrize("path", [WALK_UP, "/grid/3-easy-1", "/lanterns/row-0-0"])
def test_a_finish_is_animated_unless_motion_is_reduced(browse, path):
    page = browse(scripts=True)
    page.goto(path)
    press(page, *answer(path))
    expect_game(page, state="won")
    animated = "[...document.querySelectorAll('.board *')].some(part => getComputedStyle(part).animationName != 'none')"
    assert not page.evaluate(animated)
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate(animated)


def test_on_a_phone_board_and_buttons_fit_and_never_shift(browse):
    page = browse(viewport=PHONE, has_touch=True, is_mobile=True)
    for path in ("/tower/great-beacon", "/tower/daily-2026-01-04", "/grid/7-hard-1", "/lanterns/row-4-0"):
        page.goto(path)
        links = page.locator("a[data-cell]")
        before = [page.locator(part).bounding_box() for part in (".board", ".controls")]
        assert before[1]["y"] + before[1]["height"] <= 640, path
        assert min(links.first.bounding_box()[side] for side in ("width", "height")) >= 36, path
        press(page, links.last.get_attribute("data-cell"))
        assert [page.locator(part).bounding_box() for part in (".board", ".controls")] == before, path


def test_a_row_of_lanterns_is_won_with_no_scripts(browse):
    page = browse(viewport=PHONE)
    page.goto("/lanterns/row-4-1")
    press(page, *answer(page.url))
    expect(page.get_by_text("a perfect square")).to_be_visible()


def test_the_grid_by_keyboard_alone_with_no_scripts(browse):
    page = browse()
    page.goto(f"{GRID}#game")
    for start, end in zip([0, *answer(GRID)], answer(GRID), strict=False):
        painted(page)
        for _ in range(end - start + 1):
            page.keyboard.press("Tab")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect_game(page, state="won")


@pytest.mark.parametrize("path", sampled(WALK_UP, GRID, "/lanterns/row-2-0"))
def test_with_no_scripts_pips_undo_and_try_for_par_work(browse, path):
    page, cells = browse(viewport=PHONE), answer(path)
    page.goto(path)
    press(page, cells[0], cells[1])
    click(page, "Undo")
    expect(page.locator("[data-pressed]")).to_have_attribute("data-cell", str(cells[0]))
    expect(page.locator(".pip:visible")).to_have_count(0 if "lanterns" in path else 1)
    press(page, cells[0], *cells)
    expect(page.get_by_text("2 of your presses cancelled")).to_be_visible()
    click(page, "Try for par")
    press(page, *cells)
    expect(page.get_by_text("That is par")).to_be_visible()


def test_with_no_script_a_tapped_window_shows_that_it_is_waiting(browse):
    # A worker's requests would pass the route below.
    page = browse(scripts=True, viewport=PHONE, has_touch=True, is_mobile=True, service_workers="block")
    page.goto(WALK_UP)
    page.get_by_text("Menu", exact=True).click()
    click(page, "Instant moves")
    page.route(f"**{WALK_UP}/*", lambda route: route.fulfill(status=204))  # so that the page stays
    target = cell(page, 4).locator(".target")
    expect(target).to_have_css("fill", "rgba(0, 0, 0, 0)")
    cell(page, 4).tap()
    expect(target).to_have_css("fill", re.compile(r"rgba\(255, 255, 255"))
