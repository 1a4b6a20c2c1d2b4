"""On the workshop and the solver, every control agrees with the board, however the page was reached."""

import pytest

from harness.site import wait_until
from tests.sampling import sampled

# Playwright's locators lose track of a page that comes out of the back/forward cache.
SHOWN = """(() => {
  const value = (name) => document.querySelector(`[name=${name}]`)?.value;
  const rows = document.querySelectorAll("#board-editor tbody tr").length;
  const unapplied = document.querySelector(".unapplied")?.checkVisibility() ?? false;
  return { board: rows, rows: value("rows"), wiring: value("wiring"), text: value("text"), unapplied };
})()"""
each_way_back = pytest.mark.parametrize(
    "way", sampled(("cached", True), ("loaded again", False), ("loaded again", True)), ids=str
)


@pytest.fixture
def page(chromium, caching_chromium, live, way):
    back, scripts = way
    browser = caching_chromium if back == "cached" else chromium
    with browser.new_context(base_url=live.root, java_script_enabled=scripts) as context:
        yield context.new_page()


def shown(page):
    session = page.context.new_cdp_session(page)
    answer = session.send("Runtime.evaluate", {"expression": SHOWN, "returnByValue": True})
    session.detach()
    return answer.get("result", {}).get("value", {})


def expect_shown(page, wanted):
    try:
        wait_until(lambda: shown(page) == wanted, 20)
    except TimeoutError:
        assert shown(page) == wanted


def go(page, steps):
    session = page.context.new_cdp_session(page)
    history = session.send("Page.getNavigationHistory")
    session.send("Page.navigateToHistoryEntry", {"entryId": history["entries"][history["currentIndex"] + steps]["id"]})


@each_way_back
@pytest.mark.parametrize("path", ["/workshop", "/solver"])
def test_the_size_and_wiring_are_the_boards_after_back_forward_and_reload(page, path):
    page.goto(path)
    before = shown(page)
    if path == "/workshop":
        page.get_by_label("Wiring").select_option("ring")
        page.get_by_label("Rows").fill("3")
    else:
        page.get_by_label("Rows").select_option("3")
    if page.get_by_role("button", name="Apply").count():
        with page.expect_navigation():
            page.get_by_role("button", name="Apply").click()
    wait_until(lambda: shown(page)["board"] == 3)
    after = shown(page)
    assert (before["rows"], after["rows"]) == ("5", "3")
    if page.get_by_role("button", name="Apply").count():
        page.get_by_label("Wiring").select_option("rook")  # and never applied
    page.reload()
    expect_shown(page, after)
    go(page, -1)
    expect_shown(page, before)
    go(page, 1)
    expect_shown(page, after)


@each_way_back
def test_the_workshops_text_is_the_boards_after_back(page):
    page.goto("/workshop")
    before = shown(page)
    page.get_by_label("Board text").fill("o.\n..")
    with page.expect_navigation():
        page.get_by_role("button", name="Use this text").click()
    assert shown(page)["board"] == 2
    go(page, -1)
    expect_shown(page, before)


@pytest.mark.parametrize("way", [("cached", False)], ids=str)
@pytest.mark.parametrize("path", ["/workshop", "/solver"])
def test_a_field_that_only_a_script_could_put_back_says_that_it_is_not_in_force(page, path):
    page.goto(path)
    before = shown(page)
    page.get_by_label("Rows").press("ArrowUp")
    with page.expect_navigation():
        page.get_by_role("button", name="Apply").click()
    rows = shown(page)["rows"]
    go(page, -1)
    expect_shown(page, before | {"rows": rows, "unapplied": True})
