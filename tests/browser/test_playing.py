import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, cell, click, expect_game, painted, press
from tests.playing import WALK_UP, answer

GRID = "/grid/5-normal-1"


def arrows(start, end):
    down, right = end // 5 - start // 5, end % 5 - start % 5
    return ["ArrowDown"] * down + ["ArrowUp"] * -down + ["ArrowRight"] * right + ["ArrowLeft"] * -right


def test_walk_up_with_back_and_a_hint_and_no_scripts(browse):
    page = browse()
    page.goto(WALK_UP)
    press(page, 0, 1)
    page.go_back()
    expect_game(page, presses=1)
    click(page, "Hint")
    expect(page.locator("[data-hint]")).to_have_attribute("data-cell", "2")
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


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
@pytest.mark.parametrize("path", [WALK_UP, "/grid/3-easy-1", "/lanterns/row-0-0"])
def test_a_finish_is_animated_unless_motion_is_reduced(browse, path, motion, moves):
    page = browse(scripts=True, reduced_motion=motion)
    page.goto(path)
    press(page, *answer(path))
    animated = "[...document.querySelectorAll('.board *')].some(part => getComputedStyle(part).animationName != 'none')"
    assert page.evaluate(animated) == moves


@pytest.mark.parametrize(
    "path", ["/tower/great-beacon", "/tower/daily-2026-01-04", "/grid/7-hard-1", "/lanterns/row-4-0"]
)
def test_on_a_phone_board_and_buttons_fit_and_never_shift(browse, path):
    page = browse(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(path)
    links = page.locator("a[data-cell]")
    before = [page.locator(part).bounding_box() for part in (".board", ".controls")]
    assert before[1]["y"] + before[1]["height"] <= 640
    assert min(links.first.bounding_box()[side] for side in ("width", "height")) >= 36
    press(page, links.last.get_attribute("data-cell"))
    assert [page.locator(part).bounding_box() for part in (".board", ".controls")] == before


def test_a_row_of_lanterns_is_won_with_no_scripts(browse):
    page = browse(viewport=PHONE)
    page.goto("/lanterns/row-4-1")
    press(page, *answer(page.url))
    expect(page.get_by_text("a perfect square")).to_be_visible()


def test_the_grid_by_keyboard_alone_loses_no_key_and_loads_no_page(browse):
    page = browse(scripts=True)
    page.goto(GRID)
    painted(page)
    page.evaluate("window.samePage = true")
    for key in ["ArrowDown", *["Enter", "Space"] * 10]:
        page.keyboard.press(key)
    expect_game(page, presses=20)
    expect(cell(page, 0)).to_be_focused()
    expect(page.get_by_role("status")).to_have_text(re.compile(r"Pressed row 1, column 1\. \d+ lamps left on\."))
    page.keyboard.press("h")
    expect(page.locator("[data-hint]")).to_have_count(1)
    for start, end in zip([0, *answer(GRID)], answer(GRID), strict=False):
        for key in [*arrows(start, end), "Enter"]:
            page.keyboard.press(key)
    expect_game(page, state="won", presses=20 + len(answer(GRID)))
    expect(page.get_by_role("link", name="Play on")).to_be_focused()
    assert page.evaluate("window.samePage")
    assert page.request.get("/me.json").json()["results"][0]["stars"] == 1


def test_the_grids_address_history_and_clock_keep_working(browse):
    page = browse(scripts=True)
    page.goto(GRID)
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
    expect_game(page, presses=2)
    clock = page.locator("[data-seconds]")
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_failed_request_falls_back_to_a_plain_link(browse):
    page = browse(scripts=True)
    page.goto(GRID)
    page.route(
        "**/grid/**", lambda route: route.abort() if route.request.resource_type == "fetch" else route.continue_()
    )
    with page.expect_navigation():
        cell(page, 3).click()
    expect_game(page, presses=1)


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
