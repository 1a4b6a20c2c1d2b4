"""The worst albums that the site accepts."""

import time
from itertools import count, cycle
from random import Random
from string import ascii_lowercase

from benchmarks.meter import Request, memory, report, served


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


def albums() -> None:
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
