"""The live view's script, and the teacher's slip on a pupil's puzzle."""

from secrets import token_hex

import pytest
from playwright.sync_api import expect

from core import clock
from harness.chromium import PHONE
from tests.browser.driving import faults, new_account, open_instant, press, settled, stop_clock, take_session


@pytest.fixture
def lesson(browse, live):
    """The teacher's page, their league's address, and a pupil who has grids to do."""
    page, pupil = browse(scripts=True, viewport=PHONE), live.player()
    teacher = new_account(page, live, f"Teacher{token_hex(3)}")
    league = teacher.submit("/leagues", name="Owls").url
    invitation = next(field["value"] for field in teacher.page.having("value") if "/leagues/join/" in field["value"])
    work = {"what": "grid:5-hard", "due": clock.today() + 3 * clock.DAY, "note": "Work in pairs. " * 15}
    teacher.submit(f"{league}/assignments", **work)
    pupil.sign_up(f"Pupil{token_hex(3)}")
    pupil.submit(invitation)
    return page, league, pupil


def test_the_live_view_follows_the_class_in_place_and_says_when_it_cannot(lesson):
    page, league, pupil = lesson
    stop_clock(page)
    page.goto(f"{league}/live")
    row, alert, pause = page.locator("[data-pupil]"), page.locator("#live-alert"), page.get_by_text("Pause")
    expect(row).to_have_attribute("data-status", "not-started")
    pause.focus()
    page.evaluate("scrollTo(0, 40)")
    pupil.open("/begin")
    pupil.press(0)
    page.clock.run_for(5000)
    expect(row).to_have_attribute("data-status", "working")
    expect(pause).to_be_focused()
    assert page.evaluate("scrollY") == 40

    page.context.set_offline(True)
    page.clock.run_for(5000)
    expect(alert).to_contain_text("out of date")
    page.context.set_offline(False)
    page.clock.run_for(5000)
    expect(alert).to_be_empty()

    page.context.clear_cookies()
    page.clock.run_for(5000)
    expect(alert).to_contain_text("signed out")
    expect(row).to_have_count(0)


def test_the_live_view_and_the_projector_have_no_faults(lesson):
    page, league, _ = lesson
    for query in ("", "?projector=1"):
        page.goto(f"{league}/live{query}")
        assert faults(page) == []


def test_the_teachers_note_is_in_sight_and_never_moves_the_board(lesson, browse):
    pupil = lesson[2]
    page = take_session(browse(scripts=True, viewport=PHONE), pupil)
    open_instant(page, pupil.open("/begin").url)
    board, note = page.locator(".board"), page.locator(".slip details > div")
    before = board.bounding_box()
    for part in (".slip summary", ".controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(page, 0)
    settled(page)
    assert board.bounding_box() == before
    page.locator(".slip summary").click()
    expect(note).to_be_in_viewport(ratio=1)
    assert faults(page) == []
