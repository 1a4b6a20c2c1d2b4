"""The site's one menu."""

from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import HeldRequests, cell, click, expect_game, faults, open_instant, settled

PLACES = [
    *("/today", "/towers", "/logic", "/grid", "/lanterns"),
    *("/leaderboard", "/me", "/account/login?next=/tower/walk-up"),
]


def test_with_no_script_it_puts_today_first_and_fits_on_one_screen(browse):
    page = browse(viewport=PHONE, is_mobile=True)
    page.goto("/tower/walk-up")
    expect(page.locator(".top nav a").first).to_have_text("Today")
    page.locator(".menu summary").click()
    links = page.locator(".menu a:visible").all()
    assert [link.get_attribute("href") for link in links] == PLACES
    panel = page.locator(".menu-panel").bounding_box()
    assert panel["y"] + panel["height"] <= PHONE["height"]
    click(page, "Today’s puzzles")
    page.locator(".daily", has_text="Daily lanterns").click()
    expect_game(page, game="lanterns", state="covered")


def test_an_answer_from_the_server_leaves_it_open_and_a_tap_outside_only_closes_it(browse):
    page = browse(scripts=True)
    open_instant(page, "/grid/5-easy-1")
    held = HeldRequests(page, "**/grid/5-easy-1/*", times=1)
    cell(page, 0).click()
    page.locator(".menu summary").click()
    held[0].continue_()
    settled(page)
    expect(page.locator(".menu-panel")).to_be_visible()
    assert faults(page) == []
    lamp = cell(page, 20).bounding_box()
    page.mouse.click(lamp["x"] + 10, lamp["y"] + 10)
    expect(page.locator(".menu-panel")).to_be_hidden()
    expect_game(page, presses=1)
