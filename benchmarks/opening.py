"""How soon a page opens on a slow network, in Chromium as a phone."""

import asyncio
from datetime import UTC, datetime

from playwright.async_api import BrowserContext, async_playwright

from benchmarks.meter import served
from benchmarks.slow_link import SlowLink
from harness.chromium import CHROMIUM, PHONE, QUIET

LATENCY = 1.0  # seconds
BYTES_PER_SECOND = 1_600_000 / 8
PAGES = {
    "home": "/",
    "today": "/today",
    "a daily's cover": f"/tower/daily-{datetime.now(UTC).date()}",
    "the same, by redirect": "/tower/daily",
    "tower": "/tower/five-by-five",
    "logic tower": "/logic/plus-3-2",
    "grid": "/grid/5-hard-1",
    "lanterns": "/lanterns/row-4-0",
    "solver": "/solver",
}
# Milliseconds to the first paint, and until the page's modules have run.
TIMES = """() => {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  return paint && [paint.startTime, performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd];
}"""


def opening() -> None:
    with served() as site:
        for path in PAGES.values():
            site.player().open(path)  # a worker's first answer compiles the templates
        asyncio.run(_measure(site.port))
    print("  targets, in round trips: cold, paint 2 and playable 3, in at most 6 requests; again, 1")


async def _measure(port: int) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        for name, path in PAGES.items():
            link = SlowLink(LATENCY, BYTES_PER_SECOND)
            async with (
                link.to(port) as root,
                await browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as phone,
            ):
                for visit in ("cold", "again"):
                    print(f"  {f'{name}, {visit}':<30}{await _visit(phone, link, root + path)}", flush=True)


async def _visit(phone: BrowserContext, link: SlowLink, address: str) -> str:
    link.exchanges.clear()
    async with await phone.new_page() as page:
        await page.goto(address)
        painted, scripted = await (await page.wait_for_function(TIMES)).json_value()
        await link.until_quiet()
    # The worker's own fetching begins after the page has loaded. Its address is the Referer of each.
    sizes = [exchange.size for exchange in link.exchanges if "/service-worker.js" not in exchange.head]
    round_trip = LATENCY * 1000
    return (
        f"paint {painted / round_trip:4.2f}×   playable {max(painted, scripted) / round_trip:4.2f}×"
        f"{len(sizes):4} requests{sum(sizes) / 1000:5.0f} KB{len(link.exchanges) - len(sizes):4} in the background"
    )
