import pytest
from playwright.sync_api import sync_playwright

from harness.chromium import CHROMIUM, DESKTOP, HEADLESS_SHELL
from tests.browser.driving import launch_chromium, take_session

FEATURES_OFF = (
    # Each of these costs time on every page or in every new browser, and no page can tell.
    "RenderDocument,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    # This list replaces Playwright's own, so it repeats those that Playwright depends on.
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning"
)
# Fewer processes and threads, and no optimising of scripts that run for a moment, save a quarter of the time.
FRUGAL = [
    f"--disable-features={FEATURES_OFF}",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    "--num-raster-threads=1",
    "--js-flags=--no-opt --no-maglev --single-threaded",
]


# Not for the whole session, because Django refuses queries from a thread in which Playwright's event loop is running.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    return launch_chromium(playwright, HEADLESS_SHELL or CHROMIUM, FRUGAL)


@pytest.fixture(scope="package")
def caching_chromium(playwright):
    """Playwright turns the back/forward cache off, and people's browsers have it on."""
    program, args = HEADLESS_SHELL or CHROMIUM, [*FRUGAL, "--enable-bfcache"]
    return launch_chromium(playwright, program, args, ignore_default_args=["--disable-back-forward-cache"])


@pytest.fixture
def browse(chromium, live):
    """Opens a new browser. A CSP violation or a script error in any of them fails the test."""
    contexts, complaints, earlier_log = [], [], live.log

    def new(scripts=False, viewport=DESKTOP, **options):
        options.setdefault("reduced_motion", "reduce")  # with no graphics card, animation is most of a press's cost
        options.setdefault("base_url", live.root)
        contexts.append(chromium.new_context(java_script_enabled=scripts, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and complaints.append(f"{page.url}: {line.text}"),
        )
        return page

    yield new
    for context in contexts:
        context.close()
    print(live.log.removeprefix(earlier_log), end="")  # pytest shows it if the test has failed
    assert complaints == []


@pytest.fixture(scope="session")
def live_curator(live):
    player = live.player()
    player.sign_up("Cora")
    live.run("curator", "Cora")
    return player


@pytest.fixture
def browse_as_curator(browse, live_curator):
    return lambda **options: take_session(browse(**options), live_curator)
