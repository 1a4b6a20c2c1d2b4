"""A crawl, with one page of each kind held to WCAG 2.2 AA and to the width of a phone."""

import re
from urllib.parse import urldefrag

import pytest

from harness.chromium import DESKTOP, PHONE
from tests.browser.driving import click, expect_game, faults, press, sign_up, win_daily
from tests.playing import answer

pytestmark = pytest.mark.operations


def kind(address):
    """Addresses that differ only in a name, number or code show the same page."""
    address = re.sub(r"^/(tower|album|player)/(?!daily|random|own-)[^/.?]+", r"/\1/x", address)
    address = re.sub(r"^/logic/\w+-\d-", "/logic/x-", address)
    return re.sub(r"=[^&]*|own-\w+|-(easy|normal|hard)|/[0-9a-f]+\b|\d+", "", address)


def crawl(page, root, start, follow):
    found, seen, waiting = [], set(map(kind, start)), list(start)
    for address in waiting:
        response = page.request.get(address)
        if not response.ok:
            found.append(f"{address} is a broken link")
        elif "text/html" in response.headers["content-type"] and "content-disposition" not in response.headers:
            page.goto(address)
            found += faults(page)
            for link in page.evaluate(
                "[...document.querySelectorAll('a[href]')].map(a => new URL(a.getAttribute('href'), location).href)"
            ):
                path = urldefrag(link).url.removeprefix(root)
                if re.match(follow, path) and kind(path) not in seen and "play" not in path.partition("?")[2]:
                    seen.add(kind(path))
                    waiting.append(path)
    return found, len(waiting)


@pytest.mark.parametrize(
    ("start", "follow", "at_least"),
    [
        (["/towers", "/grid", "/lanterns", "/logic"], r"/(tower|grid|lanterns|logic)(?!.*/album/)", 20),
        (["/"], r"/(?!tower|grid|lanterns|logic)", 30),
    ],
)
def test_a_guest_on_a_phone_finds_no_fault_on_any_page(browse, live, start, follow, at_least):
    found, pages = crawl(browse(scripts=True, viewport=PHONE), live.root, start, follow)
    assert found == []
    assert pages >= at_least


def test_nor_does_a_regular_with_a_long_name_and_a_league(browse, live):
    page = browse(scripts=True, viewport=PHONE)
    sign_up(page, "W" * 20)
    win_daily(page, "/tower")
    assert faults(page) == []
    page.goto("/leagues")
    page.get_by_label("Name of the league").fill("W" * 40)
    click(page, "Make it")
    found, pages = crawl(page, live.root, ["/me", "/"], r"/(account|leagues|leaderboard|player)")
    assert found == []
    assert pages >= 18


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_nor_is_there_one_in_help_finishes_and_errors(browse, viewport):
    page, found = browse(scripts=True, viewport=viewport, reduced_motion="reduce"), []
    for path, button in (
        ("/tower/walk-up", "Hint"),
        ("/logic/plus-2-1", "Hint"),
        ("/grid/5-easy-1", "Show a solution"),
        ("/lanterns/row-4-0", "Show a square set"),
    ):
        page.goto(path)
        click(page, button)
        found += faults(page)
        press(page, 1, 1, *answer(path))
        expect_game(page, state="won")
        found += faults(page)
    page.goto("/albums/new")
    click(page, "Preview")
    found += faults(page)
    page.get_by_label("Commands", exact=True).fill("x" * 300)
    click(page, "Save")
    found += faults(page)
    for path in (
        "/",
        "/nowhere",
        "/workshop?rows=16&columns=16&wiring=plus&goal=lit",
        "/solver?board=1&rows=18&columns=18&states=3&step=2",
        "/solver?board=1&rows=5&columns=5",
    ):
        page.goto(path)
        found += faults(page)
    for text in ("gr\nrr", "10\n11\n\n111\n000", "#..#\n.ox.\n.*.."):
        page.get_by_label("A board as text").fill(text)
        click(page, "Solve this text")
        found += faults(page)
    assert found == []
