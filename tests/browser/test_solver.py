"""Somebody stuck on a handheld, with a phone in the other hand."""

import re

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import click, control, open_instant, settled
from tests.sampling import sampled

NEIGHBOURS = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))


def lit_in(rows):
    return {(r, c) for r, row in enumerate(rows, 1) for c, mark in enumerate(row, 1) if mark == "X"}


def square(page, row, column):
    return page.get_by_role("button", name=re.compile(f"^row {row}, column {column}:"))


def pictured(page, side=5):
    cells = (int(light.get_attribute("data-cell")) for light in page.locator('[data-on="1"]').all())
    return {(cell // side + 1, cell % side + 1) for cell in cells}


def follow_the_steps(page, handheld, par):
    """Presses the handheld as the page says, and checks it against the picture each time."""
    expect(page.locator("[data-verdict]")).to_have_attribute("data-par", str(par))
    page.get_by_role("link", name="show me").click()
    for step in range(1, par + 1):
        instruction = page.locator(".stepper p")
        expect(instruction).to_contain_text(f"{step} of {par}")
        assert pictured(page) == handheld
        for part in (page.locator("#answer table"), control(page, "Next")):
            expect(part).to_be_in_viewport(ratio=1)
        row, column = map(int, re.search(r"row (\d), column (\d)", instruction.inner_text()).groups())
        handheld ^= {(row + r, column + c) for r, c in NEIGHBOURS if 1 <= row + r <= 5 and 1 <= column + c <= 5}
        control(page, "Next").click()
    expect(page.locator(".stepper p")).to_contain_text("Done")
    assert handheld == pictured(page) == set()


@pytest.mark.parametrize("scripts", sampled(True, False))
def test_one_board_is_tapped_in_and_another_pasted_and_both_are_cleared(browse, scripts):
    page = browse(scripts=scripts, viewport=PHONE)
    page.goto("/")
    page.locator(".tile", has_text="Solver").click()
    handheld = lit_in(["-XX--", "X----", "X--X-", "--XX-", "----X"])
    for row, column in sorted(handheld):
        square(page, row, column).click()
        expect(square(page, row, column)).to_have_attribute("data-kind", "1")
    follow_the_steps(page, handheld, 4)

    other = ["-----", "-----", "X-X-X", "-----", "-----"]
    page.get_by_label("A board as text").fill("\n".join(other))
    click(page, "Solve this text")
    expect(page.get_by_text("5×5, X is on, all off wanted")).to_be_visible()
    follow_the_steps(page, lit_in(other), 6)


def test_taps_and_steps_need_no_network_and_an_old_answer_cannot_be_followed(browse):
    page = browse(scripts=True, viewport=PHONE)
    open_instant(page, "/solver?board=01100.10000.10010.00110.00001")
    page.context.set_offline(True)
    follow_the_steps(page, lit_in(["-XX--", "X----", "X--X-", "--XX-", "----X"]), 4)
    page.go_back()
    expect(page.locator(".stepper p")).to_contain_text("4 of 4")
    control(page, "Clear").click()
    square(page, 2, 2).click()
    expect(page.locator('#board-editor [data-kind="1"]')).to_have_count(1)
    expect(page.locator(".stepper")).to_have_attribute("inert", "")
    page.context.set_offline(False)
    expect(page.locator("[data-verdict]")).to_have_attribute("data-par", "11")
    assert pictured(page) == {(2, 2)}


def test_settings_apply_at_once_and_back_takes_them_back(browse):
    page = browse(scripts=True, viewport=PHONE)
    open_instant(page, "/solver")
    page.get_by_label("A board as text").fill("half typed")
    square(page, 5, 5).click()
    page.get_by_label("Rows").select_option("3")
    expect(page.locator("#board-editor .square")).to_have_count(15)
    page.go_back()
    expect(square(page, 5, 5)).to_have_attribute("data-kind", "1")
    expect(page.get_by_label("Rows")).to_have_value("5")
    page.get_by_label("States").select_option("3")
    square(page, 5, 5).click()
    settled(page)
    expect(page.get_by_label("A board as text")).to_have_value("half typed")
    page.reload()
    expect(square(page, 5, 5)).to_have_attribute("data-kind", "2")


def test_back_takes_a_setting_back_while_offline(browse):
    page = browse(scripts=True, viewport=PHONE)
    open_instant(page, "/solver")
    page.context.set_offline(True)
    page.get_by_label("Rows").select_option("3")
    page.go_back()
    expect(page.get_by_label("Rows")).to_have_value("5")
    page.go_forward()
    expect(page.get_by_label("Rows")).to_have_value("3")


@pytest.mark.parametrize("scripts", [False, True])
def test_on_a_large_board_the_next_press_is_always_in_sight(browse, scripts):
    page = browse(scripts=scripts, viewport=PHONE)
    page.goto("/solver?rows=40&columns=40&paint=0-0.0-1.1-0.39-39.39-38.38-39.20-9.20-10.20-11.19-10.21-10#answer")
    for step in (2, 3):
        control(page, "Next").click()
        expect(page.locator(".stepper p")).to_contain_text(f"{step} of 3")
        for part in (page.locator(".next"), control(page, "Next")):
            expect(part).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    ("path", "place"),
    [("/workshop?rows=16&columns=16&wiring=plus&goal=lit", "13-14"), ("/solver?rows=40&columns=40", "30-35")],
)
def test_with_no_script_a_stroke_on_a_large_board_keeps_its_place(browse, path, place):
    page = browse(viewport=PHONE)
    page.goto(path)
    with page.expect_navigation():
        page.locator(f'[data-step="{place}"]').click()
    expect(page.locator(f'[data-step="{place}"]')).to_be_in_viewport(ratio=1)


def test_the_press_brush_is_instant_and_the_link_can_be_copied(browse):
    page = browse(scripts=True, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    open_instant(page, "/workshop")
    click(page, "Make all lit")
    expect(page.locator("html[data-instant]")).to_have_count(1)
    page.context.set_offline(True)
    page.get_by_role("link", name="floor 3, window 3").click()
    expect(page.locator('[data-kind="dark"]')).to_have_count(5)
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="It can be solved: par 1")).to_be_visible()
    control(page, "Copy").click()
    expect(control(page, "Copied")).to_be_visible()
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(page.locator("[data-game]")).to_have_attribute("data-par", "1")


@pytest.mark.parametrize("path", ["/solver", "/workshop"])
def test_the_keyboard_keeps_its_square_when_the_answer_comes(browse, path):
    page = browse(scripts=True)
    open_instant(page, path)
    page.locator('[data-step="0-0"]').focus()
    for key in (" ", "ArrowRight", " ", "ArrowDown", " "):
        page.keyboard.press(key)
        settled(page)
    expect(page.locator('[data-step="1-1"]')).to_be_focused()
    expect(page.locator('#board-editor :is([data-kind="1"], [data-kind="lit"])')).to_have_count(3)


@pytest.mark.parametrize("path", ["/solver?paint=2-2", "/workshop"])
def test_at_twice_the_text_size_nothing_runs_off_the_screen(browse, path):
    page = browse(scripts=True, viewport=PHONE)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    open_instant(page, path)
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


@pytest.mark.parametrize("path", ["/solver", "/workshop"])
def test_the_list_of_wirings_is_wide_enough_for_its_longest_name(browse, path):
    page = browse(viewport=PHONE)
    page.goto(path)
    wirings = page.get_by_label("Wiring")
    shown = wirings.bounding_box()["width"]
    assert shown >= wirings.evaluate("list => (list.style.width = 'max-content', list.getBoundingClientRect().width)")
