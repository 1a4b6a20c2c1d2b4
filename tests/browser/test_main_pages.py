"""A quick sample of test_every_page.py."""

from harness.chromium import PHONE
from tests.browser.driving import click, expect_game, faults, press
from tests.playing import WALK_UP, WALK_UP_PAR


def test_the_main_pages_a_hint_and_a_finish_have_no_fault_on_a_phone(browse):
    page, found = browse(scripts=True, viewport=PHONE), []
    for path in ("/", "/account/signup", "/leaderboard", "/grid/5-easy-1", "/lanterns/row-2-0", "/solver", WALK_UP):
        page.goto(path)
        found += faults(page)
    click(page, "Hint")
    found += faults(page)
    press(page, *WALK_UP_PAR)
    expect_game(page, state="won")
    assert found + faults(page) == []
