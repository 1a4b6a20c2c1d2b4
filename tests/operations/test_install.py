import subprocess
import sys
import venv

import pytest

from harness.players import PASSWORD
from harness.site import ROOT, Site
from tests.playing import WALK_UP, WALK_UP_PAR

pytestmark = pytest.mark.operations


def test_an_installed_copy_serves_the_whole_site_from_any_folder(tmp_path):
    venv.create(tmp_path / "env")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env", "install", "--quiet", "--no-compile"]
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    subprocess.run([*pip, *tmp_path.glob("*.whl")], check=True)
    site = Site(
        tmp_path / "elsewhere", [str(tmp_path / "env/bin/lamplighter")], XDG_DATA_HOME=str(tmp_path), DATA_DIR=""
    )
    del site.environment["CONTACT_EMAIL"]
    (site.folder / ".env").write_bytes(b'\xef\xbb\xbf# mine\r\nexport CONTACT_EMAIL = "me@example.org"\r\n')
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    site.run("createsuperuser", "--noinput", "--username=Boss")

    def check_the_site():
        player = site.player()
        assert player.play(WALK_UP, *WALK_UP_PAR).state == "won"
        polish = site.player()
        polish.extra["Accept-Language"] = "pl"
        assert "To minimum" in polish.play(WALK_UP, *WALK_UP_PAR)
        assert "Pora spać" in polish.open("/packs")
        assert player.open("/previews/home.png").status == 200
        assert "How to draw an owl" in player.open("/albums")
        assert "me@example.org" in player.open("/privacy")
        assert "The City" in player.submit(
            "/admin/login/", username="boss", password=PASSWORD, next="/admin/towers/campaign/"
        )
        sheets = [link["href"] for page in (player.page, player.open("/")) for link in page.having("href", "link")]
        assert {player.open(sheet).status for sheet in sheets if sheet.startswith("/static/")} == {200}

    with site:
        check_the_site()
    assert (tmp_path / "lamplighter/lamplighter.sqlite3").exists()
    subprocess.run([*pip, "--no-deps", "--force-reinstall", f"git+file://{ROOT}"], check=True)
    with site:
        check_the_site()
