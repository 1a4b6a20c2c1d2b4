"""Whether many packs slow the site or grow a worker, and what a class's table costs."""

from benchmarks.meter import Request, asking, cpu_of, memory, report, served
from benchmarks.pages import move
from harness.site import Site

PACKS = 10_000
TOWERS_A_PACK = 10


def packs() -> None:
    with served() as site:
        guest = site.player()
        (pack,) = _add_packs(site, 1)
        for many in (False, True):
            others = _add_packs(site, PACKS - 1) if many else []
            print(f"  With {len(others) + 1:,} of {TOWERS_A_PACK} towers each:")
            report(site, "guest's move, campaign tower", move(guest, "/tower/five-by-five"))
            report(site, "guest's move, pack's tower", move(guest, f"{pack}-1"))
            report(site, "opening a pack's tower", asking(guest, f"{pack}-1"))
            report(site, "a pack's page", asking(guest, pack), batch=30)
            report(site, "/towers", asking(guest, "/towers"), batch=30)
            report(site, "/packs", asking(guest, "/packs"), batch=30)
            report(site, "/packs, searched", asking(guest, "/packs?q=pack+1"), batch=30)
            report(site, "/packs, most finished", asking(guest, "/packs?sort=finished"), batch=30)
            report(site, "the sitemap", Request("/sitemap.xml"), batch=10)
            report(site, "the catalog's refresh", Request("/refresh"), batch=30)
            print(f"  The worker holds {memory(site):.1f} MB")
        for first in range(0, PACKS, 2500):
            visits = [Request(path) for other in others[first : first + 2500] for path in (other, f"{other}-1")]
            cpu_of(site, visits)
            print(f"  after opening {first + 2500:>6,} packs and a tower of each: {memory(site):.1f} MB", flush=True)


def classes() -> None:
    with served() as site:
        for members, size in ((30, 10), (200, 50)):
            print(f"  A league of {members}, who have finished {size} towers:")
            table = site.ask(f"from benchmarks.pack_crowd import add_class; print(add_class({members}, {size}))")
            teacher, pupil = site.player(), site.player()
            teacher.sign_in(f"Teacher{members}")
            pupil.sign_in(f"pupil{members}x0")
            report(site, "the owner's table", asking(teacher, table), batch=5)
            report(site, "its CSV", asking(teacher, f"{table}.csv"), batch=5)
            league = table.partition("/assignments")[0]
            report(site, "the live view", asking(teacher, f"{league}/live"), batch=5)
            report(site, "the gradebook for Excel", asking(teacher, f"{league}/gradebook.xlsx"), batch=5)
            report(site, "the picker", asking(teacher, f"{league}/assignments"), batch=5)
            report(site, "a member's own row", asking(pupil, table), batch=10)
            report(site, "a member's home page", asking(pupil, "/"), batch=10)


def _add_packs(site: Site, count: int) -> list[str]:
    """Returns their addresses."""
    code = f"print(*(pack.get_absolute_url() for pack in add_packs({count}, {TOWERS_A_PACK})))"
    return site.ask(f"from benchmarks.pack_crowd import add_packs; {code}").split()
