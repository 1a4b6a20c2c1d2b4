import shutil
import signal
import sqlite3
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.operations.scratch import scratch_folder
from harness.site import ROOT, wait_until
from tests.operations.crowds import Careful, saved
from tests.playing import WALK_UP, WALK_UP_PAR, answer

pytestmark = pytest.mark.operations
MAIN = "from config.cli import main; main()"
JOURNAL_MODE = "from django.db import connection; print(*connection.cursor().execute('PRAGMA journal_mode').fetchone())"
EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = model.objects.exclude(pk__in=["health", "backed up"] if model.__name__ == "SiteState" else [])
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
    (replaced,) = site.data.glob("before-restore-*")
    site.run("restore", replaced, "--overwrite")
    assert site.ask("print(TowerResult.objects.count())") == "1"


def test_a_restore_refuses_a_sqlite_file_that_a_site_in_another_folder_is_using(new_site, tmp_path):
    site, file = new_site().start(), tmp_path / "b.zip"
    site.run("backup", file)
    elsewhere = new_site(DATABASE_URL=f"sqlite:///{site.data}/lamplighter.sqlite3")
    assert "Stop it first" in elsewhere.run("restore", file, "--overwrite", check=False).stderr


def test_upkeep_backs_up_once_a_day_however_often_the_site_restarts(new_site, new_database):
    site = new_site(DATABASE_URL=new_database())
    site.launch(options=["--upkeep"]).ready()
    wait_until(lambda: "guests: they go" in site.log)
    site.stop()
    (file,) = site.data.glob("backups/*")
    site.ask("SiteState.objects.filter(name__in=['pruned', 'upkeep']).delete()")
    site.launch(options=["--upkeep"]).ready()
    wait_until(lambda: "guests: they go" in site.log)
    assert list(site.data.glob("backups/*")) == [file]
    new_site(DATABASE_URL=new_database()).run("restore", file)


def test_a_site_that_has_lost_its_database_sets_up_no_empty_one_beside_its_backups(new_site, new_database):
    site = new_site(DATABASE_URL=new_database())
    site.run("migrate")
    file = site.run("backup").stdout.split()[1]
    site.environment["DATABASE_URL"] = new_database()
    (site.data / "lamplighter.sqlite3").unlink(missing_ok=True)
    with pytest.raises(RuntimeError, match=f"restore {file}"):
        site.launch(1, ["--upkeep"]).ready()
    assert f"restore {file}" in site.run("curator", "Ada", check=False).stderr
    site.run("restore", file)
    assert "new database" not in site.start(workers=1).log


@pytest.fixture(params=["TRUNCATE", "WAL"])
def journal_site(request, new_site):
    """A site that runs in each of SQLite's journal modes, whichever this library would get."""
    version = (3, 51, 3) if request.param == "WAL" else (3, 40, 1)
    site = new_site(PYTHONPATH=str(ROOT))
    site.program = [sys.executable, "-c", f"import sqlite3; sqlite3.sqlite_version_info = {version}; {MAIN}"]
    site.run("migrate")
    mode = site.ask(JOURNAL_MODE)
    assert mode == request.param.lower()
    return site


def test_a_backup_beside_play_holds_every_earlier_finish_and_costs_none(journal_site, new_site, tmp_path):
    site, copy, file = journal_site.start(), new_site(), tmp_path / "b.zip"
    wins = [saved(Careful(site.root).play("/tower/first-light", 2))]
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(site.run, "backup", file)
        while not backup.done():
            wins.append(saved(Careful(site.root).play("/tower/first-light", 2)))
    assert backup.result()
    assert all(wins)
    copy.run("restore", file)
    results, players = map(int, copy.ask("print(TowerResult.objects.count(), Player.objects.count())").split())
    assert 1 <= results == players <= len(wins)


def test_a_backup_runs_while_an_earlier_release_holds_the_file_in_wal(journal_site, new_site, tmp_path):
    with closing(sqlite3.connect(journal_site.data / "lamplighter.sqlite3")) as server:
        server.executescript("PRAGMA journal_mode = WAL; INSERT INTO core_mark VALUES ('x committed', '')")
        journal_site.run("backup", tmp_path / "b.zip")
    copy = new_site()
    copy.run("restore", tmp_path / "b.zip")
    assert copy.ask(WRITTEN) == "1"


CRASH_IN_A_WRITE = """
import os
from django.db import connection, transaction
connection.cursor().execute("PRAGMA cache_size = 1")
SiteState.objects.create(name="x committed")
with transaction.atomic():
    SiteState.objects.bulk_create(SiteState(name=f"x{number}", value="x" * 200) for number in range(5000))
    os._exit(0)
"""
WRITTEN = "print(SiteState.objects.filter(name__startswith='x').count())"


@pytest.mark.parametrize("fate", ["left", "deleted", "damaged"])
def test_a_crashs_journal_is_never_played_into_a_restored_database(journal_site, tmp_path, fate):
    site, file, live = journal_site, tmp_path / "b.zip", journal_site.data / "lamplighter.sqlite3"
    site.run("backup", file)
    site.ask(CRASH_IN_A_WRITE)
    assert any(part.stat().st_size for part in site.data.glob("lamplighter.sqlite3-*"))
    if fate == "deleted":
        live.unlink()
    elif fate == "damaged":
        live.write_bytes(b"x" * 500_000)
    site.run("restore", file, "--overwrite")
    assert site.ask(WRITTEN) == "0"
    site.run("backup", file)
    if fate == "left":
        (replaced,) = site.data.glob("before-restore-*")
        with closing(sqlite3.connect(f"file:{replaced}?immutable=1", uri=True)) as kept:
            assert kept.execute("SELECT name FROM core_mark WHERE name LIKE 'x%'").fetchall() == [("x committed",)]


def test_an_upgrade_after_a_crash_copies_what_was_still_in_the_log(journal_site, tmp_path):
    site, crashed = journal_site, shutil.copy(ROOT / "tests/releases/8a8dba4/lamplighter.sqlite3", tmp_path)
    with closing(sqlite3.connect(crashed, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("INSERT INTO core_mark VALUES ('x committed', '')")
        for part in tmp_path.glob("lamplighter.sqlite3*"):
            shutil.copy(part, site.data)
    site.start().stop()
    (copy,) = site.data.glob("before-upgrade-*")
    site.run("restore", copy, "--overwrite")
    assert site.ask(WRITTEN) == "1"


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


def test_serve_takes_a_copy_before_it_migrates_and_restore_brings_that_back(new_site, new_database):
    site = new_site(DATABASE_URL=new_database())
    site.run("migrate", "accounts")
    assert "Upgraded the database" in site.start().log
    site.stop()
    assert "database" not in site.start().log
    assert site.player().open(WALK_UP).status == 200
    site.stop()
    (copy,) = site.data.glob("before-upgrade-*")
    assert copy.stat().st_mode & 0o777 == 0o600
    site.run("restore", copy, "--overwrite")
    assert "from an earlier release" in site.run("prune", check=False).stderr


DISK_FILLS_AT_VACUUM = """
import resource
from django.db.backends.signals import connection_created
def limit(execute, sql, *arguments):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, usual[1]) if sql == "VACUUM" else usual)
    try:
        return execute(sql, *arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
connection_created.connect(lambda connection, **_: connection.execute_wrappers.append(limit), weak=False)
"""


@pytest.mark.parametrize("is_full", [False, True])
def test_an_upgrade_gives_back_free_pages_and_starts_even_if_it_cannot(new_site, is_full):
    site = new_site(PYTHONPATH=str(ROOT))
    live = shutil.copy(ROOT / "tests/releases/8a8dba4/lamplighter.sqlite3", site.data)
    with closing(sqlite3.connect(live)) as database:
        database.executescript("CREATE TABLE gone AS SELECT zeroblob(5000000); DROP TABLE gone")
    if is_full:
        site.program = [sys.executable, "-c", DISK_FILLS_AT_VACUUM + MAIN]
    assert site.start(workers=1).player().open(WALK_UP).status == 200
    site.stop()
    is_large = (site.data / "lamplighter.sqlite3").stat().st_size > 5e6
    assert (is_large, "VACUUM failed" in site.log) == (is_full, is_full)


def test_an_upgrade_that_keeps_failing_does_not_fill_the_disk_with_copies(new_site):
    site = new_site()
    site.run("migrate", "accounts")
    with closing(sqlite3.connect(site.data / "lamplighter.sqlite3")) as database:
        database.execute("CREATE TABLE towers_campaign (id)")
    for _ in range(3):
        assert "already exists" in site.run("serve", "--bind=127.0.0.1:0", check=False).stderr
    assert len(list(site.data.glob("before-upgrade-*"))) == 1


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
