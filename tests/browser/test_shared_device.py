"""Pupils take turns at one browser, and the next finds nothing of the last."""

from itertools import count

import pytest
from playwright.sync_api import expect

from harness.site import wait_until
from tests.browser.driving import cell, click, control, expect_game, faults, open_instant, press, settled
from tests.browser.test_unsent_finishes import finish_unsent, stars
from tests.playing import WALK_UP

LONG_NAME = "Maximiliana Featherstonehaugh-Álvarez"
NUMBERS = count()
KEPT = "async () => (await caches.keys()).length + (await navigator.serviceWorker.getRegistrations()).length"


@pytest.fixture
def codes(live):
    teacher = live.player()
    teacher.sign_up(f"Sharing{next(NUMBERS)}")
    league = teacher.submit("/leagues", name="Year 5").url
    cards = teacher.submit(f"{league}/pupils", names=f"{LONG_NAME}\nLi Wen").having("data-card")
    return [card["data-card"] for card in cards]


def use_card(page, code):
    page.get_by_label("The code on your card").fill(code)
    click(page, "Start")


@pytest.fixture
def page(browse, codes):
    page = browse(scripts=True, viewport={"width": 320, "height": 568})
    open_instant(page, WALK_UP)
    wait_until(lambda: page.evaluate(KEPT) == 2, 30)  # the guest's copies
    page.goto("/card")
    use_card(page, codes[0])
    return page


def test_the_name_and_not_you_are_in_view_and_leave_the_board_where_a_guest_has_it(page, browse):
    guest = browse(scripts=True, viewport=page.viewport_size)
    for each in (page, guest):
        open_instant(each, WALK_UP)
    assert cell(page, 0).bounding_box() == cell(guest, 0).bounding_box()
    assert faults(page) == []
    page.goto("/how-it-works")
    page.locator("footer").scroll_into_view_if_needed()
    for shown in (control(page, LONG_NAME), control(page, "Not you?")):
        expect(shown).to_be_in_viewport(ratio=1)


def test_the_next_pupil_finds_no_copy_no_unfinished_game_and_no_way_back(page, codes):
    open_instant(page, WALK_UP)
    press(page, 0, 2)
    settled(page)
    wait_until(lambda: page.evaluate(KEPT) == 0, 30)
    assert "walk-up/" not in page.evaluate("JSON.stringify(localStorage)")
    click(page, "Not you?")
    assert "walk-up/" not in page.evaluate("JSON.stringify(sessionStorage)")
    use_card(page, codes[1])
    page.evaluate("history.go(-2)")
    page.wait_for_url("/")
    expect(control(page, "Li Wen")).to_be_visible()
    open_instant(page, WALK_UP)
    expect_game(page, presses=0)
    expect(control(page, "Continue")).to_be_hidden()


def test_not_you_sends_a_waiting_finish_first(page, codes):
    page.goto("/me")
    finish_unsent(page, WALK_UP)
    click(page, "Not you?")
    assert page.evaluate("localStorage.outbox") == "{}"
    page.request.post("/card", form={"code": codes[0]}, headers={"Sec-Fetch-Site": "same-origin"})
    assert stars(page) == {"walk-up": 3}


def test_a_finish_that_could_not_be_sent_waits_for_its_pupil_and_their_own_page_sends_it(page, codes):
    page.goto("/privacy")  # which has no script
    finish_unsent(page, WALK_UP)
    click(page, "Not you?")
    use_card(page, codes[1])
    page.goto("/me")
    assert stars(page) == {}
    page.goto("/card")
    use_card(page, codes[0])
    page.goto("/me")
    wait_until(lambda: stars(page) == {"walk-up": 3}, 30)
