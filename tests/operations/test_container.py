"""The Dockerfile's and compose file's own commands, run in a clean folder with no container engine."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import venv

import pytest
import yaml

from config.environment import Env
from harness.site import ROOT, Site, free_port, wait_until
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations
DOCKERFILE = (ROOT / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
COMPOSE = os.environ.get("DOCKER_COMPOSE")  # Debian's is too old


def instruction(pattern):
    return re.search(f"^{pattern}$", DOCKERFILE, re.MULTILINE)[1]


def test_the_images_commands_install_and_start_a_site_that_backs_up_and_prunes_itself(tmp_path, postgres):
    source, programs, port = tmp_path / "src", tmp_path / "env/bin", free_port()
    source.mkdir()
    for name in re.findall("^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    venv.create(tmp_path / "env")
    # This environment's pip, installing into the new one.
    pip = {"PIP_PYTHON": str(programs / "python"), "PIP_COMPILE": "false"}
    install = [sys.executable, "-m", *shlex.split(instruction("RUN (pip .*)"))]
    subprocess.run(install, cwd=source, env=os.environ | pip, check=True)
    shutil.rmtree(source)

    def on_loopback(command):
        return json.loads(re.sub(r"[0-9.]+:8000", f"127.0.0.1:{port}", command))

    path, url = f"{programs}:{os.environ['PATH']}", postgres.new_database(migrated=True)
    site = Site(tmp_path / "data", PATH=path, DATABASE_URL=url)
    with site.spawn(on_loopback(instruction("CMD (.*)"))).ready():
        subprocess.run(on_loopback(instruction("HEALTHCHECK .* CMD (.*)")), env=site.environment, check=True)
        assert site.player().open("/healthz", {"Host": "172.18.0.3:8000"}).status == 200
        assert site.player().play(WALK_UP, *WALK_UP_PAR).state == "won"
        wait_until(lambda: "guests: they go" in site.log and list(site.data.glob("backups/lamplighter-*.zip")))
    assert site.log.count("guests: they go") == 1


def test_the_compose_file_agrees_with_the_image():
    site, database = SERVICES["site"], SERVICES["database"]
    user, password = (database["environment"][name] for name in ("POSTGRES_USER", "POSTGRES_PASSWORD"))
    assert site["environment"]["DATABASE_URL"] == f"postgres://{user}:{password}@database/{user}"
    assert site["ports"][0].endswith(":" + instruction("EXPOSE (.*)"))
    assert site["volumes"] == ["site:" + instruction("ENV DATA_DIR=(.*)")]
    client = {"bookworm": 15, "trixie": 17}[instruction("FROM .*-(.*)")]
    assert client >= int(database["image"].removeprefix("postgres:"))


def test_compose_trusts_a_proxy_only_because_nobody_else_can_reach_the_port():
    assert SERVICES["site"]["environment"]["TRUSTED_PROXIES"] == "${TRUSTED_PROXIES:-1}"
    assert all(port.startswith("127.0.0.1:") for port in SERVICES["site"]["ports"])


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ("SECRET_KEY=k9$wq7x$$y", "SECRET_KEY", "k9$wq7x$$y"),
        ("SECRET_KEY='k9${wq7x # y' # mine", "SECRET_KEY", "k9${wq7x # y"),
        ('EMAIL_URL="smtps://u:pa$word@mail"\r', "EMAIL_URL", "smtps://u:pa$word@mail"),
        ("", "TRUSTED_PROXIES", "1"),
        ("TRUSTED_PROXIES=0 # no proxy", "TRUSTED_PROXIES", "0"),
    ],
)
def test_a_setting_reaches_the_site_through_compose_as_written(tmp_path, monkeypatch, line, name, value):
    shutil.copy(ROOT / "compose.yaml", tmp_path)
    (tmp_path / ".env").write_text(f"POSTGRES_PASSWORD=abc\n{line}\n")
    done = subprocess.run([COMPOSE, "config"], cwd=tmp_path, env={}, capture_output=True, text=True, check=True)
    # `config` prints a compose file, in which $$ stands for $.
    monkeypatch.setattr(
        Env, "ENVIRON", yaml.safe_load(done.stdout.replace("$$", "$"))["services"]["site"]["environment"]
    )
    assert Env().str(name) == value


test_a_setting_reaches_the_site_through_compose_as_written.__test__ = bool(COMPOSE)
