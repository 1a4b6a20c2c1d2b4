import json
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager

import pytest

from harness.players import RemotePlayer
from harness.site import ROOT, free_port, wait_until
from tests.factories import SQUARE
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations
DEPLOY, PROGRAM = ROOT / "deploy", "/opt/lamplighter/bin/lamplighter"


def installed(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def test_systemd_accepts_the_units(tmp_path):
    for unit in DEPLOY.glob("lamplighter*"):
        (tmp_path / unit.name).write_text(unit.read_text().replace(PROGRAM, sys.executable))
    done = subprocess.run([installed("systemd-analyze"), "verify", *tmp_path.iterdir()], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_timers_and_crons_commands_run_and_crons_are_silent(new_site):
    site = new_site()
    site.run("migrate")
    for name, silent in (("crontab", True), ("lamplighter-upkeep.service", False)):
        commands = re.findall(
            f"{PROGRAM} (.*)", (DEPLOY / name).read_text().replace("/var/lib/lamplighter", str(site.data))
        )
        assert [site.run(*shlex.split(command)).stdout == "" for command in commands] == [silent] * 2
    assert len(list((site.data / "backups").iterdir())) == 2


@contextmanager
def caddy(folder, port, upstream):
    """The shipped Caddyfile, kept to loopback and to Caddy's own certificates."""
    text = (DEPLOY / "Caddyfile").read_text().replace("example.org {", f"localhost:{port} {{")
    (folder / "Caddyfile").write_text(text.replace("127.0.0.1:8000", f"127.0.0.1:{upstream}"))
    config = json.loads(
        subprocess.run([installed("caddy"), "adapt"], cwd=folder, capture_output=True, check=True).stdout
    )
    config["admin"] = {"disabled": True}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    config["apps"]["http"]["servers"]["srv0"] |= {
        "listen": [f"127.0.0.1:{port}"],
        "automatic_https": {"disable_redirects": True},
    }
    (folder / "caddy.json").write_text(json.dumps(config))
    with subprocess.Popen(
        [installed("caddy"), "run", "--config=caddy.json"], cwd=folder, env={"HOME": str(folder)}
    ) as process:
        try:
            wait_until(lambda: list(folder.glob(".local/share/caddy/certificates/local/localhost/*.json")))
            trust = ssl.create_default_context(cafile=folder / ".local/share/caddy/pki/authorities/local/root.crt")
            yield lambda source: RemotePlayer(f"https://localhost:{port}", trust, source)
        finally:
            process.kill()


def test_the_site_works_through_caddy_and_limits_see_the_real_client(new_site, tmp_path):
    port = free_port()
    example = dict(re.findall(r"^(\w+)=(.*)", (DEPLOY / "example.env").read_text(), re.MULTILINE))
    del example["DATA_DIR"]
    site = new_site(
        **example | {"SITE_URL": f"https://localhost:{port}", "NEW_ALBUMS_PER_HOUR": "1", "ACCESS_LOG": "true"}
    )
    with site, caddy(tmp_path, port, site.port) as player_at:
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
        phone.open("/account/reset/MQ/secret-link")
        wait_until(lambda: "GET /account/reset/" in site.log)
    secrets = [cookie.value for cookie in (*ada.cookies.values(), *phone.cookies.values())]
    assert not [secret for secret in (*secrets, "secret-link", "r=", "127.0.0.2") if secret in site.log]
