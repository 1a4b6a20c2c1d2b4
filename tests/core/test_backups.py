"""What is kept and for how long. tests/operations tests the copies themselves."""

import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta
from unittest import mock

import pytest
from django.core.management import CommandError, call_command

from core.models import FAILED_BACKUP, SiteState
from core.operations import backups, server, sqlite
from tests.playing import NOON

HOUR, DAY = 3600, 24 * 3600


def write_zip(file, *members):
    with zipfile.ZipFile(file, "w") as archive:
        for member in members or ("manifest.json", "database.sqlite3"):
            archive.writestr(member, "{}")


@pytest.fixture(autouse=True)
def write(db, clock, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with mock.patch.object(backups, "write", side_effect=write_zip) as write:
        yield write


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def back_up(*arguments):
    call_command("backup", *map(str, arguments), verbosity=0)


def back_up_daily(clock, days, *arguments):
    for _ in range(days):
        clock.shift(DAY)
        back_up(*arguments)


def test_backups_go_once_14_later_days_have_one_however_many_were_made(folder, clock, capsys):
    for _ in range(20):
        back_up()
        clock.shift(1)
    first_days = list(folder.iterdir())
    back_up_daily(clock, 13)
    assert len(list(folder.iterdir())) == 33
    clock.shift(DAY)
    call_command("backup")
    assert len(list(folder.iterdir())) == 14
    printed = capsys.readouterr().out
    assert all(f"Deleted {file}" in printed for file in first_days)


@pytest.mark.parametrize("wrong_clock_days", [0, 14])
def test_a_long_time_switched_off_costs_no_copy(tmp_path, folder, clock, wrong_clock_days):
    back_up()
    (tmp_path / f"before-upgrade-{NOON:%Y%m%d-%H%M%S}.zip").touch()
    for day in range(wrong_clock_days):
        write_zip(folder / f"lamplighter-209901{day + 1:02}-000000-000000.zip")
    before = set(tmp_path.rglob("*.zip"))
    clock.shift(100 * DAY)
    for _ in range(15):
        back_up()
        clock.shift(1)
    assert before < set(tmp_path.rglob("*.zip"))


SET_ASIDE = [
    "before-upgrade-{}.sqlite3",
    "before-upgrade-{}.zip",
    "before-restore-{}.sqlite3",
    "before-restore-{}.zip",
    "lamplighter.sqlite3.damaged-{}",
    "lamplighter.sqlite3.damaged-{}-journal",
    "secret_key.before-restore-{}",
]


@pytest.mark.parametrize("arguments", [(), ("backups", "--keep=14")])
def test_what_an_upgrade_or_restore_set_aside_goes_as_backups_do(tmp_path, clock, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sqlite, "live_file", lambda: tmp_path / "lamplighter.sqlite3")
    copies = [tmp_path / name.format(f"{NOON:%Y%m%d-%H%M%S}") for name in SET_ASIDE]
    for copy in copies:
        copy.touch()
    back_up_daily(clock, 13, *arguments)
    assert all(copy.exists() for copy in copies)
    back_up_daily(clock, 1, *arguments)
    assert not any(copy.exists() for copy in copies)


def test_nothing_goes_while_backups_fail(tmp_path, folder, clock, write):
    back_up()
    (tmp_path / f"before-upgrade-{NOON:%Y%m%d-%H%M%S}.zip").touch()
    clock.shift(100 * DAY)
    write.side_effect = CommandError("damaged")
    with pytest.raises(CommandError):
        back_up()
    assert len(list(tmp_path.rglob("*.zip"))) == 2


@pytest.mark.parametrize("keep", [False, True])
def test_files_that_the_site_did_not_make_or_name_stay(tmp_path, folder, clock, keep):
    write_zip(folder / "lamplighter-20200101-before-moving.zip")
    write_zip(folder / "lamplighter-20200101-000000-000000.zip", "manifest.json", "extension.js")
    write_zip(tmp_path / "before-upgrade-20200101-000000-precious.zip")
    theirs = set(tmp_path.rglob("*.zip"))
    back_up_daily(clock, 14, *([folder, "--keep=1"] if keep else []))
    with pytest.raises(CommandError, match="is no backup"):
        back_up(folder / "lamplighter-20200101-000000-000000.zip")
    assert theirs < set(tmp_path.rglob("*.zip"))


def test_a_named_folder_keeps_by_count_and_never_loses_the_new_backup_to_a_wrong_clock(folder, clock):
    for days in (900, 1000, 0):
        clock.move_to(NOON + timedelta(days))
        back_up(folder, "--keep=2")
    assert [file.name[12:20] for file in sorted(folder.iterdir())] == [
        f"{NOON + timedelta(days):%Y%m%d}" for days in (0, 1000)
    ]


def test_upkeep_backs_up_once_a_day_and_tries_a_failed_backup_again_an_hour_later(clock, write):
    def tries():
        write.reset_mock()
        server.back_up_if_due()
        return write.called

    assert [tries(), tries()] == [True, False]
    clock.shift(DAY)
    write.side_effect = CommandError("damaged")
    with pytest.raises(CommandError):
        tries()
    assert not tries()
    clock.shift(HOUR)
    write.side_effect = write_zip
    assert [tries(), tries()] == [True, False]


def test_upkeep_begins_again_at_once_after_a_restart_cut_its_backup_short(folder, write):
    write.side_effect = SystemExit
    with pytest.raises(SystemExit):
        server.back_up_if_due()
    write.side_effect = write_zip
    server.back_up_if_due()
    assert len(list(folder.iterdir())) == 1


def test_the_admin_warns_of_a_backup_that_is_missing_late_or_failed(curator, clock, write):
    def shows(words):
        page = curator.open("/admin/")
        assert f"Last backup {words}" in page
        return "warning" if page.text.count('class="worrying"') else "calm"

    def after(seconds):
        clock.shift(seconds)
        call_command("prune", verbosity=0)

    after(0)
    assert shows("none recorded") == "warning"
    back_up()
    after(23 * HOUR)
    assert shows("23 hours ago") == "calm"
    after(4 * HOUR)
    assert shows("1 day ago") == "warning"
    back_up()
    write.side_effect = OSError(28, "No space left on device")
    with pytest.raises(CommandError, match="No space left"):
        back_up()
    after(2 * HOUR)
    assert shows("failed 2 hours ago") == "warning"
    write.side_effect = write_zip
    back_up()
    assert shows("0 minutes ago") == "calm"


def test_a_one_off_backup_neither_records_a_failure_nor_clears_one(tmp_path, write):
    with pytest.raises(CommandError, match="cannot be written"):
        back_up(tmp_path / "mistyped/site.zip")
    assert not SiteState.time_of(FAILED_BACKUP)
    write.side_effect = CommandError("damaged")
    with pytest.raises(CommandError):
        back_up()
    write.side_effect = write_zip
    back_up(tmp_path / "site.zip")
    assert SiteState.time_of(FAILED_BACKUP)


@pytest.mark.parametrize("locked", ["source", "target"])
def test_a_copy_gives_up_on_a_file_that_stays_locked(tmp_path, monkeypatch, locked):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(tmp_path / locked, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        with pytest.raises(CommandError, match="Another program holds its lock"):
            sqlite.copy(tmp_path / "source", tmp_path / "target")
