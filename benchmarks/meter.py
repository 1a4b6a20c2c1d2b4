"""A site to measure, and the CPU that its worker spends on a request."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness.players import FROM_HERE, RemotePlayer
from harness.site import ROOT, Site

ROUNDS = 7


class Request(NamedTuple):
    path: str
    cookies: str = ""
    encoding: str = "identity"


Source = Callable[[], Request]


@contextmanager
def served(results: int = 0, workers: int = 1, database: str = "") -> Iterator[Site]:
    settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "NEW_RESULTS_PER_HOUR": "999999999"}
    with tempfile.TemporaryDirectory(prefix="lamplighter-bench-") as folder:
        site = Site(Path(folder), DATABASE_URL=database, **settings)
        site.run("migrate")  # a server that has migrated keeps Django's historical models until it is restarted
        if results:
            subprocess.run(
                [sys.executable, "-m", "benchmarks.crowd", str(results)], env=site.environment, cwd=ROOT, check=True
            )
        with site.start(workers):
            yield site


def asking(player: RemotePlayer, path: str) -> Request:
    return Request(path.partition("#")[0], player.cookie_header)


def uncached(player: RemotePlayer, path: str) -> Request:
    """For a batch of one, which finds Django's caches empty."""
    player.open("/forget")
    return asking(player, path)


def memory(site: Site, kind: str = "VmRSS") -> float:
    """Of the first worker, in MB. VmHWM is its peak."""
    found = re.search(rf"{kind}:\s*(\d+)", Path(f"/proc/{site.workers()[0]}/status").read_text())
    assert found
    return int(found[1]) / 1024


def cpu_of(site: Site, requests: list[Request]) -> float:
    """Seconds of the worker's CPU for each, over one kept-alive connection."""
    clock = (~site.workers()[0] << 3) | 2  # Linux's id for the CPU clock of that process
    with closing(HTTPConnection("127.0.0.1", site.port)) as link:
        before = time.clock_gettime(clock)
        for path, cookies, encoding in requests:
            link.request("GET", path, headers={"Cookie": cookies, "Accept-Encoding": encoding, **FROM_HERE})
            response = link.getresponse()
            if (response.read(), response.status)[1] != 200:
                raise RuntimeError(f"{path} answered {response.status}")
        return (time.clock_gettime(clock) - before) / len(requests)


def report(site: Site, name: str, source: Source | Request, target: float | None = None, batch: int = 100) -> None:
    """The median of several rounds, each beside its own round of the empty view, so that drift cancels."""
    make: Source = (lambda: source) if isinstance(source, Request) else source
    cpu_of(site, [make() for _ in range(10)])
    # Each is made just before its round, because making a request may prepare the site for it.
    batches = ([make() for _ in range(batch)] for _ in range(ROUNDS))
    pairs = [(cpu_of(site, requests), cpu_of(site, [Request("/empty")] * 200)) for requests in batches]
    ratio = median(cost / empty for cost, empty in pairs)
    verdict = f"target {target:g}×{'' if ratio <= target else ', MISSED'}" if target else ""
    print(f"  {name:<46}{ratio:6.1f}×{median(cost for cost, _ in pairs) * 1000:8.2f} ms   {verdict}", flush=True)
