import json
import os
import re
import shlex
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import IncompleteRead
from itertools import count
from threading import Event

import pytest

from harness.players import RemotePlayer
from harness.site import MANAGE, ROOT, free_port, wait_until
from tests.factories import SQUARE
from tests.playing import WALK_UP, WALK_UP_PAR
from tests.programs import installed

pytestmark = pytest.mark.operations
DEPLOY, PROGRAM = ROOT / "deploy", "/opt/lamplighter/bin/lamplighter"
CADDIES = {"Caddyfile": "caddy", "Caddyfile.current": os.environ.get("CURRENT_CADDY")}
TESTED = [name for name, program in CADDIES.items() if program]


def test_systemd_accepts_the_units(tmp_path):
    for unit in DEPLOY.glob("lamplighter*"):
        (tmp_path / unit.name).write_text(unit.read_text().replace(PROGRAM, sys.executable))
    done = subprocess.run([installed("systemd-analyze"), "verify", *tmp_path.iterdir()], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_timers_and_crons_commands_run_and_crons_are_silent(migrated_site):
    site = migrated_site()
    for name, silent in (("crontab", True), ("lamplighter-upkeep.service", False)):
        commands = re.findall(
            f"{PROGRAM} (.*)", (DEPLOY / name).read_text().replace("/var/lib/lamplighter", str(site.data))
        )
        assert [site.run(*shlex.split(command)).stdout == "" for command in commands] == [silent] * 2
    assert len(list((site.data / "backups").iterdir())) == 2


def test_serve_takes_its_socket_from_systemd(migrated_site):
    site = migrated_site()
    site.port = free_port()
    settings = [f"--setenv={name}" for name in site.environment]
    site.spawn([installed("systemd-socket-activate"), f"--listen=127.0.0.1:{site.port}", *settings, *MANAGE, "serve"])
    wait_until(lambda: site.player().open(WALK_UP).status == 200)
    assert f"is at http://127.0.0.1:{site.port}/" in site.log


def test_the_units_and_caddyfiles_agree_and_neither_retries_for_one_machine():
    old, current = (
        {line.strip() for line in (DEPLOY / name).read_text().splitlines() if "#" not in line} for name in CADDIES
    )
    assert all("buffer" in line for line in old ^ current)
    assert not [line for line in old | current if line.startswith("lb_")]
    assert "lb_" not in (DEPLOY / "Caddyfile").read_text()
    address = re.search("ListenStream=(.*)", (DEPLOY / "lamplighter.socket").read_text())[1]
    assert f"reverse_proxy {address} {{" in old


@contextmanager
def caddy(name, folder, port, *upstreams):
    """A shipped Caddyfile, kept to loopback and to Caddy's own certificates."""
    program = installed(CADDIES[name])
    text = (DEPLOY / name).read_text().replace("example.org {", f"localhost:{port} {{")
    text = text.replace("127.0.0.1:8000", " ".join(f"127.0.0.1:{upstream}" for upstream in upstreams))
    (folder / "Caddyfile").write_text(text.replace("\t## ", "\t") if len(upstreams) > 1 else text)
    config = json.loads(subprocess.run([program, "adapt"], cwd=folder, capture_output=True, check=True).stdout)
    config["admin"] = {"disabled": True}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    config["apps"]["http"]["servers"]["srv0"] |= {
        "listen": [f"127.0.0.1:{port}"],
        "automatic_https": {"disable_redirects": True},
    }
    (folder / "caddy.json").write_text(json.dumps(config))
    command = [program, "run", "--config=caddy.json"]
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env={"HOME": str(folder)}, stderr=log) as process,
    ):
        try:
            wait_until(lambda: list(folder.glob(".local/share/caddy/certificates/local/localhost/*.json")))
            trust = ssl.create_default_context(cafile=folder / ".local/share/caddy/pki/authorities/local/root.crt")
            yield lambda source="127.0.0.1": RemotePlayer(f"https://localhost:{port}", trust, source)
        finally:
            process.kill()


def gets_own_answer(player, method, number):
    """False for Caddy's 502. Any other answer must be whole, and be the one to this request."""
    if method == "POST":
        page = player.post("/albums/new", commands=f"snapshot Mine {number}.\n" + "#\n" * 2000, preview="1")
    else:
        page = player.open(f"/tower/mine-{number}.")
    if page.status == 502:
        return False
    assert page.status == (200 if method == "POST" else 404), page
    assert set(re.findall(r"[Mm]ine[ -](\d+)\.", page.text)) == {str(number)}
    assert page.text.rstrip().endswith("</html>")
    return True


@pytest.mark.parametrize("name", TESTED)
def test_restarts_lose_no_request_and_mix_up_no_answer(migrated_site, tmp_path, name):
    port, numbers, answered, done = free_port(), count(), set(), Event()
    site = migrated_site(SITE_URL=f"https://localhost:{port}", TRUSTED_PROXIES="1")

    def keep_asking(player, method):
        while not done.is_set():
            assert gets_own_answer(player, method, next(numbers))
            answered.add(player)
            done.wait(0.05)

    def wait_for_every_asker():
        answered.clear()
        wait_until(lambda: len(answered) == len(askers) or any(asker.done() for asker in askers))

    with socket.create_server(("127.0.0.1", 0)) as site.listener:
        site.start()
        with caddy(name, tmp_path, port, site.port) as player_at, ThreadPoolExecutor(8) as pool:
            askers = [pool.submit(keep_asking, player_at(), method) for method in ("GET", "POST") * 4]
            try:
                for _ in range(2):
                    wait_for_every_asker()
                    site.stop()
                    site.start()
                wait_for_every_asker()
            finally:
                done.set()
            for asker in askers:
                asker.result()


@pytest.mark.parametrize("name", TESTED)
def test_the_site_works_through_caddy_and_limits_see_the_real_client(migrated_site, tmp_path, name):
    port = free_port()
    example = dict(re.findall(r"^(\w+)=(.*)", (DEPLOY / "example.env").read_text(), re.MULTILINE))
    del example["DATA_DIR"]
    site = migrated_site(
        **example | {"SITE_URL": f"https://localhost:{port}", "NEW_ALBUMS_PER_HOUR": "1", "ACCESS_LOG": "true"}
    )
    with site, caddy(name, tmp_path, port, site.port) as player_at:
        ada = player_at("127.0.0.2")
        assert "max-age" in ada.play(WALK_UP, *WALK_UP_PAR).headers["strict-transport-security"]
        assert ada.open("/", {"Accept-Encoding": "gzip"}).headers["content-encoding"] == "gzip"
        ada.sign_up("Ada")
        phone = player_at("127.0.0.3")
        phone.sign_in("ada")
        assert phone.results()["walk-up"]["stars"] == 3
        assert all(cookie["secure"] for cookie in phone.cookies.values())
        assert ada.submit("/albums/new", commands=SQUARE).status == 200
        ada.extra = {"X-Forwarded-For": "192.0.2.99"}
        assert ada.submit("/albums/new", commands=SQUARE).status == 429
        assert phone.submit("/albums/new", commands=SQUARE).status == 200
        assert phone.post("/albums/new", commands="x" * 600_000).status == 413
        phone.open("/x%0aforged%1b[31m")
        phone.open("/account/reset/MQ/secret-link")
        wait_until(lambda: "GET /account/reset/" in site.log)
    assert r"GET /x\nforged\x1b[31m 404" in site.log
    secrets = [cookie.value for cookie in (*ada.cookies.values(), *phone.cookies.values()) if cookie.value]
    assert not [secret for secret in (*secrets, "secret-link", "r=", "127.0.0.2") if secret in site.log]


@pytest.mark.parametrize("name", TESTED)
def test_with_one_of_two_machines_down_the_other_answers_everybody(migrated_site, tmp_path, name):
    port = free_port()
    first, second = (
        migrated_site(SITE_URL=f"https://localhost:{port}", TRUSTED_PROXIES="1").start(1) for _ in range(2)
    )
    with caddy(name, tmp_path, port, first.port, second.port) as player_at, ThreadPoolExecutor(6) as pool:

        def all_are_answered():
            answered = pool.map(lambda n: gets_own_answer(player_at(), ("GET", "POST")[n % 2], n), range(30))
            return all(list(answered))

        assert all_are_answered()
        player_at().send("POST", "/albums/new", {"commands": "x" * 1_000_100})  # which must not count as a failure
        first.stop()
        if name == "Caddyfile":  # it may not retry, so it needs its next check
            wait_until(all_are_answered)
        assert all_are_answered()
        first.start(1)
        second.stop()
        wait_until(lambda: player_at().open(WALK_UP).status == 200)


@pytest.mark.parametrize("name", TESTED)
def test_caddy_logs_no_visitor_or_link_when_an_answer_breaks_off_or_never_comes(tmp_path, name):
    port, link = free_port(), "/account/reset/MQ/secret-link"
    with (
        socket.create_server(("127.0.0.1", 0)) as upstream,
        caddy(name, tmp_path, port, upstream.getsockname()[1]) as player_at,
        ThreadPoolExecutor(1) as pool,
    ):
        upstream.settimeout(30)
        for answer in (b"HTTP/1.1 200 OK\r\nContent-Length: 9000000\r\n\r\n" + b"x" * 2_000_000, b""):
            asked = pool.submit(player_at("127.0.0.2").open, link)
            with upstream.accept()[0] as connection:
                connection.recv(9000)
                connection.sendall(answer)
            assert isinstance(asked.exception(), IncompleteRead) if answer else asked.result().status == 502
    assert not re.findall(r"secret-link|127\.0\.0\.2", (tmp_path / "caddy.log").read_text())
