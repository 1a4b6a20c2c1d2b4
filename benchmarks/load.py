"""`make bench-load`: a realistic mix under wrk, on both databases and at two sizes."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.meter import Request, Source, asking, served
from benchmarks.pages import MOVES, finish, move
from harness import postgres
from harness.site import Site

SECONDS, REQUESTS = 20, 30_000  # more than are sent, so that no finish is a repeat


def mix(site: Site, count: int = REQUESTS) -> list[Request]:
    rng, guest, members = random.Random(1), site.player(), [site.player() for _ in range(8)]
    for number, member in enumerate(members, 1):
        member.sign_in(f"player{number * 5}")
    guest_moves = [move(guest, path) for path in MOVES.values()]
    member_moves = [move(member, path) for member in members for path in MOVES.values()]
    today = guest.open("/tower/daily").url[-10:]
    shares: dict[Source, int] = {
        lambda: rng.choice(guest_moves): 60,
        lambda: rng.choice(member_moves): 25,
        lambda: finish(site): 4,
        lambda: asking(rng.choice(members), "/"): 4,
        lambda: asking(guest, f"/tower/random-{rng.randrange(10**9)}"): 3,
        lambda: asking(rng.choice(members), f"/leaderboard/towers/{today}"): 2,
        lambda: asking(guest, "/album/harbour/3"): 2,
    }
    return [source() for source in rng.choices(list(shares), list(shares.values()), k=count)]


def under_wrk(site: Site, requests: list[Request], seconds: int) -> str:
    listed = site.folder / "requests"
    listed.write_text("".join(f"{each.path}\t{each.cookies}\n" for each in requests))
    options = ["--threads=1", "--connections=64", f"--duration={seconds}s", "--timeout=20s"]
    command = ["wrk", *options, f"--script={Path(__file__).with_name('mix.lua')}", site.root, "--", str(listed)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1]


def measure(name: str, results: int, database: str) -> None:
    with served(results, workers=2, database=database) as site:
        mixed, empty = under_wrk(site, mix(site), SECONDS), under_wrk(site, [Request("/empty")], 5)
        print(f"{name}, {results:,} results: {mixed}; the empty view: {empty}", flush=True)


if __name__ == "__main__":
    if not (shutil.which("wrk") and postgres.PROGRAMS):
        sys.exit("This needs wrk and PostgreSQL. On Debian: apt install wrk postgresql")
    with postgres.Postgres() as server:
        for size in (100_000, 1_000_000):
            measure("SQLite", size, "")
            measure("PostgreSQL", size, server.new_database())
