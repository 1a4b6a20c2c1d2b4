"""What most tests need: a player on Django's test client, and the answers to puzzles."""

from datetime import UTC, datetime
from functools import reduce
from operator import xor
from urllib.parse import urlsplit

from django.test import Client

from core import gf2
from harness.players import FROM_HERE, Page, Player, files_in
from lanterns.rules import LEVEL_BY_WEEKDAY, LEVELS, deal_row
from tests.factories import SQUARE
from towers.campaigns.catalog import catalog
from towers.rules.generators import KINDS, deal_grid, grow_daily, grow_daily_logic, grow_logic, grow_random

NOON = datetime(2026, 6, 10, 12, tzinfo=UTC)  # a Wednesday
TODAY = NOON.date()
DAILY, DAILY_ROW = f"/tower/daily-{TODAY}", f"/lanterns/daily-{TODAY}"
DAILY_LOGIC = f"/logic/daily-{TODAY}"
WALK_UP, WALK_UP_PAR = "/tower/walk-up", (0, 2, 4, 6, 8)


class LocalPlayer(Player):
    def __init__(self, address="127.0.0.1"):
        self.client = Client(enforce_csrf_checks=True, REMOTE_ADDR=address)

    @property
    def cookies(self):
        return self.client.cookies

    def send(self, method, url, data=None, headers=FROM_HERE):
        url = url.partition("#")[0]
        if method == "POST":
            response = self.client.post(url, data and {**data, **files_in(data)}, headers=headers)
        else:
            response = self.client.generic(method, url, headers=headers)
        return Page(url, response.status_code, dict(response.headers), response.getvalue())

    def win(self, path, detour=()):
        """In par, after pressing the detour's cells."""
        return self.play(path, *detour, *answer(path))

    def save_album(self, commands=SQUARE, **fields):
        return self.submit("/albums/new", commands=commands, **fields)


def batch(page, *steps, position=None):
    """The address that makes these steps from a page. `position` is needed where one of them is an Undo."""
    link = urlsplit(next(iter(page.links.values())))
    if position is None:
        position = reduce(xor, (1 << cell for cell in (*page.marked("data-pressed"), *steps)), 0)
    return f"{link.path.rpartition('/')[0]}/{position:x}?{link.query}&m={'.'.join(map(str, steps))}"


def answer(path):
    _, game, name = urlsplit(path).path.split("/")
    kind, *rest = name.split("-")
    if path == WALK_UP:
        return list(WALK_UP_PAR)
    if game == "grid":
        puzzle = deal_grid(int(kind), rest[0], int(rest[1]))
    elif game == "logic" and kind == "daily":
        puzzle = grow_daily_logic(datetime.fromisoformat("-".join(rest)).date())
    elif game == "logic":
        puzzle = grow_logic(KINDS[f"{kind}-{rest[0]}"], name)
    elif game == "tower" and kind not in ("daily", "random"):
        puzzle = catalog().deals[name].puzzle
    elif kind == "daily":
        day = datetime.fromisoformat("-".join(rest)).date()
        puzzle = grow_daily(day) if game == "tower" else deal_row(name, LEVELS[LEVEL_BY_WEEKDAY[day.weekday()]])
    else:
        puzzle = grow_random(int(rest[0])) if game == "tower" else deal_row(name, LEVELS[int(rest[0])])
    return list(gf2.bits(puzzle.remaining(0)))


def writes(captured):
    return [query["sql"] for query in captured if query["sql"].split()[0] in ("INSERT", "UPDATE", "DELETE")]
