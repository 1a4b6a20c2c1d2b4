import os
import random
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from itertools import count

import pytest

from harness.site import wait_until
from tests.factories import SQUARE
from tests.operations import databases
from tests.operations.crowds import CLIENTS, Careful, saved, together
from tests.operations.databases import sql
from tests.playing import WALK_UP, answer

pytestmark = pytest.mark.operations
UNLIMITED = dict.fromkeys(("NEW_RESULTS_PER_HOUR", "NEW_ALBUMS_PER_HOUR", "SIGNUPS_PER_HOUR", "MAX_ALBUMS"), "999999")
TALLIES_ADD_UP = "print(sum(Tally.objects.values_list('total', flat=True)) == Standing.objects.count())"


def test_a_crowd_loses_nothing_and_meets_every_limit_exactly(migrated_site, vendor):
    limits = {"NEW_RESULTS_PER_HOUR": "80", "SIGNUPS_PER_HOUR": "20", "MAX_ALBUMS": "15", "NEW_ALBUMS_PER_HOUR": "25"}
    site = migrated_site(vendor, **limits).start()

    def visit(number):
        player, told = Careful(site.root), set()
        daily = player.open("/tower/daily").url
        for path in random.Random(number).sample([WALK_UP, daily, "/grid/3-easy-1"], 3):
            if path == daily and player.post(f"{daily}/start").status == 429:
                continue
            if saved(player.play(path, *answer(path))):
                told.add(path.split("/")[-1])
        if player.post("/tower/grand/0/hint").status == 200:
            told.add("grand")
        album = player.submit("/albums/new", commands=SQUARE).url.startswith("/album/")
        account = "recovery code" in player.sign_up(f"player{number}")
        assert (set(player.results()), len(player.data()["albums"])) == (told, album)
        return len(told), album, account

    assert list(map(sum, zip(*together(visit, range(CLIENTS)), strict=True))) == [80, 15 - 4, 20]
    assert site.ask(TALLIES_ADD_UP) == "True"


def test_no_write_fails_while_every_thread_is_writing(migrated_site, vendor):
    site = migrated_site(vendor).start()
    players = [Careful(site.root) for _ in range(4 * CLIENTS)]
    finishes = [(player, player.open("/tower/first-light").links[2]) for player in players]
    assert all(together(lambda finish: saved(finish[0].open(finish[1])), finishes))
    assert databases.count(site) == len(players)


def test_one_player_clicking_from_many_tabs_gets_one_row_and_every_hint_counted(migrated_site, vendor):
    site = migrated_site(vendor).start()
    player = Careful(site.root)
    daily = player.open("/tower/daily").url
    together(lambda _: player.send("POST", f"{daily}/start", {}), range(CLIENTS))
    together(lambda _: player.send("POST", "/tower/grand/0/hint", {}), range(CLIENTS))
    *most, last = answer(daily)
    finish = player.play(daily, *most).links[last]
    together(lambda _: player.send("GET", finish), range(CLIENTS))
    assert (len(player.data()["results"]), player.results()["grand"]["hints"]) == (2, CLIENTS)
    assert player.open(f"/leaderboard/towers/{daily[-10:]}.json").json()["finishers"] == 1
    rivals = together(lambda _: "recovery code" in Careful(site.root).sign_up(random.choice(["Ada", "ADA"])), range(8))
    assert sum(rivals) == 1


def test_two_prunes_at_once_beside_play_remove_only_what_has_expired(migrated_site, vendor):
    site = migrated_site(vendor).start()
    site.ask(
        "from django.utils.timezone import now, timedelta\n"
        "from django.db.transaction import atomic\n"
        "from tests.factories import TowerResultFactory\n"
        "with atomic(): TowerResultFactory.create_batch(450, touched=now() - timedelta(500))"
    )
    with ThreadPoolExecutor(2) as pool:
        prunes, wins = [pool.submit(site.run, "prune") for _ in range(2)], 0
        while not all(prune.done() for prune in prunes):
            wins += saved(Careful(site.root).play("/tower/first-light", 2))
    assert all(prune.result() for prune in prunes)
    assert databases.count(site, "accounts_player") == databases.count(site) == wins
    assert site.ask(TALLIES_ADD_UP) == "True"


def test_rebuilding_standings_beside_play_leaves_every_count_right(migrated_site, vendor):
    site = migrated_site(vendor).start()
    site.ask(
        "from django.db.transaction import atomic\n"
        "from tests.factories import TowerResultFactory\n"
        "with atomic(): TowerResultFactory.create_batch(200)\n"
        "Tally.objects.all().delete()\n"
        "Standing.objects.filter(pk__lt=100).delete()"
    )
    with ThreadPoolExecutor(1) as pool:
        rebuild, wins = pool.submit(site.run, "rebuild_standings"), 0
        while not rebuild.done():
            wins += saved(Careful(site.root).play("/tower/first-light", 2))
    assert "standings of 99 players" in rebuild.result().stdout
    assert f"{200 + wins} players in all" in site.player().open("/leaderboard/stars")
    assert site.ask(TALLIES_ADD_UP) == "True"


def test_every_acknowledged_write_survives_kills(migrated_site, vendor):
    site, rng = migrated_site(vendor, **UNLIMITED).start(), random.Random(9)
    players, numbers = [Careful(site.root) for _ in range(CLIENTS)], count()
    told = {player: [] for player in players}

    def keep_writing(player):
        with suppress(OSError, HTTPException):
            for number in numbers:
                path = f"/grid/3-easy-{number}"
                if number % 7 == 0 and "recovery code" in Careful(site.root).sign_up(f"player{number}"):
                    accounts.append(f"player{number}")
                elif number % 7 == 1:
                    told[player].append(player.submit("/albums/new", commands=SQUARE).url.split("/")[-1])
                elif number % 7 == 2:
                    player.open(path)
                    told[player] += [path.split("/")[-1]] * bool(player.push("hint").marked("data-hint"))
                elif saved(player.play(path, *answer(path))):
                    told[player].append(path.split("/")[-1])

    def has_told(least):
        return sum(map(len, told.values())) >= least

    accounts = []
    for _ in range(3):
        with ThreadPoolExecutor(CLIENTS) as pool:
            before, writers = sum(map(len, told.values())), pool.map(keep_writing, players)
            try:
                wait_until(partial(has_told, rng.randint(10, 30) + before))
            finally:
                site.stop(signal.SIGKILL)
        list(writers)
        site.start()
    for player in players:
        assert set(told[player]) <= {*player.results(), *(album["id"] for album in player.data()["albums"])}
    assert set(accounts) <= {name for (name,) in sql(site, "SELECT username FROM accounts_user")}
    if vendor == "sqlite":
        assert (sql(site, "PRAGMA integrity_check"), sql(site, "PRAGMA foreign_key_check")) == ([("ok",)], [])


def test_sigterm_finishes_a_request_in_flight(migrated_site):
    site, body = migrated_site().start(), b"text=" + b"." * 5
    head = (
        "POST /workshop HTTP/1.1\r\nHost: localhost\r\nSec-Fetch-Site: same-origin\r\nExpect: 100-continue\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as link:
        link.sendall(head.encode())
        assert link.recv(1000).startswith(b"HTTP/1.1 100")
        os.kill(site.process.pid, signal.SIGTERM)
        wait_until(lambda: len(site.workers()) == 1)  # the idle one has gone
        link.sendall(body)
        assert link.recv(1000).startswith(b"HTTP/1.1 302")
    assert site.process.wait(30) == 0
