"""The worst albums that the site accepts."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from operator import call
from random import Random
from string import ascii_lowercase

from django.conf import settings

from benchmarks.meter import Request, asking, cpu_of, memory, report, served
from harness.site import Site
from towers.rules.formats import own_name
from towers.rules.plan import CUSTOM, Plan

THREADS = 4  # as many as a worker has


def paste(shape: str, snapshots: int, salt: int = 0) -> str:
    """As many of the shape as fit, all of them in every snapshot."""
    text, ending = f"#{salt}\n", "snapshot\n" * snapshots
    for number in count():
        line = f"shape {number:x} {shape.format(n=number % 1000, c=number % 10)}\n"
        if len(text + line + ending) > 65_536:
            break
        text += line
    return text + ending


def unknown_ids(letters: str) -> str:
    """Long ids that are all alike, which is the most work for "did you mean"."""
    rng = Random(0)
    ids = list(dict.fromkeys("".join(rng.choices(letters, k=40)) for _ in range(900)))
    made = (f"shape {id} rect 0 0 1 1 0 0 0" for id in ids[50:])
    return "\n".join([*made, *(f"remove {id}" for id in ids[:50])])


CASES = {
    "small shapes × 200": ("oval {n} 9 9 9 {c} 0 0", 200),
    "full-size ovals × 200": ("oval 999 999 999 999 {c} 0 0", 200),
    "middling ovals × 1": ("oval {n} 999 499 499 {c} 0 0", 1),
    "vast ovals × 1": ("oval {n} 9 999999 999999 {c} 0 0", 1),
    "small shapes × 60": ("rect {n} 9 9 9 {c} 0 0", 60),
}


def fill_caches(site: Site) -> None:
    kinds = {"/tower/random-": 1500, "/grid/7-hard-": 300, "/lanterns/row-4-": 300, "/logic/plus-2-": 300}
    cpu_of(site, [Request(f"{kind}{number}") for kind, many in kinds.items() for number in range(many)])
    # These load the tables of look-alike letters and of sorting, and the writer of workbooks.
    teacher = site.player()
    teacher.sign_up("Zoë")
    league = teacher.submit("/leagues", name="Owls").url
    teacher.submit(f"{league}/pupils", names="Li Wen")
    cpu_of(site, [asking(teacher, f"{league}/gradebook.xlsx")])


def crowd(site: Site, rounds: int = 3) -> Counter[int]:
    """Asks for every kind of work that takes much memory, four at once and then all mixed. Counts the statuses."""
    owner = site.player()
    owner.open("/albums/new")

    def save(text: str, side: int) -> str:
        return owner.post("/albums/new", commands=text, width=side, height=side).url

    def get(path: str) -> Callable[[], int]:
        return lambda: owner.send("GET", path).status

    def upload(file: bytes) -> Callable[[], int]:
        return lambda: owner.send("POST", "/albums/new", {"file": file, "preview": 1, "ovals": "corner"}).status

    plain = "shape a rect 0 0 2000 2000 0 0 0\n"
    frames = plain + "".join(f"color a {number} 0 0\nsnapshot\n" for number in range(16))
    smoothed, largest, film = save(plain, 1095), save(plain, 2000), save(frames, 1000)
    texts = [paste(*CASES["small shapes × 200"], salt) for salt in range(8)]
    long = [save(text, 2000) for text in texts]
    tower = Plan(("." * 8,) * 8, CUSTOM, wires=tuple(2**64 - 1 - (1 << cell) for cell in range(64)))
    game, order = f"/tower/{own_name(tower)}/{'f' * 16}/album", "?order=" + ".".join("0" * 60)
    kept = owner.post(f"{game}/keep{order}").url
    requests = [
        upload(f"{texts[0]}# Ночь".encode("cp1251")),
        *(get(path + ending) for path in (smoothed, largest) for ending in ("/1.png", "/1/preview.png")),
        get(f"{film}.gif"),
        get(f"{long[0]}.html"),
        get(f"/tower/great-beacon/0/album/edit{order}"),
        get("/tower/great-beacon/preview.png"),
        *(get(f"{path}/1?ovals=corner") for path in long),
        *(get(game + ending + order) for ending in (".gif", ".txt", "/source")),
        *(get(kept + ending) for ending in ("", ".txt", "/source", "/9/preview.png")),
    ]
    mixed = Random(0).sample(requests * rounds, len(requests) * rounds)
    with ThreadPoolExecutor(THREADS) as clients:
        alike = [status for request in requests for status in clients.map(call, [request] * THREADS)]
        return Counter([*alike, *clients.map(call, mixed)])


def albums() -> None:
    settings.configure()  # Django encodes the uploads
    with served() as site:
        fill_caches(site)
        print(f"  a worker whose caches are full: {memory(site):.0f} MB")
        statuses = dict(crowd(site))
        print(f"  its peak with {THREADS} clients at once: {memory(site, 'VmHWM'):.0f} MB   target 200 MB   {statuses}")
    with served() as site:
        player = site.player()

        def save(text: str) -> str:
            return player.submit("/albums/new", commands=text, width=2000, height=2000).url

        paths = [save(paste(*CASES["small shapes × 200"], salt)) for salt in range(10)]
        report(site, "viewer, about 2,000 shapes × 200 snapshots", Request(f"{paths[0]}/100"), 100, 10)
        unread = cycle(paths)
        report(site, "the same, not in the worker's cache", lambda: Request(f"{next(unread)}/100"), 100, 10)
        for name, letters in (
            ("a few letters", "ab"),
            ("one letter", "a" * 9 + "b"),
            ("many letters", ascii_lowercase),
        ):
            text, began = unknown_ids(letters), time.perf_counter()
            player.post("/albums/new", commands=text, preview="1")
            print(f"  a preview with 50 unknown ids of {name}: {time.perf_counter() - began:.2f} s   target 0.2 s")
        for name, case in CASES.items():
            path, timings = save(paste(*case)), []
            for ending in (".html", ".gif", "/1.png", "/1/preview.png", "/1.svg"):
                began = time.perf_counter()
                status = player.send("GET", path + ending).status
                timings.append(f"{ending} {time.perf_counter() - began:.2f} s{'' if status == 200 else ' refused'}")
            print(f"  {name}: {', '.join(timings)}")
        print(f"  the worker's peak: {memory(site, 'VmHWM'):.0f} MB   target 5 s and 200 MB")
