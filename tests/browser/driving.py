"""Steps that many browser tests take. None of them sleeps: each waits for something to be so."""

import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness.chromium import CHROMIUM, QUIET
from harness.players import PASSWORD
from harness.site import SCHOOL_HOST, wait_until
from tests.playing import answer

# Preloading would copy an imported stylesheet into the page, which the content security policy reports.
WCAG = {
    "preload": False,
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
# Text as it is drawn, so with any scaling by a viewBox. Text of size 0 is hidden on purpose.
SMALL_TEXT = """() => [...document.body.querySelectorAll('*')].flatMap(element => {
  if (element.closest('.visually-hidden') || !element.checkVisibility({visibilityProperty: true})) return [];
  const own = [...element.childNodes].filter(node => node.nodeType == Node.TEXT_NODE).map(node => node.data).join('');
  const scale = element.getScreenCTM?.().a ?? 1;
  return [null, '::before', '::after'].flatMap(part => {
    const style = getComputedStyle(element, part), size = parseFloat(style.fontSize) * scale;
    const words = (part ? style.content.match(/^"(.*?)"/)?.[1] ?? '' : element.value || own).toString().trim();
    return words && size > 0 && size < 11.99 ? [`“${words.slice(0, 30)}” is ${size.toFixed(1)} px`] : [];
  });
})"""
expect.set_options(timeout=30_000)


def launch_chromium(playwright, program=CHROMIUM, args=(), **options):
    if program is None:
        pytest.skip("Chromium is not installed, so the browser tests did not run")
    resolver = f"--host-resolver-rules=MAP {SCHOOL_HOST} 127.0.0.1"
    return playwright.chromium.launch(executable_path=program, args=[*QUIET, resolver, *args], **options)


class HeldRequests:
    """Holds the script's requests to these addresses until the test says what becomes of them."""

    def __init__(self, page, addresses="**/*", times=None):
        self.page, self.routes = page, []
        page.route(addresses, self._hold, times=times)

    def __getitem__(self, index):
        """Waits until the request has been made."""
        # Playwright hears from the browser only during a call.
        wait_until(lambda: len(self.routes) > index or self.page.evaluate("false"), 30)
        return self.routes[index]

    def _hold(self, route):
        if route.request.resource_type == "fetch":
            self.routes.append(route)
        else:
            route.continue_()


def stop_clock(page):
    """The script's timers then fire only in `page.clock.run_for`, however slow the machine. Call it before `goto`."""
    page.clock.pause_at(time.time() + 3600)  # it cannot stop at a moment that has passed


def cell(page, number):
    return page.locator(f'[data-cell="{number}"]')


def painted(page):
    """Chromium drops keys that come before a page's first frame. Hovering waits for one."""
    page.locator("h1").hover()


def expect_game(page, **attributes):
    for name, value in attributes.items():
        expect(page.locator("[data-game]")).to_have_attribute(f"data-{name}", str(value))


def settled(page):
    """The server has answered for what the page shows."""
    expect(page.locator("html[data-pending]")).to_have_count(0)


def press(page, *cells):
    before = int(page.locator("[data-game]").get_attribute("data-presses"))
    for presses, number in enumerate(cells, before + 1):
        cell(page, number).click()
        expect_game(page, presses=presses)


def control(page, name):
    return page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).last


def click(page, name):
    """A button or link that leads to another page."""
    with page.expect_navigation():
        control(page, name).click()


def open_instant(page, path):
    page.goto(path)
    expect(page.locator("html[data-instant]")).to_have_count(1)
    painted(page)


def win_daily(page, prefix):
    page.goto(f"{prefix}/daily")
    expect_game(page, state="covered")
    click(page, "Start")
    press(page, *answer(page.url))
    expect_game(page, state="won")


def fill_in_sign_up(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    click(page, "Sign up")
    click(page, "I have kept it: go on")


def sign_up(page, name):
    page.goto("/account/signup")
    fill_in_sign_up(page, name)


def take_session(page, player):
    """Signs the browser in as a scripted player is, which is quicker than its forms."""
    cookies = [{"name": name, "value": cookie.value, "url": player.root} for name, cookie in player.cookies.items()]
    page.context.add_cookies([cookie for cookie in cookies if cookie["value"]])
    return page


def new_account(page, site, name):
    """Signs the browser in to a new account, and returns a scripted player who shares its session."""
    player = site.player()
    player.sign_up(name)
    take_session(page, player)
    return player


def faults(page):
    found = [
        f"{page.url}: {violation['id']}: {violation['nodes'][0]['html'][:150]}"
        for violation in Axe().run(page, options=WCAG).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
        found.append(f"{page.url} scrolls sideways")
    # The admin's type is Django's own.
    return found if "/admin/" in page.url else found + small_text(page)


def small_text(page):
    """What is under 12 px on the narrowest phone."""
    viewport = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 568})
    found = [f"{page.url}: {fault}" for fault in page.evaluate(SMALL_TEXT)]
    page.set_viewport_size(viewport)
    return found
