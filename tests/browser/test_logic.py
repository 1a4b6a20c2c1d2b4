"""Marks and reasoned hints, as people use them."""

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import HeldRequests, cell, control, expect_game, open_instant, press, settled
from tests.playing import answer
from tests.sampling import sampled

TOWER, ROW = "/logic/plus-2-1", "/lanterns/row-4-0"
LOOK = """() => [document.querySelector('[data-game]').dataset.presses,
    document.querySelector('[data-step=x]').ariaCurrent, ...[...document.querySelectorAll('[data-cell]')].map(cell =>
        ['on', 'pressed', 'marked', 'settled'].map(name => cell.dataset[name]))]"""


def numbers(page, selector):
    return page.locator(selector).evaluate_all("cells => cells.map(cell => Number(cell.dataset.cell))")


def spare(page, path):
    needed = answer(path)
    return [number for number in numbers(page, "a[data-cell]") if number not in needed]


def set_marking(page, on):
    control(page, "Mark").click()
    expect(control(page, "Mark")).to_have_attribute("aria-current", str(on).lower())


@pytest.mark.parametrize("scripts", sampled(True, False))
def test_a_grade_2_tower_is_finished_by_hints_and_marks_and_the_board_never_moves(browse, scripts):
    page = browse(scripts=scripts, viewport=PHONE, is_mobile=True)
    page.goto(TOWER)
    right, wrong = spare(page, TOWER)[-1], answer(TOWER)[-1]
    set_marking(page, True)
    for number in (right, wrong):
        cell(page, number).click()
        expect(cell(page, number).locator(".cross")).to_be_visible()
    hints, depths, places = 0, set(), set()
    while page.locator("[data-game]").get_attribute("data-state") != "won":
        control(page, "Hint").click()
        hints += 1
        expect_game(page, hints=hints)
        expect(control(page, "Hint")).to_be_in_viewport(ratio=1)
        depths.add(page.locator(".ring:visible").count())
        places.add(page.locator(".controls").bounding_box()["y"])
        assert hints > 1 or numbers(page, "[data-hint]") == [wrong]
        press(page, *numbers(page, "[data-hint]"))
        settled(page)
    expect_game(page, presses=len(answer(TOWER)))
    assert (depths, len(places)) == ({0, 1, 2}, 1)


@pytest.mark.parametrize("path", [TOWER, ROW])
def test_marks_look_at_once_as_the_server_will_draw_them(browse, path):
    page = browse(scripts=True)
    open_instant(page, path)
    first, second, *others = numbers(page, "a[data-cell]")[:8]
    page.context.set_offline(True)
    press(page, first)
    cell(page, second).click(button="right")
    cell(page, others[0]).press("m")
    press(page, second)
    set_marking(page, True)
    for number in (first, *others[1:]):
        cell(page, number).click()
    control(page, "Undo").click()
    assert numbers(page, "[data-marked]") == others[:-1]
    foreseen = page.evaluate(LOOK)
    page.context.set_offline(False)
    page.reload()
    assert page.evaluate(LOOK) == foreseen


def hint_until_the_next_is_to_leave(page):
    """Returns the switch that it will be about."""
    while True:
        control(page, "Hint").click()
        settled(page)
        if leave := numbers(page, "[data-hint-leave]"):
            page.go_back()
            settled(page)
            return leave[0]
        press(page, *numbers(page, "[data-hint]"))
        settled(page)


@pytest.mark.parametrize("overtaken_by", ["Undo", "the same mark", "Mark"])
def test_a_tap_that_overtakes_a_hint_means_what_the_player_saw(browse, overtaken_by):
    page = browse(scripts=True)
    open_instant(page, TOWER)
    leave = hint_until_the_next_is_to_leave(page)
    set_marking(page, True)
    cell(page, other := next(each for each in spare(page, TOWER) if each != leave)).click()
    settled(page)
    held = HeldRequests(page, "**/hint?*")
    control(page, "Hint").click()
    hint = held[0]
    (cell(page, leave) if overtaken_by == "the same mark" else control(page, overtaken_by)).click()
    hint.continue_()
    settled(page)
    assert set(numbers(page, "[data-marked]")) == ({leave} if overtaken_by == "Undo" else {leave, other})
    expect(page.locator(".note .hint")).to_have_count(1)
    expect(control(page, "Mark")).to_have_attribute("aria-current", "false")


def test_a_double_tap_buys_one_hint(browse):
    page = browse(scripts=True)
    open_instant(page, TOWER)
    hint_until_the_next_is_to_leave(page)
    for count in (1, 2):
        control(page, "Hint").hover()
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settled(page)
    expect(page.locator("[data-marked]")).to_have_count(1)


def test_a_game_of_marks_alone_can_be_continued_even_after_trying_the_mark_button(browse):
    page = browse(scripts=True)
    open_instant(page, TOWER)
    cell(page, number := spare(page, TOWER)[0]).click(button="right")
    page.goto("/")
    open_instant(page, TOWER)
    set_marking(page, True)
    page.goto("/")
    page.goto(TOWER)
    control(page, "Continue").click()
    assert numbers(page, "[data-marked]") == [number]


def test_back_takes_a_mark_off_after_the_server_has_answered(browse):
    page = browse(scripts=True)
    open_instant(page, TOWER)
    one, other, *_ = spare(page, TOWER)
    for number in (one, other):
        cell(page, number).click(button="right")
        settled(page)
    page.go_back()
    settled(page)
    assert numbers(page, "[data-marked]") == [one]


def test_a_window_that_settles_dark_stands_out(browse):
    page = browse(scripts=True)
    open_instant(page, TOWER)
    for number in numbers(page, "a[data-cell]"):
        cell(page, number).click(button="right")
    strokes = (
        """cells => cells.map(cell => [cell.dataset.on, getComputedStyle(cell.querySelector('.target')).stroke])"""
    )
    looks = page.locator("[data-settled]:not(:focus)").evaluate_all(strokes)
    assert {(on, stroke != "none") for on, stroke in looks} == {("0", True), ("1", False)}


def test_lanterns_in_columns_fit_a_phone_and_play_at_once(browse):
    page = browse(scripts=True, viewport=PHONE, is_mobile=True)
    open_instant(page, ROW)
    control(page, "Columns").click()
    expect(page.locator(".lantern-lines a")).to_have_count(13)
    assert min(each.bounding_box()["height"] for each in page.locator("[data-cell]").all()) >= 24
    expect(control(page, "Restart")).to_be_in_viewport(ratio=1)
    press(page, *answer(ROW))
    expect_game(page, state="won")
