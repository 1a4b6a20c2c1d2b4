import pytest
from playwright.sync_api import sync_playwright

from harness.chromium import CHROMIUM, DESKTOP, HEADLESS_SHELL
from tests.browser.driving import launch_chromium

FEATURES_OFF = (
    # Each of these costs time on every page or in every new browser, and no page can tell.
    "RenderDocument,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    # This list replaces Playwright's own, so it repeats those that Playwright depends on.
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning"
)


# By module, because Django refuses queries from a thread in which Playwright's event loop is running.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, HEADLESS_SHELL or CHROMIUM, [f"--disable-features={FEATURES_OFF}"])


@pytest.fixture
def browse(chromium, live):
    """Opens a new browser. A CSP violation or a script error in any of them fails the test."""
    contexts, complaints = [], []

    def new(scripts=False, viewport=DESKTOP, **options):
        options.setdefault("reduced_motion", "reduce")  # with no graphics card, animation is most of a press's cost
        contexts.append(
            chromium.new_context(base_url=live.root, java_script_enabled=scripts, viewport=viewport, **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and complaints.append(f"{page.url}: {line.text}"),
        )
        return page

    yield new
    for context in contexts:
        context.close()
    assert complaints == []
