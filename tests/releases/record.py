"""Records what a release stores and answers: `python -m tests.releases.record CHECKOUT FOLDER`.

CHECKOUT is a clone at the release, after `make install`. It is driven by its addresses and commands alone.
A recorded folder is never edited or recorded again: a later release gets a folder of its own.
"""

import json
import re
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from harness.postgres import Postgres
from tests.releases.sites import RECORDED, site_at

OWN_BOARD = "wiring: ring\ngoal: dark\n#oo#\n*o.o\noo.o\n"
ALBUM = "shape moon oval 200 100 70 70 246 240 214\nsnapshot Café ☾\nmove moon 50 20\nsnapshot Later\n"
CAMPAIGN = '''format = 1
slug = "docks"
title = "The Docks, “café” and all"
story = "The night shift is in."
published = true
opens = 2026-06-01

[[streets]]
name = "The Pier"
idea = "Two floors are harder than they look."

[[towers]]
slug = "net-shed"
name = "The Net Shed"
street = "The Pier"
look = "stables"
story = "It smells of tar."
plan = """
..
..
"""

[[towers]]
slug = "crane"
name = "The Crane"
retired = true
plan = "wiring: ring\\n...\\n.#."
'''
PUBLIC_JSON = [
    f"/leaderboard/{game}/{day}.json" for game in ("towers", "lanterns") for day in ("2026-06-09", "2026-06-10")
]


def solution(site, path):
    """The cells to press, learnt from the hints of a guest of no importance."""
    scout, cells = site.player(), []
    scout.play(path)
    while scout.page.state != "won":
        cells += scout.push("hint").marked("data-hint")
        scout.press(cells[-1])
    return cells


def last_week(site, players):
    """A class, whose first week Bea wins."""
    sign_ups = {"ada": {"email": "ada@example.org"}, "bea": {}, "cyd": {}, "dan": {}, "cora": {}}
    pages = {name: players[name].sign_up(name.title(), **more) for name, more in sign_ups.items()}
    league = players["ada"].submit("/leagues", name="Year 9")
    for name in ("bea", "cyd", "dan"):
        players[name].submit(re.search(r"/leagues/join/\w+", league.text)[0])
    players["bea"].play("/tower/daily", *solution(site, "/tower/daily"))
    return {"class": league.url, "recovery_code": re.search(r'id="recovery-code">([\w-]+)<', pages["bea"].text)[1]}


def yesterday(site, players):
    site.run("curator", "cora")
    (site.folder / "docks.toml").write_text(CAMPAIGN)
    site.run("campaign", "import", "docks.toml")
    cells = solution(site, "/tower/daily")
    for name in ("ada", "guest"):
        players[name].play("/tower/daily", *cells)


def race(site, players):
    tower, row = solution(site, "/tower/daily"), solution(site, "/lanterns/daily")
    players["bea"].play("/tower/daily")
    players["bea"].push("hint")
    players["ada"].play("/tower/daily")
    time.sleep(2)  # so that there are times to keep
    for name in ("ada", "bea", "cyd", "dan"):
        players[name].play("/tower/daily", *tower)
    players["guest"].play("/tower/daily", 0, 0, *tower)
    players["ada"].play("/lanterns/daily", *row)
    players["bea"].play("/lanterns/daily")
    players["cyd"].submit("/account", private="on")


def play(site, players):
    ada, guest = players["ada"], players["guest"]
    ada.play("/tower/net-shed", 0, 1, 2, 3)
    for path in ("/grid/3-easy-1", "/lanterns/row-1-0", "/tower/random-7", "/logic/plus-2-1"):
        cells = solution(site, path)
        for player in (ada, guest):
            player.play(path, *cells)
    # A hint after the first finish, so that only the stored finish can still say that it had three stars.
    finish = guest.play("/tower/first-light", 2).url
    guest.push("restart")
    guest.push("hint")
    ada.play("/tower/walk-up", 0)
    ada.push("hint")
    return {
        "guest_finish": finish,
        "guest_run": guest.play("/tower/walk-up", 1, 1, 0, 2, 4, 6).url,
        "hinted_run": ada.press(2).url,
    }


def make_things(site, players):
    ada, guest = players["ada"], players["guest"]
    league = ada.submit("/leagues", name="Owls ☃")
    invite = re.search(r"/leagues/join/\w+", league.text)[0]
    players["bea"].submit(invite)
    albums = [
        ada.submit("/albums/new", commands=ALBUM, title="Moon <1>", width=300, height=200).url,
        guest.submit("/albums/new", commands=ALBUM, ovals="corner").url,
    ]
    ada.submit(f"{albums[1]}/report", reason="Too pale")
    own = re.search(r"/tower/own-\w+", guest.post("/workshop", text=OWN_BOARD).text)[0]
    start = guest.open(own)
    return {
        "league": league.url,
        "invite": invite,
        "albums": {path: guest.open(f"{path}.txt").text for path in albums},
        "own": {"path": own, "lit": [cell["data-on"] for cell in start.having("data-cell")]},
        "own_solution": solution(site, own),
    }


def teach(site, players, league):
    """Ada sets a pack that her pupil Bea wrote. Cyd plays it, and Dan picks up Cyd's link one press from the end."""
    ada, bea, cyd, dan, cora, guest = (players[name] for name in ("ada", "bea", "cyd", "dan", "cora", "guest"))
    assert "Bea" in ada.open(f"{league}/winners")
    labels = [field["name"] for field in ada.open(f"{league}/labels").having("name") if "label-" in field["name"]]
    ada.submit(f"{league}/labels", **dict(zip(labels, ("Béatrice A", "Cyd B", "Daniel C"), strict=True)))
    pack = bea.submit("/packs", title="Piers ⚓").url
    for board in ("...\n...\n...", "wiring: ring\n...\n.#.", ".."):
        bea.submit(f"{pack}/add", board=board)
    bea.submit(f"{pack}/towers/3/remove", pack)
    copy = ada.submit(f"{pack}/copy", pack).url
    assignments = [
        ada.submit(f"{league}/assignments", due="2026-06-12", **what).url
        for what in ({"link": pack}, {"what": "grid:3-easy", "count": 1, "per_member": "on"})
    ]
    *most, last = solution(site, f"{pack}-1")
    nearly = cyd.play(f"{pack}-1", *most).url
    cyd.press(last)
    dan.play(nearly, last)
    guest.play(f"{pack}-1", 1, 1, *most, last)
    bea.play(f"{pack}-2")
    bea.push("hint")
    bea.press(*solution(site, f"{pack}-2"))
    game = cyd.submit(f"{pack}-1/155/album/keep", f"{pack}-1/155/album").url
    bea.submit(f"{pack}/offer", pack, offered="1")
    for action in ("feature", "copy_to_campaign"):
        cora.submit("/admin/packs/pack/", action=action, _selected_action=pack.split("/")[-1])
    assert "Designed by Bea" in site.run("campaign", "export", "piers").stdout
    files = [f"{pack}.toml", f"{copy}.toml", f"{game}.txt", *(f"{each}.csv" for each in assignments)]
    assert {ada.open(path).status for path in files} == {200}
    downloads = {path: ada.open(path).text for path in files}
    return {"pack": pack, "copy": copy, "game": game, "assignments": assignments, "downloads": downloads}


def curate(curator):
    schedule = {"day": "2026-06-11", "name": "Curated Mill", "look": "mill", "plan": "...\n...\n..."}
    assert "added successfully" in curator.submit("/admin/towers/scheduledtower/add/", **schedule)
    for listing, name, action in (("daily/entry", "Dan", "void"), ("accounts/player", "Dan", "hide")):
        (row,) = (
            field["value"]
            for field in curator.open(f"/admin/{listing}/?q={name}").having("name", "input")
            if field["name"] == "_selected_action"
        )
        assert ": 1." in curator.submit(f"/admin/{listing}/", action=action, _selected_action=row)


def record(checkout, target, scratch):
    def release_at(moment, folder="sqlite", **settings):
        return site_at(moment, scratch / folder, checkout, checkout / ".venv/bin/python", **settings)

    with release_at(RECORDED - timedelta(days=7)) as site:
        players = {name: site.player() for name in ("guest", "ada", "bea", "cyd", "dan", "cora")}
        held = last_week(site, players)
    with release_at(RECORDED - timedelta(days=1)) as site:
        for player in players.values():
            player.root = site.root
        yesterday(site, players)
    with release_at(RECORDED) as site:
        for player in players.values():
            player.root = site.root
        race(site, players)
        held |= play(site, players) | make_things(site, players) | teach(site, players, held["class"])
        curate(players["cora"])
        held["cookies"] = {name: player.cookie_header for name, player in players.items()}
        answers = {
            "me": {name: player.data() for name, player in players.items()},
            "public": {path: site.player().open(path).json() for path in PUBLIC_JSON},
        }
        site.stop()
    (site.folder / "board.txt").write_text(OWN_BOARD)
    (site.folder / "album.txt").write_text(ALBUM)
    answers["solve"] = {"input": OWN_BOARD, "output": json.loads(site.run("solve", "board.txt", "--json").stdout)}
    answers["album"] = {"input": ALBUM, "output": json.loads(site.run("album", "album.txt", "--to=json").stdout)}

    target.mkdir()
    for name, content in (("browsers", held), ("answers", answers)):
        (target / f"{name}.json").write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n")
    (target / "campaign.toml").write_text(site.run("campaign", "export", "docks").stdout)
    site.run("backup", target / "backup-sqlite.zip")
    shutil.copy(site.data / "secret_key", target)
    with closing(sqlite3.connect(site.data / "lamplighter.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(target / "lamplighter.sqlite3")])
    with Postgres() as server:
        moved = release_at(RECORDED, "postgresql", DATABASE_URL=server.new_database())
        moved.run("restore", target / "backup-sqlite.zip")
        moved.run("backup", target / "backup-postgresql.zip")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(folder))
