"""Firefox, WebKit and Chromium behind one small interface, each with its back/forward cache on."""

import gc
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Error as PlaywrightError
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from harness.site import SCHOOL_HOST, free_port, wait_until
from tests.browser.driving import launch_chromium
from tests.programs import installed

_CENTRE = """
    const element = document.querySelector(SELECTOR);
    element.scrollIntoView({block: "nearest"});
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
"""


class Browser:
    """`evaluate` takes a JavaScript expression. Clicks and keys are real ones."""

    def __init__(self, *, visit, evaluate, click, type_into, back, reload, delete_cookies, error):
        self.visit, self.evaluate, self.click, self.type_into = visit, evaluate, click, type_into
        self.back, self.reload, self.delete_cookies, self.error = back, reload, delete_cookies, error

    def begin_afresh(self, root):
        """As a visitor who is new to this address, in a fraction of the time that a new browser takes."""
        self.root = root
        self.visit(f"{root}/privacy")
        self.evaluate("localStorage.clear()")
        self.delete_cookies()

    def wait_for(self, condition):
        def holds():
            try:
                return self.evaluate(f"document.readyState == 'complete' && Boolean({condition})")
            except self.error:
                return False  # between two pages

        try:
            wait_until(holds, seconds=30)
        except TimeoutError:
            pytest.fail(f"Never {condition}: {self.evaluate('location.href + document.body.innerText')}")


def _webdriver_browser(driver, click_at, **steps):
    def click(selector):
        """By the pointer, because both drivers take an SVG link to be out of reach."""
        x, y = driver.execute_script(_CENTRE.replace("SELECTOR", repr(selector)))
        click_at(round(x), round(y))

    def type_into(selector, text):
        """Until the field holds it all, so that a key which the driver drops is not blamed on the site."""
        field = driver.find_element("css selector", selector)

        def arrives():
            field.clear()
            field.send_keys(text)
            return field.get_property("value") == text

        wait_until(arrives, seconds=30)

    return Browser(
        evaluate=lambda expression: driver.execute_script(f"return {expression}"),
        click=click,
        type_into=type_into,
        reload=driver.refresh,
        delete_cookies=driver.delete_all_cookies,
        **steps,
    )


@contextmanager
def firefox(folder):
    # Here, because it may not load on the newest Python, and `make test` has no need of it.
    from marionette_driver.errors import MarionetteException
    from marionette_driver.marionette import Marionette

    def click_at(x, y):
        driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).pointer_move(x, y).click().perform()

    log, prefs = str(folder / "firefox.log"), {"network.dns.localDomains": SCHOOL_HOST}
    driver = Marionette(
        "127.0.0.1", free_port(), bin=installed("firefox-esr"), headless=True, gecko_log=log, prefs=prefs
    )
    try:
        driver.start_session()
        yield _webdriver_browser(
            driver, click_at, visit=driver.navigate, back=driver.go_back, error=MarionetteException
        )
    finally:
        driver.cleanup()
        gc.collect()  # or a later test is blamed for the sockets that it left open


@contextmanager
def webkit(folder, site):
    def click_at(x, y):
        actions = ActionBuilder(driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    program, options = installed("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _virtual_screen() as display:
        # WebKit cannot be told to resolve SCHOOL_HOST, so the site serves as its own proxy.
        proxy = {"GIO_USE_PROXY_RESOLVER": "environment", "http_proxy": site.root, "no_proxy": "localhost,127.0.0.1"}
        service = webdriver.WebKitGTKService(
            program, env=os.environ | proxy | {"DISPLAY": display, "HOME": str(folder)}
        )
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            driver.set_window_size(1000, 900)
            yield _webdriver_browser(driver, click_at, visit=driver.get, back=driver.back, error=WebDriverException)


@contextmanager
def _virtual_screen():
    with subprocess.Popen([installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def chromium(playwright):
    with launch_chromium(playwright, ignore_default_args=["--disable-back-forward-cache"]) as browser:
        page = browser.new_page()
        yield Browser(
            visit=page.goto,
            evaluate=page.evaluate,
            click=page.click,
            type_into=page.fill,
            back=lambda: page.go_back(wait_until="commit"),
            reload=page.reload,
            delete_cookies=page.context.clear_cookies,
            error=PlaywrightError,
        )
