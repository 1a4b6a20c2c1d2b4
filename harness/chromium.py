"""The system's Chromium, under Playwright."""

import shutil

from playwright.sync_api import ViewportSize

PHONE: ViewportSize = {"width": 360, "height": 640}
DESKTOP: ViewportSize = {"width": 1280, "height": 800}
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
# The same engine without the window, tabs and toolbar, which take half of the time of a test.
HEADLESS_SHELL = shutil.which("chromium-headless-shell")
QUIET = [f"--disable-{each}" for each in ("gpu", "quic", "background-networking", "component-update", "sync")]
