"""A crawl, with one page of each kind held to WCAG 2.2 AA, to the width of a phone and to text of 12 px."""

import re
from urllib.parse import urldefrag, urlsplit

import pytest
from django.urls import resolve

from harness.chromium import DESKTOP, PHONE
from tests.browser.driving import click, expect_game, faults, fill_in_sign_up, new_account, press, win_daily
from tests.config.routes import ROUTES
from tests.playing import answer

pytestmark = pytest.mark.operations


def kind(address):
    """Addresses that differ only in a name, number or code show the same page."""
    address = re.sub(r"^/(tower|album|player)/(?!daily|random|own-)[^/.?]+", r"/\1/x", address)
    address = re.sub(r"^(/admin/\w+/\w+)/[^/]+/change/", r"\1/x/change/", address)
    address = re.sub(r"^/logic/\w+-\d-", "/logic/x-", address)
    address = re.sub(r"/(?!add)[0-9a-f]+\b", "/x", address)
    return re.sub(r"=[^&]*|own-\w+|-(easy|normal|hard)|\d+", "", address)


def crawl(page, root, start, follow, check=faults):
    found, seen, waiting = [], set(map(kind, start)), list(start)
    for address in waiting:
        response = page.request.get(address)
        if not response.ok:
            found.append(f"{address} is a broken link")
        elif "text/html" in response.headers["content-type"] and "content-disposition" not in response.headers:
            page.goto(address)
            found += check(page)
            for link in page.evaluate(
                "[...document.querySelectorAll('a[href]')].map(a => new URL(a.getAttribute('href'), location).href)"
            ):
                path = urldefrag(link).url.removeprefix(root)
                if re.match(follow, path) and kind(path) not in seen and "play" not in path.partition("?")[2]:
                    seen.add(kind(path))
                    waiting.append(path)
    return found, waiting


@pytest.mark.parametrize(
    ("start", "follow", "at_least"),
    [
        (["/towers", "/grid", "/lanterns", "/logic"], r"/(tower|grid|lanterns|logic)(?!.*/album/)", 20),
        (["/", "/campaign/city"], r"/(?!tower|grid|lanterns|logic)", 30),
    ],
)
def test_a_guest_on_a_phone_finds_no_fault_on_any_page(browse, live, start, follow, at_least):
    found, pages = crawl(browse(scripts=True, viewport=PHONE), live.root, start, follow)
    assert found == []
    assert len(pages) >= at_least


def test_nor_does_a_regular_with_long_names_a_pack_an_album_and_a_class(browse, live):
    page = browse(scripts=True, viewport=PHONE)
    new_account(page, live, "W" * 20)
    win_daily(page, "/tower")
    found = faults(page)
    page.goto("/albums/new")
    click(page, "Save")
    page.goto("/packs")
    page.get_by_label("Title").fill("W" * 40)
    click(page, "Make it")
    click(page, "Add as text")
    page.get_by_label("Board").fill("...")
    page.get_by_label("Name").fill("W" * 40)
    click(page, "Add it")
    page.goto("/leagues")
    page.get_by_label("Name of the league").fill("W" * 40)
    click(page, "Make it")
    league, invitation = urlsplit(page.url).path, page.get_by_label("Invite link").input_value()
    click(page, "Assignments")
    page.get_by_text("Your packs").click()
    page.get_by_label("W" * 40).check()
    click(page, "Set it")
    page.goto(f"{league}/pupils")
    page.get_by_label("Pupils’ names").fill("W" * 60)
    click(page, "Make the cards")
    found += faults(page)
    code = page.locator("[data-card]").get_attribute("data-card")
    page.on("dialog", lambda unprinted: unprinted.accept())

    child = browse(scripts=True, viewport=PHONE)
    child.goto(f"/card?code={code}")
    click(child, "Start")
    found += faults(child) + crawl(child, live.root, ["/", "/account"], r"/(leagues|me$)")[0]

    pupil = browse(scripts=True, viewport=PHONE)
    pupil.goto(invitation)
    found += faults(pupil)
    click(pupil, "Sign up to join")
    fill_in_sign_up(pupil, "M" * 20)
    found += faults(pupil)
    click(pupil, "Join the class")
    pupils_faults, pupils_pages = crawl(pupil, live.root, ["/leagues"], r"/leagues/[^/]+(/assignments|/leave|$)")

    follow = r"/(account|album/|campaign|leagues|leaderboard|me|pack|player|today)(?!.*/album)"
    start = ["/me", "/", "/account/merged", f"{league}/week/2026-01-05"]
    owners_faults, owners_pages = crawl(page, live.root, start, follow)
    assert found + pupils_faults + owners_faults == []
    reached = {resolve(urlsplit(path).path).view_name for path in owners_pages + pupils_pages}
    private = {name for name, answers in ROUTES.items() if (answers.guest_get, answers.owner_get) == (302, 200)}
    # This site sends no mail, so nothing links to the pages for an address.
    assert sorted(private - reached) == ["accounts:change_email", "accounts:confirm_email"]


def test_nor_does_a_curator_or_a_player_whom_they_rename(browse, browse_as_curator, live):
    player = browse(scripts=True, viewport=PHONE)
    new_account(player, live, "R" * 20)
    win_daily(player, "/tower")
    # axe copies the stylesheets that the admin imports into the page, which the CSP would report.
    curator = browse_as_curator(scripts=True, viewport=PHONE, bypass_csp=True)
    curator.goto(f"/admin/accounts/player/?q={'R' * 20}")
    click(curator, "R" * 20)
    curator.get_by_label("Name:").fill("N" * 20)
    click(curator, "Save")

    player.goto("/account")
    found = faults(player)
    click(player, "Keep this name or choose another")
    found += faults(player)

    curator.goto("/admin/")
    curator.get_by_text("The same figures as a table").click()
    found += faults(curator)
    click(curator, "Daily tower")
    assert curator.get_by_role("img", name="day by day").count() == 2
    found += faults(curator)
    start = ["/admin/", "/admin/towers/campaign/1/figures/"]
    curators_faults, pages = crawl(curator, live.root, start, r"/admin/[^?]*$")
    assert found + curators_faults == []
    assert len(pages) >= 25


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_nor_is_there_one_in_help_finishes_and_errors(browse, viewport):
    page, found = browse(scripts=True, viewport=viewport), []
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
        "/today",
        "/grid",
        "/towers/archive",
        "/account/reset/MQ/expired",
        "/nowhere",
        "/workshop?rows=16&columns=16&wiring=plus&goal=lit",
        "/solver?board=1&rows=18&columns=18&states=3&step=2",
        "/solver/cubes?board=10303&goal=pattern",
        "/solver/levers?size=2&paint=w0-0.w1-1.watch:3",
        "/solver?board=1&rows=5&columns=5",
    ):
        page.goto(path)
        found += faults(page)
    for text in ("gr\nrr", "10\n11\n\n111\n000", "#..#\n.ox.\n.*.."):
        page.get_by_label("A board as text").fill(text)
        click(page, "Solve this text")
        found += faults(page)
    assert found == []
