import os
import random
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count

import pytest

from harness.site import wait_until
from tests.factories import SQUARE
from tests.operations.crowds import CLIENTS, Careful, saved, together
from tests.playing import WALK_UP, answer

pytestmark = pytest.mark.operations
UNLIMITED = dict.fromkeys(("NEW_RESULTS_PER_HOUR", "NEW_ALBUMS_PER_HOUR", "SIGNUPS_PER_HOUR", "MAX_ALBUMS"), "999999")
TALLIES_ADD_UP = "print(sum(Tally.objects.values_list('total', flat=True)) == Standing.objects.count())"


def test_a_crowd_loses_nothing_and_meets_every_limit_exactly(new_site, new_database):
    limits = {"NEW_RESULTS_PER_HOUR": "80", "SIGNUPS_PER_HOUR": "20", "MAX_ALBUMS": "15", "NEW_ALBUMS_PER_HOUR": "25"}
    site = new_site(DATABASE_URL=new_database(), **limits).start(workers=4)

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


def test_one_player_clicking_from_many_tabs_gets_one_row_and_every_hint_counted(new_site, new_database):
    site = new_site(DATABASE_URL=new_database()).start(workers=4)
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


def test_two_prunes_at_once_beside_play_remove_only_what_has_expired(new_site, new_database):
    site = new_site(DATABASE_URL=new_database()).start()
    site.ask(
        "from django.utils.timezone import now, timedelta\n"
        "from django.db.transaction import atomic\n"
        "from tests.factories import TowerResultFactory\n"
        "with atomic(): TowerResultFactory.create_batch(900, touched=now() - timedelta(500))"
    )
    with ThreadPoolExecutor(2) as pool:
        prunes, wins = [pool.submit(site.run, "prune") for _ in range(2)], 0
        while not all(prune.done() for prune in prunes):
            wins += saved(Careful(site.root).play("/tower/first-light", 2))
    assert all(prune.result() for prune in prunes)
    assert site.ask("print(Player.objects.count(), TowerResult.objects.count())") == f"{wins} {wins}"
    assert site.ask(TALLIES_ADD_UP) == "True"


def test_rebuilding_standings_beside_play_leaves_every_count_right(new_site, new_database):
    site = new_site(DATABASE_URL=new_database()).start()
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


def test_every_acknowledged_write_survives_twenty_kills(new_site, new_database):
    site, rng = new_site(DATABASE_URL=new_database(), **UNLIMITED).start(), random.Random(9)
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

    accounts = []
    for _ in range(20):
        with ThreadPoolExecutor(CLIENTS) as pool:
            before, writers = sum(map(len, told.values())), pool.map(keep_writing, players)
            try:
                wait_until(lambda: sum(map(len, told.values())) > before + 5)  # noqa: B023
                time.sleep(rng.random() / 2)
            finally:
                site.stop(signal.SIGKILL)
        list(writers)
        site.start()
    for player in players:
        assert set(told[player]) <= {*player.results(), *(album["id"] for album in player.data()["albums"])}
    assert set(accounts) <= set(site.ask("print(*User.objects.values_list('username', flat=True))").split())
    if not site.environment["DATABASE_URL"]:
        with closing(sqlite3.connect(site.data / "lamplighter.sqlite3")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []


def test_sigterm_finishes_a_request_in_flight(new_site):
    site, body = new_site().start(), b"text=" + b"." * 5
    head = (
        "POST /workshop HTTP/1.1\r\nHost: localhost\r\nSec-Fetch-Site: same-origin\r\nExpect: 100-continue\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as link:
        link.sendall(head.encode())
        assert link.recv(1000).startswith(b"HTTP/1.1 100")
        os.kill(site.process.pid, signal.SIGTERM)
        time.sleep(2)
        link.sendall(body)
        assert link.recv(1000).startswith(b"HTTP/1.1 302")
    assert site.process.wait(30) == 0
