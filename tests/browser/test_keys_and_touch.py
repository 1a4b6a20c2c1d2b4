import re

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import cell, expect_game, open_instant, painted, settled
from tests.playing import WALK_UP, answer
from towers.rules.formats import own_name
from towers.rules.plan import Plan

GRID = "/grid/5-normal-1"
ARROWS = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")
# The middle window is in line with no other.
ISLAND = "/tower/" + own_name(Plan((".#.", "#.#", ".#.")))


def arrows(start, end):
    down, right = end // 5 - start // 5, end % 5 - start % 5
    return ["ArrowDown"] * down + ["ArrowUp"] * -down + ["ArrowRight"] * right + ["ArrowLeft"] * -right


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


def arrive(page, start, key):
    page.evaluate("""start => document.querySelector(`[data-cell="${start}"]`).focus()""", start)
    page.keyboard.press(key)
    return int(page.evaluate("document.activeElement.dataset.cell"))


def test_arrows_jump_walls_and_jams(browse):
    page = browse(scripts=True)
    open_instant(page, "/tower/" + own_name(Plan((".x.#.", "#....", "....."), goal="dark").pressed(1)))
    moves = [(0, "ArrowRight"), (2, "ArrowRight"), (0, "ArrowDown"), (4, "ArrowUp"), (0, "ArrowUp")]
    assert [arrive(page, *move) for move in moves] == [2, 3, 8, 0, 0]


@pytest.mark.parametrize("path", [ISLAND, "/lanterns/row-4-0", "/grid/3-easy-1"])
def test_arrows_reach_every_cell(browse, path):
    page, reached = browse(scripts=True), [0]
    open_instant(page, path)
    for start in reached:
        reached += {arrive(page, start, key) for key in ARROWS} - set(reached)
    assert len(reached) == page.locator("a[data-cell]").count()


@pytest.mark.parametrize("path", [WALK_UP, GRID, "/lanterns/row-2-0"])
def test_space_u_and_h_work_in_every_game_and_are_spoken(browse, path):
    page = browse(scripts=True)
    open_instant(page, path)
    said = page.get_by_role("status")
    for key in ("ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator("[data-pressed]")).to_have_attribute("data-cell", "1")
    expect(said).to_have_text(re.compile("Pressed|Lit"))
    page.keyboard.press("u")
    expect(said).to_contain_text("Took back")
    expect_game(page, presses=0)
    page.keyboard.press("h")
    expect(said).to_contain_text("Hint:")
    expect(page.locator(".note .hint")).to_be_visible()
    expect(cell(page, 1)).to_be_focused()


def strike(page, key, code):
    """Playwright's own keyboard has only the US layout."""
    session = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})


# Each layout's keys for mark, undo and hint, and then those in their US places that must do nothing.
LAYOUTS = {
    "Russian": ([("ь", "KeyM"), ("г", "KeyU"), ("р", "KeyH")], []),  # noqa: RUF001
    "Greek, with Caps Lock": ([("Μ", "KeyM"), ("Θ", "KeyU"), ("Η", "KeyH")], []),  # noqa: RUF001
    "AZERTY": ([("m", "Semicolon"), ("u", "KeyU"), ("h", "KeyH")], [(",", "KeyM")]),
    "Dvorak": ([("m", "KeyM"), ("u", "KeyF"), ("h", "KeyJ")], [("g", "KeyU"), ("d", "KeyH")]),
    "Turkish F": ([("m", "KeyK"), ("u", "KeyA"), ("h", "KeyO")], [("s", "KeyM"), ("r", "KeyU"), ("t", "KeyH")]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_shortcut_goes_by_its_latin_letter_or_else_by_its_place(browse, layout):
    page, ((mark, undo, hint), idle) = browse(scripts=True), LAYOUTS[layout]
    open_instant(page, "/lanterns/row-4-0")
    cell(page, 0).focus()
    strike(page, *mark)
    expect(cell(page, 0)).to_have_attribute("data-marked", "")
    for key in idle:
        strike(page, *key)
    settled(page)
    expect(cell(page, 0)).to_have_attribute("data-marked", "")
    strike(page, *undo)
    expect(page.locator("[data-marked]")).to_have_count(0)
    expect_game(page, hints=0)
    strike(page, *hint)
    expect_game(page, hints=1)


@pytest.fixture
def phone(browse):
    page = browse(scripts=True, viewport=PHONE, has_touch=True, is_mobile=True)
    session = page.context.new_cdp_session(page)

    def touch(kind, *cells):
        boxes = {number: cell(page, number).bounding_box() for number in cells}
        points = [{"id": n, "x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2} for n, b in boxes.items()]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    return page, touch


@pytest.mark.parametrize(("path", "reach"), [(WALK_UP, ["0", "1", "3"]), (GRID, ["0", "1", "5"])])
def test_holding_a_switch_shows_its_reach_and_presses_nothing(phone, path, reach):
    page, touch = phone
    open_instant(page, path)
    touch("touchStart", 0)
    expect(page.locator(".reached")).to_have_count(3)
    assert [each.get_attribute("data-cell") for each in page.locator(".reached").all()] == reach
    touch("touchEnd")
    expect(page.locator(".reached")).to_have_count(0)
    cell(page, 4).tap()
    settled(page)
    expect_game(page, presses=1)


def test_where_a_game_takes_marks_holding_a_switch_marks_it(phone):
    page, touch = phone
    open_instant(page, "/lanterns/row-4-0")
    touch("touchStart", 0)
    expect(cell(page, 0)).to_have_attribute("data-marked", "")
    touch("touchEnd")
    settled(page)
    expect(page.locator("[data-marked]")).to_have_count(1)
    expect_game(page, presses=0)


def test_two_thumbs_that_overlap_both_count(phone):
    page, touch = phone
    open_instant(page, GRID)
    touch("touchStart", 0, 24)
    touch("touchEnd")
    expect_game(page, presses=2)
