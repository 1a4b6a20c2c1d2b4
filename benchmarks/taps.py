"""What becomes of quick taps on a slow network, in Chromium as a phone."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import product
from statistics import median

from playwright.async_api import Browser, CDPSession, Page, async_playwright

from benchmarks.meter import served
from harness.chromium import CHROMIUM, PHONE, QUIET

LATENCIES = (0, 150, 300, 1000)  # in milliseconds
TAPS = 20
APART, HELD = 0.1, 0.05  # in seconds
BOARDS = {
    "tower": "/tower/five-by-five",
    "grid": "/grid/5-hard-1",
    "lanterns": "/lanterns/row-4-0",
    "workshop": "/workshop",
}
# For each tap, the frames and milliseconds until a frame is drawn with that cell changed.
WATCH_FRAMES = """
window.changes = [];
addEventListener("touchend", ({ target, timeStamp }) => {
  const cell = target.closest("a"), look = () => cell.getAttribute("aria-label"), before = look();
  const check = (frames) => requestAnimationFrame(() => {
    if (look() === before) check(frames + 1);
    else changes.push([frames, performance.now() - timeStamp]);
  });
  check(1);
}, true);
"""
FIRST_PAINT = "performance.timeOrigin + performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


@dataclass
class Phone:
    page: Page
    session: CDPSession
    latency: int
    spots: list[tuple[float, float]]
    touches: list[asyncio.Task[object]] = field(default_factory=list)

    async def tap(self, number: int) -> float:
        """Returns when the finger lifted, in milliseconds since 1970."""
        x, y = self.spots[number % len(self.spots)]
        self._touch("touchStart", [{"x": x, "y": y}])
        await asyncio.sleep(HELD)
        self._touch("touchEnd", [])
        return time.time() * 1000

    def _touch(self, kind: str, points: list[dict[str, float]]) -> None:
        """Like a finger, it does not wait for the browser, which never answers for a page that has gone."""
        touch = self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.touches.append(asyncio.create_task(touch))

    async def wait_for_answers(self) -> None:
        await asyncio.sleep(1.5 + 2 * self.latency / 1000)

    async def burst(self) -> int:
        """Returns how many requests it made."""
        requests: list[str] = []
        self.page.on("request", lambda request: requests.append(request.url))
        began = time.monotonic()
        for number in range(TAPS):
            await asyncio.sleep(began + number * APART - time.monotonic())
            await self.tap(number)
        await self.wait_for_answers()
        return sum("/static/" not in url for url in requests)

    async def counted(self) -> int:
        """By the server, on a plain load of the address that the taps led to."""
        await self.page.reload()
        if "/workshop" in self.page.url:
            return await self.page.locator('#board-editor [data-kind="lit"]').count()
        return int(await self.page.locator("[data-game]").get_attribute("data-presses") or 0)

    async def page_load(self) -> float:
        """Milliseconds from one tap to the first paint of the page that it leads to."""
        tapped = await self.tap(0)
        await self.wait_for_answers()
        return float(await self.page.evaluate(FIRST_PAINT)) - tapped


@asynccontextmanager
async def phone(browser: Browser, root: str, path: str, latency: int, scripts: bool) -> AsyncIterator[Phone]:
    context = await browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True, java_script_enabled=scripts)
    page = await context.new_page()
    await page.goto(root + path)
    # Three cells of a game in turn never win it. The workshop's strokes are counted by the squares that are lit.
    links = (await page.locator("a[data-cell]").all())[:3] or await page.locator("#board-editor .square").all()
    boxes = [await link.bounding_box() for link in links]
    spots = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes if box]
    await asyncio.sleep(0.5)
    session = await context.new_cdp_session(page)
    conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    await session.send("Network.enable")
    await session.send("Network.emulateNetworkConditions", conditions)
    device = Phone(page, session, latency, spots)
    yield device
    await context.close()
    await asyncio.gather(*device.touches, return_exceptions=True)


def taps() -> None:
    with served() as site:
        asyncio.run(_measure(site.root))
    print("  targets, with the script: every tap counted, shown within two frames, and at 300 ms at most 6 requests")


async def _measure(root: str) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        for (name, path), latency in product(BOARDS.items(), LATENCIES):
            async with phone(browser, root, path, latency, scripts=True) as device:
                await device.page.evaluate(WATCH_FRAMES)
                requests = await device.burst()
                frames, delays = zip(*await device.page.evaluate("changes"), strict=True)
                shown = f"frame {max(frames)} at worst, {median(delays):.0f} ms (worst {max(delays):.0f})"
                _report(f"{name}, {latency} ms, script", await device.counted(), requests, shown)
            async with phone(browser, root, path, latency, scripts=False) as device:
                requests = await device.burst()
                counted = await device.counted()
            async with phone(browser, root, path, latency, scripts=False) as device:
                shown = f"{median([await device.page_load() for _ in range(3)]):.0f} ms"
            _report(f"{name}, {latency} ms, no script", counted, requests, shown)


def _report(case: str, counted: int, requests: int, shown: str) -> None:
    print(f"  {case:<30}{counted:3} of {TAPS} taps{requests:4} requests   shown in {shown}", flush=True)
