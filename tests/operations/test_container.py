"""The Dockerfile's and compose file's own commands, run in a clean folder with no container engine."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml

from harness.site import ROOT, Site, free_port, wait_until
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations
DOCKERFILE = (ROOT / "Dockerfile").read_text()
SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]


def instruction(pattern):
    return re.search(f"^{pattern}$", DOCKERFILE, re.MULTILINE)[1]


def test_the_images_commands_install_and_start_a_site_that_prunes_itself(tmp_path, postgres):
    source, programs, port = tmp_path / "src", tmp_path / "env/bin", free_port()
    source.mkdir()
    for name in re.findall("^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    path = f"{programs}:{os.environ['PATH']}"
    subprocess.run(shlex.split(instruction("RUN (pip .*)")), cwd=source, env=os.environ | {"PATH": path}, check=True)
    shutil.rmtree(source)

    def on_loopback(command):
        return json.loads(re.sub(r"[0-9.]+:8000", f"127.0.0.1:{port}", command))

    site = Site(tmp_path / "data", PATH=path, DATABASE_URL=postgres.new_database())
    with site.spawn(on_loopback(instruction("CMD (.*)"))).ready():
        subprocess.run(on_loopback(instruction("HEALTHCHECK .* CMD (.*)")), env=site.environment, check=True)
        assert site.player().open("/healthz", {"Host": "172.18.0.3:8000"}).status == 200
        assert site.player().play(WALK_UP, *WALK_UP_PAR).state == "won"
        wait_until(lambda: "guests: they go" in site.log)
    assert site.log.count("guests: they go") == 1


def test_the_compose_file_agrees_with_the_image():
    site, database = SERVICES["site"], SERVICES["database"]
    user, password = (database["environment"][name] for name in ("POSTGRES_USER", "POSTGRES_PASSWORD"))
    assert site["environment"]["DATABASE_URL"] == f"postgres://{user}:{password}@database/{user}"
    assert site["ports"][0].endswith(":" + instruction("EXPOSE (.*)"))
    assert site["volumes"] == ["site:" + instruction("ENV DATA_DIR=(.*)")]
    client = {"bookworm": 15, "trixie": 17}[instruction("FROM .*-(.*)")]
    assert client >= int(database["image"].removeprefix("postgres:"))
