import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from harness.site import SCHOOL_HOST
from tests.browser.driving import HeldRequests, click, control, faults, new_account, press, win_daily
from tests.playing import answer

# Chromium has no share sheet on Linux. Like a phone's, this one opens only during a tap.
SHEET = """navigator.share = async ({ text }) => {
  if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
  window.shared = text;
  if (window.cancels) throw new DOMException("", "AbortError");
}"""
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def share_button(page):
    return page.locator(".note [data-shares]")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_friend_follows_a_shared_link_beats_it_and_sees_that(browse, live, scripts):
    sender, friend, name = browse(scripts=True, viewport=PHONE), browse(scripts, PHONE), f"Sender_{scripts}"
    new_account(sender, live, name)
    sender.add_init_script(SHEET)
    sender.goto("/tower/daily")
    click(sender, "Start")
    cells = answer(sender.url)
    press(sender, cells[0], cells[0])
    before = sender.locator(".controls").bounding_box()
    press(sender, *cells)
    expect(share_button(sender)).to_be_in_viewport(ratio=1)
    assert sender.locator(".controls").bounding_box() == before
    share_button(sender).click()
    link = sender.evaluate("shared").split()[-1]

    friend.goto(link)
    expect(friend.locator(".dare")).to_contain_text(f"{name} challenges you Beat {len(cells) + 2} presses in ")
    expect(control(friend, "Start")).to_be_in_viewport(ratio=1)
    assert not scripts or faults(friend) == []
    click(friend, "Start")
    press(friend, *cells)
    expect(friend.get_by_role("link", name=f"You beat {name}!")).to_be_in_viewport()
    expect(friend.locator("#challenge")).to_contain_text(f"{name} {len(cells) + 2} presses")
    assert not scripts or faults(friend) == []


def test_share_copies_where_there_is_no_sheet_but_not_when_the_sheet_is_closed(browse):
    page = browse(scripts=True, viewport=PHONE, permissions=CLIPBOARD)
    win_daily(page, "/lanterns")
    page.evaluate(f"navigator.clipboard.writeText('before'); window.cancels = true; {SHEET}; 0")
    share_button(page).click()
    assert page.evaluate("navigator.clipboard.readText()") == "before"
    page.evaluate("navigator.share = undefined")
    share_button(page).click()
    expect(share_button(page)).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.locator("#share").input_value()


def test_share_selects_the_text_on_plain_http(browse, live):
    page = browse(scripts=True, viewport=PHONE)
    win_daily(page, f"http://{SCHOOL_HOST}:{live.port}/logic")
    share_button(page).click()
    field = page.locator("#share")
    expect(field).to_be_in_viewport()
    assert field.evaluate("field => field.selectionEnd - field.selectionStart") == len(field.input_value())


def test_the_sheet_opens_during_the_tap_while_a_move_is_unanswered(browse):
    page = browse(scripts=True, viewport=PHONE)
    page.add_init_script(SHEET)
    win_daily(page, "/tower")
    page.goto("/tower/daily")
    HeldRequests(page, "**/*r=*")
    press(page, answer(page.url)[0])
    page.locator("#race [data-shares]").click()
    expect(page.locator("html[data-pending]")).to_have_count(1)
    assert "Can you beat it?" in page.evaluate("shared")
