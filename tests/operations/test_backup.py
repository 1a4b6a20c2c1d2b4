import shutil
import signal
import sqlite3
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.operations.data_dir import scratch_folder
from harness.site import ROOT, wait_until
from tests.operations.crowds import Careful, saved
from tests.operations.databases import connect, count, mark, marks, refusal, sql
from tests.playing import WALK_UP, answer

pytestmark = pytest.mark.operations
SERVE = ("serve", "--bind=127.0.0.1:0")
EVERY_ROW = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    rows = model.objects.exclude(pk__in=["health", "backed up"] if model.__name__ == "SiteState" else [])
    print(model.__name__, sorted(json.dumps(row, default=str, sort_keys=True) for row in rows.values_list()))
"""


def patched(site, code):
    """Has the site run this code ahead of each command."""
    site.environment["PYTHONPATH"] = str(ROOT)
    site.program = [sys.executable, "-c", f"{code}\nfrom config.cli import main; main()"]
    return site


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


@pytest.mark.parametrize(
    ("source", "target"), [("sqlite", "sqlite"), ("sqlite", "postgresql"), ("postgresql", "postgresql")]
)
def test_a_live_site_restored_into_an_empty_folder_has_every_row_and_knows_everyone(
    migrated_site, new_site, postgres, tmp_path, source, target
):
    old, file = migrated_site(source).start(1), tmp_path / "b.zip"
    new = new_site(DATABASE_URL=postgres.new_database() if target == "postgresql" else "")
    players = populate(old)
    before = [player.data() for player in players]
    old.run("backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    new.run("restore", file)
    assert new.ask(EVERY_ROW) == old.ask(EVERY_ROW)
    new.start(1)
    for player in players:
        player.root = new.root
    assert [player.data() for player in players] == before
    assert players[0].press(8).presses == 7
    assert "Your recovery code" in new.player().sign_up("Bea")


def test_restore_checks_the_file_and_overwrites_only_when_told(migrated_site, vendor, tmp_path):
    site, file = migrated_site(vendor), tmp_path / "b.zip"
    site.run("backup", file)
    mark(site)
    whole = file.read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-200])
    (tmp_path / "flipped.zip").write_bytes(whole[:5000] + bytes(20) + whole[5020:])
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(tmp_path / "hollow.zip", "w") as hollow:
        for name in source.namelist():
            hollow.writestr(name, source.read(name)[:30_000])
    # The zip is read in the same way for both databases.
    for name in ("hollow", "cut", "flipped", "missing") if vendor == "sqlite" else ("hollow",):
        refusal(site, "restore", tmp_path / f"{name}.zip", "--overwrite")
    assert "--overwrite" in refusal(site, "restore", file)
    assert marks(site) == ["x"]
    site.run("restore", file, "--overwrite")
    assert marks(site) == []
    (replaced,) = site.data.glob("before-restore-*")
    site.run("restore", replaced, "--overwrite")
    assert marks(site) == ["x"]


def test_a_restore_refuses_a_sqlite_file_that_a_site_in_any_folder_is_using(migrated_site, new_site, tmp_path):
    site = migrated_site().start(1)
    for each in (site, new_site(DATABASE_URL=f"sqlite:///{site.data}/lamplighter.sqlite3")):
        assert "Stop it first" in refusal(each, "restore", tmp_path / "b.zip", "--overwrite")


def test_upkeep_backs_up_once_a_day_however_often_the_site_restarts(migrated_site):
    site = migrated_site()
    for _ in range(2):
        sql(site, "DELETE FROM core_mark WHERE name IN ('pruned', 'upkeep')")
        site.launch(options=["--upkeep"]).ready()
        wait_until(lambda: "guests: they go" in site.log)
        site.stop()
    (file,) = site.data.glob("backups/*")
    site.run("restore", file, "--overwrite")


def test_a_site_that_has_lost_its_database_sets_up_no_empty_one_beside_its_backups(migrated_site, vendor, new_database):
    site = migrated_site(vendor)
    file = site.run("backup").stdout.split()[1]
    site.environment["DATABASE_URL"] = new_database()
    (site.data / "lamplighter.sqlite3").unlink(missing_ok=True)
    for command in (SERVE, ("curator", "Ada")):
        assert f"restore {file}" in refusal(site, *command)
    site.run("restore", file)


@pytest.fixture(params=[(3, 40, 1), (3, 51, 3)], ids=["rollback", "wal"])
def journal_site(request, migrated_site):
    """A site that runs in each of SQLite's journal modes, whichever this library would get."""
    return patched(migrated_site(), f"import sqlite3; sqlite3.sqlite_version_info = {request.param}")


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
    assert 1 <= count(copy) == count(copy, "accounts_player") <= len(wins)


def test_a_backup_runs_while_an_earlier_release_holds_the_file_in_wal(journal_site, new_site, tmp_path):
    with connect(journal_site) as server:
        server.executescript("PRAGMA journal_mode = WAL; INSERT INTO core_mark VALUES ('x', '')")
        journal_site.run("backup", tmp_path / "b.zip")
    copy = new_site()
    copy.run("restore", tmp_path / "b.zip")
    assert marks(copy) == ["x"]


def crash_in_a_write(site, journal_mode):
    """Leaves the site's files as a power cut would, with one commit made and another under way."""
    crashed = site.folder / "crashed"
    with connect(site) as database:
        database.executescript(f"PRAGMA journal_mode = {journal_mode}; PRAGMA cache_size = 1")
        database.execute("INSERT INTO core_mark VALUES ('x', '')")
        database.execute("BEGIN")
        database.executemany("INSERT INTO core_mark VALUES (?, ?)", ((f"x{n}", "x" * 200) for n in range(5000)))
        shutil.copytree(site.data, crashed, ignore=shutil.ignore_patterns("static"))
    shutil.copytree(crashed, site.data, dirs_exist_ok=True)
    assert any(part.stat().st_size for part in site.data.glob("lamplighter.sqlite3-*"))


@pytest.mark.parametrize("journal_mode", ["TRUNCATE", "WAL"])
@pytest.mark.parametrize("fate", ["left", "deleted", "damaged"])
def test_a_crashs_journal_is_never_played_into_a_restored_database(migrated_site, tmp_path, journal_mode, fate):
    site = migrated_site()
    live = site.data / "lamplighter.sqlite3"
    backup = shutil.copy(live, tmp_path)
    crash_in_a_write(site, journal_mode)
    if fate == "deleted":
        live.unlink()
    elif fate == "damaged":
        live.write_bytes(b"x" * 500_000)
    site.run("restore", backup, "--overwrite")
    assert (marks(site), sql(site, "PRAGMA integrity_check")) == ([], [("ok",)])
    if fate == "left":
        (replaced,) = site.data.glob("before-restore-*")
        assert marks_in(replaced) == ["x"]


def marks_in(copy):
    """Of this file alone, without any journal beside it."""
    with closing(sqlite3.connect(f"file:{copy}?immutable=1", uri=True)) as database:
        return [name for (name,) in database.execute("SELECT name FROM core_mark WHERE name LIKE 'x%'")]


@pytest.fixture
def first_release(new_site):
    site = new_site()
    shutil.copy(ROOT / "tests/releases/8a8dba4/lamplighter.sqlite3", site.data)
    return site


def test_an_upgrade_after_a_crash_copies_what_was_still_in_the_log(first_release):
    site = first_release
    crash_in_a_write(site, "WAL")
    assert "Upgraded the database" in site.start(1).log
    site.stop()
    assert "database" not in site.start(1).log
    site.stop()
    (copy,) = site.data.glob("before-upgrade-*")
    assert (marks(site), marks_in(copy), copy.stat().st_mode & 0o777) == (["x"], ["x"], 0o600)
    site.run("restore", copy, "--overwrite")
    assert "from an earlier release" in refusal(site, "prune")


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
def test_an_upgrade_gives_back_free_pages_and_starts_even_if_it_cannot(first_release, is_full):
    site = patched(first_release, DISK_FILLS_AT_VACUUM if is_full else "")
    with connect(site) as database:
        database.executescript("CREATE TABLE gone AS SELECT zeroblob(5000000); DROP TABLE gone")
    assert site.start(1).player().open(WALK_UP).status == 200
    is_large = (site.data / "lamplighter.sqlite3").stat().st_size > 5e6
    assert (is_large, "VACUUM failed" in site.log) == (is_full, is_full)


def test_an_upgrade_that_keeps_failing_does_not_fill_the_disk_with_copies(new_site):
    site = new_site()
    site.run("migrate", "contenttypes")
    sql(site, "CREATE TABLE auth_permission (id)")
    for _ in range(2):
        assert "already exists" in refusal(site, *SERVE)
    assert len(list(site.data.glob("before-upgrade-*"))) == 1


def test_a_first_start_killed_before_permissions_were_made_is_mended_by_the_next(migrated_site, vendor):
    site, tables = migrated_site(vendor), ("auth_group_permissions", "auth_permission", "django_content_type")
    for table in tables:
        sql(site, f"DELETE FROM {table}")
    cora = site.start(1).player()
    cora.sign_up("Cora")
    sql(site, "UPDATE accounts_user SET is_staff = true")
    sql(
        site,
        "INSERT INTO accounts_user_groups (user_id, group_id) SELECT u.id, g.id FROM accounts_user u, auth_group g",
    )
    assert "The City" in cora.open("/admin/towers/campaign/")


def test_a_missing_site_is_neither_backed_up_nor_pruned(new_site):
    site = new_site()
    for command in ("prune", "backup"):
        assert "There is no site" in refusal(site, command)


@pytest.mark.parametrize("offset", [0, 100_000])
def test_a_damaged_database_pushes_out_no_backup_and_can_be_restored_over(migrated_site, tmp_path, offset):
    site = migrated_site()
    good = site.run("backup", tmp_path / "kept", "--keep=1").stdout.split()[1]
    with (site.data / "lamplighter.sqlite3").open("r+b") as live:
        live.seek(offset)
        live.write(b"x" * 20_000)
    assert site.run("backup", tmp_path / "kept", "--keep=1", check=False).returncode == 1
    assert "Add --overwrite" in refusal(site, "restore", good)
    site.run("restore", good, "--overwrite")
    assert sql(site, "PRAGMA integrity_check") == [("ok",)]


def hidden_copies(*folders):
    return [path for folder in folders for path in folder.glob(".*") if path.name not in (".lock", ".in-use")]


def killed_before_its_last_step(site, how, *arguments):
    usual = site.program
    patched(site, f"import os; from core import files; files.move_into_place = lambda *_: os.kill(os.getpid(), {how})")
    assert site.run(*arguments, check=False).returncode in (-how, 128 + how)
    site.program = usual


def test_what_a_killed_backup_or_restore_leaves_goes_with_the_next_command(migrated_site, tmp_path):
    site, folder = migrated_site(), tmp_path / "backups"
    killed_before_its_last_step(site, signal.SIGTERM, "backup", f"{folder}/")
    assert hidden_copies(folder) == []
    killed_before_its_last_step(site, signal.SIGKILL, "backup", folder)
    assert hidden_copies(folder)
    file = site.run("backup", folder).stdout.split()[1]
    killed_before_its_last_step(site, signal.SIGKILL, "restore", file, "--overwrite")
    assert hidden_copies(site.data)
    site.run("prune")
    assert hidden_copies(folder, site.data) == []


def test_a_backup_leaves_the_working_copy_of_another_alone(migrated_site, tmp_path):
    with scratch_folder(tmp_path) as in_use:
        migrated_site().run("backup", tmp_path / "b.zip")
        assert in_use.exists()


def test_a_full_disk_is_named_and_a_restore_is_not_advised(migrated_site, tmp_path):
    site = migrated_site()
    site.program = ["prlimit", "--fsize=0", *site.program]
    for command in (SERVE, ["prune"], ["backup", tmp_path / "b.zip"]):
        complaint = refusal(site, *command)
        assert ("Free some space" in complaint, "restore" in complaint) == (True, False)
