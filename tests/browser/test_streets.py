"""The archive's street and a league's page, on a phone."""

from playwright.sync_api import expect

from harness.chromium import PHONE
from tests.browser.driving import click, control, new_account


def test_an_archive_opens_on_this_month_and_its_skyline_leads_to_january(browse):
    page = browse(viewport=PHONE, is_mobile=True)
    page.goto("/towers/archive")
    today = page.locator(".floors [aria-current] a")
    expect(page.locator(".month").first).to_be_in_viewport(ratio=0.8)
    assert min(today.bounding_box()[side] for side in ("width", "height")) >= 40
    page.goto("/towers/archive?year=2026")
    page.get_by_role("link", name="January 2026").click()
    expect(page.locator('[href="/tower/daily-2026-01-01"]')).to_be_in_viewport(ratio=0.9)


def test_a_leagues_tabs_keep_to_one_row_and_its_invitation_can_be_copied(browse, live):
    page = browse(scripts=True, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    new_account(page, live, "Inviter")
    page.goto("/leagues")
    page.get_by_label("Name of the league").fill("Night owls")
    click(page, "Make it")
    assert len({tab.bounding_box()["y"] for tab in page.locator(".table-tabs a").all()}) == 1
    control(page, "Copy").click()
    expect(control(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.get_by_label("Invite link").input_value()
