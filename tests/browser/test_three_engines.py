"""Back, reload and sign-out, where browsers differ most."""

import signal
from itertools import count

import pytest

from harness.players import PASSWORD
from harness.site import SCHOOL_HOST, Site
from tests.browser import engines
from tests.playing import WALK_UP, WALK_UP_PAR

# Firefox's driver uses modules that Python has deprecated, and leaves sockets open.
pytestmark = [
    pytest.mark.operations,
    pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning"),
]
NUMBERS = count()
on_each_host = pytest.mark.parametrize("host", ["127.0.0.1", SCHOOL_HOST])


@pytest.fixture(scope="module", params=["firefox", "webkit", "chromium"])
def engine(request, tmp_path_factory, live, playwright):
    folder = tmp_path_factory.mktemp(request.param)
    choices = {
        "firefox": engines.firefox(folder),
        "webkit": engines.webkit(folder, live),
        "chromium": engines.chromium(playwright),
    }
    with choices[request.param] as browser:
        yield browser


@pytest.fixture
def host():
    return "127.0.0.1"


@pytest.fixture
def browser(engine, host, live):
    engine.begin_afresh(f"http://{host}:{live.port}")
    engine.name = f"browser_{next(NUMBERS)}"
    return engine


def says(words):
    return f"document.body.innerText.includes({words!r})"


def presses(number):
    return f"document.querySelector('[data-presses=\"{number}\"]')"


def press(browser, cells, before=0):
    for number, cell in enumerate(cells, before + 1):
        browser.click(f'[data-cell="{cell}"]')
        browser.wait_for(presses(number))


def sign_in(browser, live):
    """Returns a second browser of the same new account, for its data."""
    twin = live.player()
    assert "recovery code" in twin.sign_up(browser.name, email="hidden@example.org")
    browser.visit(f"{browser.root}/account/login")
    browser.type_into("[name=username]", browser.name)
    browser.type_into("[name=password]", PASSWORD)
    browser.click("main button")
    browser.wait_for(says("Sign out"))
    return twin


def sign_out(browser):
    browser.click("main a[href$='/logout']")
    browser.wait_for(says("this browser goes on as a guest"))
    browser.click("main button")
    browser.wait_for(says("Sign in"))


def go_back(browser):
    browser.back()
    browser.wait_for("document.body.innerText")
    return browser.evaluate(
        "document.body.innerText + [...document.querySelectorAll('input')].map(input => input.value).join()"
    )


@on_each_host
def test_a_game_with_a_hint_back_and_a_reload_and_then_back_after_signing_out(browser, live):
    twin = sign_in(browser, live)
    league = twin.submit("/leagues", name="Owls").url
    browser.visit(browser.root + WALK_UP)
    press(browser, WALK_UP_PAR[:2])
    browser.click("form[action*='/hint'] button")
    browser.wait_for("document.querySelector('[data-hint]')")
    browser.back()
    browser.wait_for(f"{presses(2)} && !document.querySelector('[data-hint]')")
    press(browser, WALK_UP_PAR[2:], before=2)
    browser.wait_for(says("Solved in 5."))
    browser.reload()
    browser.wait_for(says("Solved in 5."))
    assert twin.results()["walk-up"].items() >= {"stars": 1, "presses": 5, "hints": 1}.items()

    browser.visit(browser.root + league)
    browser.visit(f"{browser.root}/account")
    browser.wait_for(says("hidden@example.org"))
    sign_out(browser)
    seen = [go_back(browser) for _ in range(3)]
    assert not [page for page in seen if "hidden@example.org" in page or "/leagues/join/" in page]


@on_each_host
def test_back_finds_no_password_in_the_sign_in_form(browser, live):
    sign_in(browser, live)
    sign_out(browser)
    seen = [go_back(browser) for _ in range(3)]
    assert "Forgotten your password?" in seen[-1]
    assert not [page for page in seen if PASSWORD in page or browser.name in page.split("Forgotten")[0]]


@pytest.mark.parametrize("how", ["button", "reload"])
def test_saving_a_finish_after_an_outage(browser, live, how):
    browser.visit(f"{browser.root}/tower/first-light")
    with live.disk_full():
        press(browser, [2])
        browser.wait_for(says("Solved, perhaps not saved."))
    if how == "button":
        browser.click(".note button")
    else:
        browser.reload()
    browser.wait_for(says("That is par"))


def test_instant_moves_with_a_hint_back_undo_and_a_return_from_another_page(browser, live):
    answered = "!document.documentElement.hasAttribute('data-pending')"
    browser.visit(browser.root + WALK_UP)
    browser.wait_for("document.documentElement.hasAttribute('data-instant')")
    press(browser, [0, 2, 1])
    browser.click("[data-step=u]")
    browser.wait_for(presses(2))
    browser.click("[data-help=hint] button")
    browser.wait_for("document.querySelector('[data-hint]')")
    browser.back()
    browser.wait_for(f"{answered} && document.querySelector('[data-hints=\"1\"]:not(:has([data-hint]))')")
    browser.click(".top nav a")
    browser.wait_for("location.pathname == '/today'")
    browser.back()
    browser.wait_for(f"{answered} && {presses(2)}")
    press(browser, WALK_UP_PAR[2:], before=2)
    browser.wait_for(says("Solved in 5."))
    browser.reload()
    browser.wait_for(says("play it again with no help"))


@on_each_host
def test_back_shows_nothing_of_an_account_that_another_browser_has_deleted(browser, live):
    twin = sign_in(browser, live)
    browser.visit(browser.root + twin.submit("/leagues", name="Owls").url)
    browser.visit(f"{browser.root}/me")
    browser.visit(f"{browser.root}/today")
    twin.submit("/account/delete", password=PASSWORD)
    browser.click(".brand")
    browser.wait_for(says("Sign in"))
    seen = [go_back(browser) for _ in range(3)]
    assert not [page for page in seen if "Owls" in page or browser.name in page]


def test_a_tower_is_reloaded_and_finished_with_no_connection_and_forgotten_at_sign_out(browser, template, tmp_path):
    def kept(answer):
        look = f"caches.match({WALK_UP!r}, {{ignoreVary: true}})"
        return f"({look}.then((copy) => document.body.dataset.kept = !!copy), document.body.dataset.kept == '{answer}')"

    with Site(tmp_path).copy_data_from(template).start(workers=1) as site:
        browser.begin_afresh(site.root)
        twin = sign_in(browser, site)
        # WebKit may never finish installing a worker if the page that registered it is left at that moment.
        browser.wait_for("navigator.serviceWorker.controller")
        browser.visit(site.root + WALK_UP)
        press(browser, WALK_UP_PAR[:2])
        browser.wait_for(f"{kept('true')} && navigator.serviceWorker.controller")
        site.stop(signal.SIGKILL)
        browser.evaluate("location.reload()")  # the driver's own reload is a hard one, which skips the worker
        browser.wait_for(f"document.querySelector('[data-copy]') && {presses(2)}")
        press(browser, WALK_UP_PAR[2:], before=2)
        browser.wait_for(says("Waiting for the site to save it"))
        site.start(workers=1)
        browser.wait_for(says("Solved in 5."))
        assert twin.results()["walk-up"]["stars"] == 3
        browser.visit(f"{site.root}/me")
        sign_out(browser)
        browser.wait_for(kept("false"))
