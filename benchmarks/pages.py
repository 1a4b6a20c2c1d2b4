"""What each kind of page costs."""

from datetime import date, timedelta
from functools import partial
from itertools import count

from benchmarks.crowd import LEAGUE
from benchmarks.meter import Request, asking, cpu_of, memory, report, served, uncached
from harness.players import RemotePlayer
from harness.site import Site

MOVES = {
    "5×5 tower": "/tower/five-by-five",
    "64-window tower": "/tower/great-beacon",
    "daily tower": "/tower/daily",
    "logic tower": "/logic/plus-3-2",
    "5×5 grid": "/grid/5-hard-1",
    "7×7 grid": "/grid/7-hard-1",
    "13 lanterns": "/lanterns/row-4-0",
}
CAMPAIGN_FIGURES = "/admin/towers/campaign/1/figures/"
ADMIN_PAGES = {  # with their targets
    "/admin/": 60,
    "/admin/dailies/towers/": 60,
    CAMPAIGN_FIGURES: 60,
    "/admin/towers/scheduledtower/": 60,
    "/admin/accounts/player/": None,
    "/admin/daily/entry/": None,
}


def move(player: RemotePlayer, path: str) -> Request:
    first, second, third, *_ = player.play(path).links
    return asking(player, player.press(first, second).links[third])


def finish(site: Site) -> Request:
    """A new guest's first result, which is the costliest kind: it makes a player, a result and a standing."""
    guest = site.player()
    return asking(guest, guest.open("/tower/first-light").links[2])


def pages() -> None:
    with served() as site:
        guest, member, unseen = site.player(), site.player(), count(10**6)
        member.sign_up("Member")
        report(site, "the empty view", Request("/empty"))
        for who, player in (("guest's", guest), ("signed-in", member)):
            for name, path in MOVES.items():
                report(site, f"{who} move, {name}", move(player, path))
        for name, path in MOVES.items():
            report(site, f"guest's move, compressed, {name}", move(guest, path)._replace(encoding="gzip"))
        report(
            site,
            "first visit to an unseen random tower",
            lambda: asking(guest, f"/tower/random-{next(unseen)}"),
            25,
            40,
        )
        report(site, "a finish", lambda: finish(site), batch=20)
        report(site, "home page", asking(guest, "/"))
        report(site, "home page, compressed", asking(guest, "/")._replace(encoding="gzip"))
        report(site, "today's page", asking(guest, "/today"))
        report(site, "a campaign's town", asking(guest, "/campaign/city"), batch=30)
        report(site, "the archive", asking(guest, "/towers/archive"), batch=30)
        report(site, "leaderboard, empty", asking(guest, "/leaderboard"), batch=30)
        report(site, "album viewer", asking(guest, "/album/harbour/3"))
        for path in ("/tower/five-by-five", "/tower/great-beacon"):
            report(site, f"embedded move, {path}", move(guest, f"{path}/embed"), batch=30)
        report(site, "the solver, 40×40", Request("/solver?rows=40&columns=40"), batch=2)
        report(site, "the sitemap", Request("/sitemap.xml"), batch=10)
        report(site, "a page's preview", Request("/previews/home.png"), batch=3)
        guest.post("/language", language="pl", next="/")
        report(site, "guest's move in Polish, 5×5 tower", move(guest, MOVES["5×5 tower"]))
        report(site, "home page in Polish", asking(guest, "/"))


def daily_finish(player: RemotePlayer) -> Request:
    page = player.play("/tower/daily")
    while page.state != "won":
        page = player.press(*player.push("hint").marked("data-hint"))
    return asking(player, page.url)


def recount(curator: RemotePlayer) -> Request:
    """The view after Count again, which is the same work as a day's first."""
    curator.send("POST", CAMPAIGN_FIGURES, curator.open(CAMPAIGN_FIGURES).hidden_fields)
    return asking(curator, CAMPAIGN_FIGURES)


def _board_paths(today: date) -> list[str]:
    last_week, last_month = today - timedelta(7), today.replace(day=1) - timedelta(1)
    periods = ("/week", f"/week/{last_week}", "/month", f"/month/{last_month}")
    public = ("", f"/towers/{today}", *periods, "/stars", "/streaks")
    private = ("", f"/week/{last_week}", "/today", f"/race/towers/{today}", "/stars", "/winners")
    return [
        *(f"/leaderboard{ending}" for ending in public),
        *(f"/leagues/{LEAGUE}{ending}" for ending in private),
        *("/leagues", "/", f"/tower/daily-{today}", "/me", "/player/Regular"),
    ]


def boards() -> None:
    for results in (100_000, 1_000_000):
        with served(results) as site:
            print(f"  With {results:,} results, a tenth of them today's:")
            regular = site.player()
            regular.sign_in("Regular")
            for path in _board_paths(date.fromisoformat(regular.open("/tower/daily").url[-10:])):
                report(site, path, asking(regular, path), 50, 10)
            for path in ("/leaderboard/week", "/leaderboard/streaks"):
                report(site, f"{path}, with new rows", partial(uncached, regular, path), 50, batch=1)
            report(site, "a daily's finish, seen again", daily_finish(regular), 50, 10)
            site.run("curator", "Regular")
            for path, target in ADMIN_PAGES.items():
                report(site, path, asking(regular, path), target, batch=2)
            report(site, "a campaign's figures, counted again", partial(recount, regular), 60, batch=1)


def worker_memory() -> None:
    with served() as site:
        for step in range(5):
            numbers = range(step * 4000, (step + 1) * 4000)
            kinds = ("/tower/random-", "/grid/7-hard-", "/grid/5-easy-", "/lanterns/row-4-", "/logic/plus-2-")
            cpu_of(site, [Request(f"{kind}{number}") for number in numbers for kind in kinds])
            print(
                f"  after {(step + 1) * 20_000:>7,} different puzzles: {memory(site):.1f} MB   target 120 MB and flat"
            )
