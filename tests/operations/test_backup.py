import signal
import sys
import zipfile

import pytest

from core.operations.scratch import scratch_folder
from harness.site import ROOT
from tests.playing import WALK_UP, WALK_UP_PAR, answer

pytestmark = pytest.mark.operations
MAIN = "from config.cli import main; main()"
EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = model.objects.exclude(pk="health") if model.__name__ == "SiteState" else model.objects.all()
    import json
    print(model.__name__, sorted(json.dumps(row, default=str, sort_keys=True) for row in rows.values_list()))
"""


def populate(site):
    """A guest in the middle of a run, and an account, each with something of everything."""
    guest, ada = site.player(), site.player()
    ada.sign_up("Ada")
    ada.submit("/leagues", name="Owls ☃")
    for player in (guest, ada):
        daily = player.open("/tower/daily").url
        player.play(daily, *answer(daily))
        player.submit("/albums/new", commands="snapshot café")
    guest.play(WALK_UP, 1, 1, 0, 2, 4, 6)
    return guest, ada


def assert_still_themselves(site, players, before):
    for player in players:
        player.root = site.root
    assert [player.data() for player in players] == before
    assert players[0].press(8).presses == 7
    assert "Your recovery code" in site.player().sign_up("Bea")


def test_a_live_site_restored_into_an_empty_folder_knows_everyone(new_site, new_database, tmp_path):
    old, new, file = (
        new_site(DATABASE_URL=new_database()).start(),
        new_site(DATABASE_URL=new_database()),
        tmp_path / "b.zip",
    )
    players = populate(old)
    old.run("backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    new.run("restore", file)
    assert new.ask(EVERY_ROW) == old.ask(EVERY_ROW)
    assert_still_themselves(new.start(), players, [player.data() for player in players])


def test_a_sqlite_site_moves_to_postgresql_with_every_row(new_site, postgres, tmp_path):
    site = new_site().start()
    players = populate(site)
    before = [player.data() for player in players]
    site.stop()
    rows = site.ask(EVERY_ROW)
    site.run("backup", tmp_path / "b.zip")
    site.environment["DATABASE_URL"] = postgres.new_database()
    site.run("restore", tmp_path / "b.zip")
    assert site.ask(EVERY_ROW) == rows
    assert_still_themselves(site.start(), players, before)


def test_restore_checks_the_file_and_overwrites_only_when_told(new_site, new_database, tmp_path):
    site, file = new_site(DATABASE_URL=new_database()).start(), tmp_path / "b.zip"
    site.run("backup", file)
    player = site.player()
    player.play(WALK_UP, *WALK_UP_PAR)
    assert "Stop it first" in site.run("restore", file, "--overwrite", check=False).stderr
    site.stop()
    whole = file.read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-200])
    (tmp_path / "flipped.zip").write_bytes(whole[:5000] + bytes(20) + whole[5020:])
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(tmp_path / "hollow.zip", "w") as hollow:
        for name in source.namelist():
            hollow.writestr(name, source.read(name)[:30_000])
    for name in ("cut.zip", "flipped.zip", "hollow.zip", "missing.zip"):
        done = site.run("restore", tmp_path / name, "--overwrite", check=False)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "--overwrite" in site.run("restore", file, check=False).stderr
    assert site.ask("print(TowerResult.objects.count())") == "1"
    site.run("restore", file, "--overwrite")
    assert site.ask("print(TowerResult.objects.count())") == "0"


def test_a_folder_keeps_the_last_few_and_a_missing_site_is_no_backup(new_site, tmp_path):
    site, folder = new_site(), tmp_path / "backups"
    for command in (["prune"], ["backup", f"{folder}/"]):
        assert "There is no site" in site.run(*command, check=False).stderr
    site.run("migrate")
    written = [site.run("backup", folder, "--keep=2").stdout.split()[1] for _ in range(3)]
    assert sorted(map(str, folder.iterdir())) == written[1:]
    assert "is no backup" in site.run("backup", site.data / "lamplighter.sqlite3", check=False).stderr


@pytest.mark.parametrize("offset", [0, 100_000])
def test_a_damaged_database_pushes_out_no_backup_and_can_be_restored_over(new_site, tmp_path, offset):
    site = new_site()
    site.run("migrate")
    good = site.run("backup", tmp_path / "kept", "--keep=1").stdout.split()[1]
    with (site.data / "lamplighter.sqlite3").open("r+b") as live:
        live.seek(offset)
        live.write(b"x" * 20_000)
    assert site.run("backup", tmp_path / "kept", "--keep=1", check=False).returncode == 1
    assert "Add --overwrite" in site.run("restore", good, check=False).stderr
    site.run("restore", good, "--overwrite")
    assert site.start().player().open(WALK_UP).status == 200


def test_a_first_start_killed_before_permissions_were_made_is_mended_by_the_next(new_site, new_database):
    site = new_site(DATABASE_URL=new_database())
    site.run("migrate")
    site.ask("Permission.objects.all().delete(); ContentType.objects.all().delete()")
    cora = site.start().player()
    cora.sign_up("Cora")
    site.ask("User.objects.update(is_staff=True); Group.objects.get().user_set.set(User.objects.all())")
    assert "The City" in cora.open("/admin/towers/campaign/")


def test_serve_copies_sqlite_aside_before_it_migrates(new_site):
    site = new_site()
    site.run("migrate", "accounts")
    assert "Upgraded the database" in site.start().log
    assert len(list(site.data.glob("before-upgrade-*.sqlite3"))) == 1
    site.stop()
    assert "database" not in site.start().log
    assert site.player().open(WALK_UP).status == 200


def hidden_copies(*folders):
    return [path for folder in folders for path in folder.glob(".*") if path.name not in (".lock", ".in-use")]


def killed_at(site, function, how, *arguments):
    """Runs a command that signals itself on reaching one of the functions of `backups`."""
    trap = (
        f"import os; from core.operations import backups; backups.{function} = lambda *_: os.kill(os.getpid(), {how})"
    )
    site.program, program = [sys.executable, "-c", f"import django; django.setup(); {trap}; {MAIN}"], site.program
    site.environment["PYTHONPATH"] = str(ROOT)
    assert site.run(*arguments, check=False).returncode in (-how, 128 + how)
    site.program = program


def test_what_a_killed_backup_or_restore_leaves_goes_with_the_next_command(new_site, new_database, tmp_path):
    site, folder = new_site(DATABASE_URL=new_database()), tmp_path / "backups"
    site.run("migrate")
    killed_at(site, "move_into_place", signal.SIGTERM, "backup", f"{folder}/")
    assert hidden_copies(folder) == []
    killed_at(site, "move_into_place", signal.SIGKILL, "backup", folder)
    (folder / ".draft-k2j4_x9a").write_text("SQLite format 3, as the first release left it")
    assert len(hidden_copies(folder)) == 2
    file = site.run("backup", folder).stdout.split()[1]
    killed_at(site, "_restore_key", signal.SIGKILL, "restore", file, "--overwrite")
    assert len(hidden_copies(folder, site.data)) == 1
    site.run("prune")
    assert hidden_copies(folder, site.data) == []


def test_a_backup_leaves_other_peoples_files_and_the_working_copy_of_another_alone(new_site, tmp_path):
    site = new_site()
    site.run("migrate")
    (tmp_path / ".restore-settings").mkdir()
    (tmp_path / ".draft-chapter1").write_text("It was a dark night.")
    site.run("backup", tmp_path / "b.zip")
    assert len(hidden_copies(tmp_path)) == 2
    with scratch_folder(tmp_path) as in_use:
        site.run("backup", tmp_path / "b.zip")
        assert in_use.exists()


def test_a_full_disk_is_named_and_a_restore_is_not_advised(new_site, tmp_path):
    site = new_site()
    site.run("migrate")
    site.run("backup", tmp_path / "b.zip")
    site.program = ["prlimit", "--fsize=0", *site.program]
    for command in (["serve", "--bind=127.0.0.1:0"], ["prune"], ["backup", tmp_path / "c.zip"]):
        complaint = site.run(*command, check=False).stderr
        assert ("Free some space" in complaint, "restore" in complaint, complaint.count("\n")) == (True, False, 1)
