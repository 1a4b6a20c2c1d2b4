import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image

from harness.site import ROOT, Site, free_port
from tests.factories import SQUARE


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def refusal(site, *arguments):
    done = site.run(*arguments, check=False)
    assert done.returncode
    assert "Traceback" not in done.stderr
    return done.stderr.strip()


def test_solve_reads_standard_input_and_creates_no_file(site):
    boards = "\ufeff...\r\n...\r\n...\r\n---\r\ngoal: dark\r\n1, 0\r\n"
    command = [*site.program, "solve", "-", "--json"]
    done = subprocess.run(command, input=boards.encode(), env=site.environment, capture_output=True, check=True)
    assert list(map(json.loads, done.stdout.splitlines())) == [
        {"windows": 9, "nullity": 0, "par": 5, "presses": [0, 2, 4, 6, 8]},
        {"windows": 2, "nullity": 1, "par": None, "presses": None},
    ]
    assert not list(site.folder.iterdir())


def test_solve_names_file_and_line(site):
    (site.folder / "b.txt").write_text("..\n---\n..\n.?\n")
    assert refusal(site, "solve", "b.txt").startswith("b.txt:4: “?” is no cell")
    assert "No such file" in refusal(site, "solve", "missing.txt")


def test_album_converts_and_creates_only_its_output(site):
    (site.folder / "a.txt").write_text(SQUARE)
    shape = {"id": "a", "kind": "rectangle", "x": 10, "y": 10, "w": 50, "h": 50, "color": [255, 0, 0]}
    assert json.loads(site.run("album", "a.txt", "--to=json").stdout) == {
        "snapshots": [{"description": "One", "shapes": [shape]}]
    }
    site.run("album", "a.txt", "--to=png", "--out=a.png", "--size", "100", "200")
    with Image.open(site.folder / "a.png") as picture:
        assert (picture.size, picture.getpixel((30, 30))) == ((100, 200), (255, 0, 0))
    assert sorted(file.name for file in site.folder.iterdir()) == ["a.png", "a.txt"]


def test_album_lists_every_fault(site):
    (site.folder / "a.txt").write_text("shap a\n\nmove b 1 2\n")
    assert [line.split(": ")[0] for line in refusal(site, "album", "a.txt", "--to=svg").split("\n")] == [
        "a.txt:1",
        "a.txt:3",
    ]


def test_help_lists_our_commands_and_version_works(site):
    assert all(f"manage.py {name} " in site.run("--help").stdout for name in ("serve", "solve", "restore"))
    assert site.run("--version").stdout.startswith("Lamplighter 1.")


@pytest.mark.parametrize(
    ("name", "value", "mend"),
    [
        ("TRUSTED_PROXIES", "yes", "set it to a whole number"),
        ("SITE_URL", "example.org", "such as https://example.org"),
        ("DEBUG", "maybe", "true or false"),
        ("EMAIL_URL", "carrier://pigeon", "write it as smtp"),
        ("DATABASE_URL", "mysql://127.0.0.1/x", "write it as postgres://"),
        ("DATABASE_URL", "postgres://lamp:hunter2@127.0.0.1:{port}/x", "Start it, or mend DATABASE_URL"),
        ("DATA_DIR", "{folder}/file/data", "Set DATA_DIR to a folder"),
    ],
)
def test_a_bad_setting_gives_one_line_with_the_mend(site, name, value, mend):
    (site.folder / "file").touch()
    site.environment[name] = value.format(port=free_port(), folder=site.folder)
    (line,) = refusal(site, "serve", "--bind=127.0.0.1:0").split("\n")
    assert mend in line
    assert "hunter2" not in line


def test_a_busy_port_gives_one_line_with_the_mend(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (line,) = refusal(site, "serve", f"--bind=127.0.0.1:{taken.getsockname()[1]}").split("\n")
    assert "is in use" in line


def test_the_deployment_check_is_clean_and_the_key_is_private(site):
    site.environment["SITE_URL"] = "https://example.org"
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING").stdout
    assert (site.data / "secret_key").stat().st_mode & 0o777 == 0o600


def test_an_export_is_utf8_in_any_locale_and_later_data_is_refused(site, template):
    site.copy_data_from(template)
    site.environment |= {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert "Tinkers’ Walk" in site.run("campaign", "export", "city").stdout
    with closing(sqlite3.connect(site.data / "lamplighter.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (999, 'towers', '9999_later', '2030-01-01')")
    assert "from a later release" in refusal(site, "prune")


def test_on_windows_serve_points_to_wsl_and_solve_still_works(site):
    without_fcntl = "import sys; sys.modules['fcntl'] = None; from config.cli import main; main()"
    site.program, site.environment["PYTHONPATH"] = [sys.executable, "-c", without_fcntl], str(ROOT)
    (site.folder / "board.txt").write_text("..")
    assert "WSL" in refusal(site, "serve")
    assert json.loads(site.run("solve", "board.txt", "--json").stdout)["par"] == 1
