"""The wait for new puzzles, as the script tells it."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.driving import new_account


def wait_on(page):
    return page.locator("[data-until] [data-when]:visible")


def test_with_no_script_the_wait_is_told_alone(browse):
    page = browse()
    page.goto("/today")
    expect(wait_on(page)).to_have_text(re.compile(r"^New puzzles in [\d hmin]+\.$"))


def test_the_wait_follows_the_servers_clock_in_the_readers_zone_until_the_puzzles_are_out(browse):
    page = browse(scripts=True, timezone_id="Asia/Kolkata", locale="en-GB")
    page.clock.install(time=datetime.now(UTC) + timedelta(days=3))  # this device's clock is wrong
    page.goto("/today")
    expect(wait_on(page)).to_have_text(re.compile(r"^New puzzles in [\d hmin]+, at 0?5:30\.$"))
    stamp = page.locator("time[data-now]").first
    midnight, now = (datetime.fromisoformat(stamp.get_attribute(name)) for name in ("datetime", "data-now"))

    # A phone sleeps, with its timers stopped, and wakes in the last minute.
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + (midnight - now).total_seconds() - 59)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(wait_on(page)).to_contain_text("New puzzles in 1 min, at")

    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 60)
    page.clock.run_for(60_000)
    expect(wait_on(page)).to_have_text("New puzzles are out. Play them")
    expect(wait_on(page).get_by_role("link")).to_have_attribute("href", "/today")


def test_a_class_is_offered_the_devices_zone_until_it_keeps_it_under_any_name(browse, live):
    page = browse(scripts=True, timezone_id="Asia/Calcutta")
    league = new_account(page, live, "Zone").submit("/leagues", name="Owls").url
    offer = page.get_by_role("button", name="Use this device")
    page.goto(f"{league}/time-zone")
    offer.click()
    expect(page.get_by_text("now keeps Kolkata time")).to_be_visible()
    page.goto(f"{league}/time-zone")
    expect(offer).to_be_hidden()
