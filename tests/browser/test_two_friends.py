"""Two friends, through a Sunday and into the next week, on a site whose clock the test sets."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from harness.chromium import PHONE
from harness.players import PASSWORD
from tests.browser.driving import (
    click,
    control,
    expect_game,
    faults,
    fill_in_sign_up,
    press,
    settled,
    sign_up,
    win_daily,
)
from tests.playing import answer
from tests.releases.sites import site_at

pytestmark = pytest.mark.operations
SUNDAY, MONDAY = datetime(2026, 6, 14, 9, tzinfo=UTC), datetime(2026, 6, 15, 8, tzinfo=UTC)
LONG_NAME = "Wolfgang_Amadeus_Moz"
# The most lines that a word is spread over, anywhere on the page.
LINES_OF = """word => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  let most = 0;
  for (let text; (text = texts.nextNode()); ) {
    const at = text.data.indexOf(word);
    if (at < 0) continue;
    range.setStart(text, at);
    range.setEnd(text, at + word.length);
    most = Math.max(most, new Set([...range.getClientRects()].map((box) => box.top)).size);
  }
  return most;
}"""


@pytest.fixture
def live(tmp_path, template):
    with site_at(SUNDAY, tmp_path).copy_data_from(template).start(workers=1) as site:
        yield site


def restart_at(site, moment):
    site.stop()
    site.program = site_at(moment, site.folder).program
    site.start(workers=1)


def says(page, words):
    expect(page.locator("main")).to_contain_text(words)


def cells_of(page, name):
    return [" ".join(text.split()) for text in page.locator("tr", has_text=name).locator("td").all_inner_texts()]


def test_two_friends_race_through_a_day_and_into_the_next_week(browse, live):
    ada = browse(scripts=True, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    wolf = browse(viewport=PHONE)
    sign_up(ada, "Ada")
    ada.goto("/leaderboard")
    click(ada, "Friends")
    ada.get_by_label("Name of the league").fill("Night owls")
    click(ada, "Make it")
    league = ada.url
    wolf.goto(ada.get_by_label("Invite link").input_value())
    click(wolf, "Sign up to join")
    fill_in_sign_up(wolf, LONG_NAME)
    click(wolf, "Join the league")

    # Ada finishes over par, shares it, and then does better.
    ada.goto("/lanterns/daily")
    click(ada, "Start")
    cells = answer(ada.url)
    press(ada, cells[0], cells[0], *cells)
    says(ada, "You can still improve it")
    says(ada, f"Yet to play: {LONG_NAME}.")
    control(ada, "Copy").click()
    expect(control(ada, "Copied")).to_be_visible()
    assert f"★★☆ {len(cells) + 2} presses" in ada.evaluate("navigator.clipboard.readText()")
    control(ada, "Try again").click()
    says(ada, "without a hint")
    press(ada, *cells)
    settled(ada)
    says(ada, f"Your entry: {len(cells)} presses")

    # Her friend has no script, sees that she has played, and copies the answer.
    wolf.goto("/")
    expect(wolf.locator("tr", has_text="Ada")).to_contain_text("3")
    wolf.goto("/lanterns/daily")
    click(wolf, "Start")
    click(wolf, "Show a square set")
    click(wolf, "Restart")
    press(wolf, *cells)
    says(wolf, "You are 2nd of 2")
    expect(wolf.locator("tr.you")).to_contain_text("with help")
    expect(control(wolf, "Copy")).to_have_count(0)
    wolf.goto("/tower/daily")  # and leaves the cover open overnight

    ada.goto("/lanterns/daily")
    expect(ada.get_by_role("link", name="rank 1 on the leaderboard")).to_be_in_viewport()
    control(ada, "Copy").click()
    expect(control(ada, "Copied")).to_be_visible()
    assert faults(ada) == []
    click(ada, "Next: Daily tower")
    expect_game(ada, state="covered")

    restart_at(live, MONDAY)
    click(wolf, "Start")
    says(wolf, "The day changed while that page was open")
    assert "daily-2026-06-15" in wolf.url
    win_daily(wolf, "/tower")
    says(wolf, "Yet to play: Ada.")

    ada.context.clear_cookies()
    ada.goto(league)
    ada.get_by_label("Name", exact=True).fill("Ada")
    ada.get_by_label("Password", exact=True).fill(PASSWORD)
    click(ada, "Sign in")
    says(ada, "Last week was won by Ada with 3 stars")
    assert (cells_of(ada, LONG_NAME)[:3], cells_of(ada, "Ada")[:3]) == (["1", "3", ""], ["", "0", ""])
    click(ada, "‹ Week before")
    assert (cells_of(ada, "Ada")[7], cells_of(ada, LONG_NAME)[7]) == ("3", "1 with help")
    for path in (ada.url, f"{league}/today", f"{league}/winners", f"{league}/manage", "/leaderboard/week", "/me", "/"):
        ada.goto(path)
        assert faults(ada) == []
        assert ada.evaluate(LINES_OF, LONG_NAME) <= 1, path

    ada.context.new_cdp_session(ada).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    for path in (league, f"{league}/today", f"{league}/winners", f"{league}/manage", "/leaderboard", "/"):
        ada.goto(path)
        assert ada.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), path
        assert min(name.bounding_box()["width"] for name in ada.locator(".name").all()) > 50, path
