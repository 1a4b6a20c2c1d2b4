"""What SQLite's rollback journal costs against WAL: `python -m benchmarks.journals [RESULTS]`."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median, quantiles

from benchmarks.load import mix
from benchmarks.meter import Request, served
from benchmarks.pages import finish
from harness.players import FROM_HERE
from harness.site import Site

CLIENTS = 16


def milliseconds(site: Site, request: Request) -> float:
    began = time.perf_counter()
    page = site.player().send("GET", request.path, headers={"Cookie": request.cookies, **FROM_HERE})
    taken = time.perf_counter() - began
    if page.status != 200:
        raise RuntimeError(page)
    return taken * 1000


def crowd(site: Site, requests: list[Request]) -> str:
    began = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        times = list(pool.map(partial(milliseconds, site), requests))
    return f"{len(times) / (time.perf_counter() - began):.0f} requests/s, p99 {quantiles(times, n=100)[-1]:.0f} ms"


def slowest_finish_during_a_backup(site: Site) -> float:
    with ThreadPoolExecutor(1) as pool:
        backup, times = pool.submit(site.run, "backup", site.folder / "backup.zip"), []
        while not backup.done():
            times.append(milliseconds(site, finish(site)))
    backup.result()
    return max(times)


def measure(results: int) -> None:
    with served(results, workers=2) as site:
        print(f"  the usual mix, {CLIENTS} clients: {crowd(site, mix(site, 3000))}")
        print(f"  finishes alone, {CLIENTS} clients: {crowd(site, [finish(site) for _ in range(300)])}")
        print(f"  one finish: {median(milliseconds(site, finish(site)) for _ in range(100)):.1f} ms")
        print(f"  the slowest finish during a backup: {slowest_finish_during_a_backup(site):.0f} ms")
        print(f"  failures of the database: {site.log.count('The database failed')}", flush=True)


if __name__ == "__main__":
    for mode in ("WAL", "TRUNCATE"):
        print(mode)
        os.environ["JOURNAL_MODE"] = mode
        measure(int(sys.argv[1]) if sys.argv[1:] else 100_000)
