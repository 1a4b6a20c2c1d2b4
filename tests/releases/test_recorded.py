"""What each recorded release stored, and what browsers and scripts hold from it, opened by today's code.

These tests know the site by its addresses, commands and table names alone. If one fails, mend the site.
"""

import json
import re
import shutil
import sqlite3
import tomllib
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from uuid import UUID

import psycopg
import pytest
from django.core.management import call_command

from harness.players import PASSWORD
from tests.releases.corrections import (
    DROPPED_COLUMNS,
    correct_answers,
    correct_downloads,
    correct_row,
    without_added_keys,
)
from tests.releases.sites import RECORDED, site_at

# Django's own bookkeeping, and what is derived from results: the leaderboards' answers cover that.
FREE_TO_CHANGE = {"django_migrations", "django_content_type", "auth_permission", "daily_standing", "daily_tally"}
# Figures that are counted again when they are asked for, and what was kept for ten minutes.
FREE_TO_CHANGE |= {"figures_racetotal", "towers_campaignfigures", "submissions_submission"}
WAYS = {
    "upgraded in place": (None, "sqlite"),
    "SQLite backup into SQLite": ("backup-sqlite.zip", "sqlite"),
    "SQLite backup into PostgreSQL": ("backup-sqlite.zip", "postgresql"),
    "PostgreSQL backup into PostgreSQL": ("backup-postgresql.zip", "postgresql"),
}


def as_sqlite_holds_it(value):
    match value:
        case UUID():
            return value.hex
        case datetime():
            return str(value.astimezone(UTC).replace(tzinfo=None))
        case date():
            return str(value)
        case list():
            return json.dumps([without_added_keys(each) for each in value], sort_keys=True)
        case str() if value.startswith("["):
            return as_sqlite_holds_it(json.loads(value))
    return value


def rows_in(database, columns):
    rows = {}
    for table, names in columns.items():
        quoted = ", ".join(f'"{name}"' for name in names)
        found = database.execute(f'SELECT {quoted} FROM "{table}"').fetchall()
        rows[table] = {tuple(map(as_sqlite_holds_it, row)) for row in found if row[0] != "health"}
    return rows


def released_tables(folder):
    """The columns of each table, and its rows."""
    with closing(sqlite3.connect(f"file:{folder / 'lamplighter.sqlite3'}?immutable=1", uri=True)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        columns = {
            table: [
                column[1]
                for column in database.execute(f"PRAGMA table_info({table})")
                if (table, column[1]) not in DROPPED_COLUMNS
            ]
            for (table,) in tables.fetchall()
            if table not in FREE_TO_CHANGE
        }
        rows = rows_in(database, columns)
    return columns, {
        table: {tuple(correct_row(table, dict(zip(names, row, strict=True))).values()) for row in rows[table]}
        for table, names in columns.items()
    }


def without_new_keys(answer, released):
    """An object may gain keys. Nothing else may differ."""
    if isinstance(released, dict):
        return {key: without_new_keys(answer[key], released[key]) for key in released}
    if isinstance(released, list):
        return [without_new_keys(*pair) for pair in zip(answer, released, strict=True)]
    return answer


@pytest.fixture(
    scope="class",
    params=[pytest.param(way, marks=[pytest.mark.operations] if backup else []) for way, (backup, _) in WAYS.items()],
)
def opened(request, tmp_path_factory, live):
    """The site, with its rows and answers as they were before any test played on it."""
    release, (backup, vendor) = request.cls, WAYS[request.param]
    url = request.getfixturevalue("postgres").new_database() if vendor == "postgresql" else ""
    site = site_at(RECORDED + timedelta(minutes=10), tmp_path_factory.mktemp("release"), DATABASE_URL=url)
    site.copy_static_from(live)
    if backup:
        site.run("restore", release.folder / backup)
    else:
        for name in ("lamplighter.sqlite3", "secret_key"):
            shutil.copy(release.folder / name, site.data)
    with site.start(workers=1):
        with closing(psycopg.connect(url) if url else sqlite3.connect(site.data / "lamplighter.sqlite3")) as database:
            rows = rows_in(database, released_tables(release.folder)[0])
        answers = {
            "me": {name: release.browser(site, name).data() for name in release.answers["me"]},
            "public": {path: site.player().open(path).json() for path in release.answers["public"]},
        }
        week = site.player().open("/leaderboard/week")
        yield SimpleNamespace(site=site, rows=rows, answers=answers, week=week)


@pytest.fixture
def site(opened):
    return opened.site


class Release:
    """The tests that every recording must pass."""

    def __init_subclass__(cls, commit):
        cls.folder = Path(__file__).with_name(commit)
        cls.held = json.loads((cls.folder / "browsers.json").read_text("utf-8"))
        cls.answers = correct_answers(json.loads((cls.folder / "answers.json").read_text("utf-8")))

    @classmethod
    def browser(cls, site, name):
        player = site.player()
        player.cookies.load(cls.held["cookies"][name])
        return player

    def test_every_row_is_still_in_its_table(self, opened):
        _, released = released_tables(self.folder)
        assert sum(map(len, released.values())) > 150
        assert {table: rows - opened.rows[table] for table, rows in released.items() if rows - opened.rows[table]} == {}

    @pytest.mark.parametrize("kind", ["me", "public"])
    def test_cookies_and_sessions_get_the_same_json(self, opened, kind):
        assert without_new_keys(opened.answers[kind], self.answers[kind]) == self.answers[kind]

    def test_every_entry_is_the_best_finish_in_its_history(self, opened):
        entries = [entry for data in opened.answers["me"].values() for entry in data["daily"] if entry["finished"]]
        assert entries
        for entry in entries:
            assert entry["contenders"][0] == {key: entry[key] for key in ("finished", "presses", "helped")}

    def test_a_helped_entry_counts_one_star_in_standings_that_need_no_repair(self, opened):
        assert [" ".join(row).rpartition(" ")[0] for row in opened.week.table_rows] == [
            "1 Ada 9",
            "2 Bea 1 with help 1",
        ]
        assert "of 0 players, and 0 tallies" in opened.site.run("rebuild_standings").stdout

    @pytest.mark.parametrize(("command", "option"), [("solve", "--json"), ("album", "--to=json")])
    def test_the_commands_print_the_same_json(self, tmp_path, command, option):
        (tmp_path / "input.txt").write_text(self.answers[command]["input"], "utf-8")
        printed = json.loads(site_at(RECORDED, tmp_path).run(command, "input.txt", option).stdout)
        assert without_new_keys(printed, self.answers[command]["output"]) == self.answers[command]["output"]

    def test_a_run_token_carries_its_run_on_to_the_finish(self, site):
        guest = self.browser(site, "guest")
        assert guest.open(self.held["guest_run"]).presses == 6
        assert guest.press(8).state == "won"
        result = guest.results()["walk-up"]
        assert (result["stars"], result["presses"], result["best"]) == (2, 7, 7)

    def test_a_stored_hint_still_costs_its_run_the_stars(self, site):
        ada = self.browser(site, "ada")
        ada.play(self.held["hinted_run"], 4, 6, 8)
        result = ada.results()["walk-up"]
        assert (result["stars"], result["presses"], result["hints"]) == (1, 5, 1)

    def test_going_back_to_a_stored_finish_tells_the_same_story(self, site):
        assert "That is par" in self.browser(site, "guest").open(self.held["guest_finish"])

    def test_a_password_and_a_recovery_code_still_open_their_accounts(self, site):
        ada, bea, new = site.player(), site.player(), f"another {PASSWORD}"
        ada.sign_in("ada")
        code = self.held["recovery_code"]
        bea.submit("/account/recover", username="bea", code=code, new_password1=new, new_password2=new)
        assert (ada.data()["name"], bea.data()["name"]) == ("Ada", "Bea")

    def test_a_league_keeps_its_members_and_its_invitation(self, site):
        cyd = self.browser(site, "cyd")
        page = cyd.submit(self.held["invite"])
        assert page.url == self.held["league"]
        assert all(words in page for words in ("Owls ☃", "3 members", "Ada", "Bea"))

    def test_albums_download_as_they_did_with_a_comment_for_a_canvas_of_another_size(self, site):
        comment = "\n# Read this file with size: 300 by 200.\n"
        (small, small_text), (usual, usual_text) = self.held["albums"].items()
        assert site.player().open(f"{small}.txt").text == small_text.removesuffix(comment) + comment
        assert site.player().open(f"{usual}.txt").text == usual_text

    def test_an_own_code_deals_the_same_tower(self, site):
        player = site.player()
        start = player.open(self.held["own"]["path"])
        assert [cell["data-on"] for cell in start.having("data-cell")] == self.held["own"]["lit"]
        assert player.press(*self.held["own_solution"]).state == "won"

    def test_a_curator_keeps_their_rights_and_their_work(self, site):
        cora = self.browser(site, "cora")
        assert "Too pale" in cora.open("/admin/albums/report/")
        assert "Curated Mill" in cora.open("/tower/daily-2026-06-11")
        assert site.player().play("/tower/net-shed", 0, 1, 2, 3).state == "won"
        assert "The Docks" in cora.open("/admin/towers/campaign/")

    def test_the_campaign_file_is_what_the_site_holds(self, site):
        assert "Nothing to change" in site.run("campaign", "import", self.folder / "campaign.toml").stdout

    @pytest.mark.django_db
    def test_the_campaign_file_imports_whole_into_a_new_site(self, capsys):
        call_command("campaign", "import", str(self.folder / "campaign.toml"), verbosity=0)
        call_command("campaign", "export", "docks")
        released = tomllib.loads((self.folder / "campaign.toml").read_text("utf-8"))
        del released["format"]
        assert without_new_keys(tomllib.loads(capsys.readouterr().out), released) == released


class TestFirstRelease(Release, commit="8a8dba4"):
    pass


class TestSecondRelease(Release, commit="dd514cb"):
    """Ada teaches Bea, Cyd and Dan, and has set them Bea's pack."""

    def test_a_class_keeps_its_labels_and_its_winner(self, site):
        ada = self.browser(site, "ada")
        assert "Béatrice A" in ada.open(f"{self.held['class']}/labels").text
        assert re.search(r'winners">.*>Bea<.*Week of 1 Jun 2026', ada.open(f"{self.held['class']}/winners").text, re.S)

    def test_a_deadline_keeps_its_instant(self, opened):
        assert {each["deadline"] for each in opened.answers["me"]["ada"]["assignments"]} == {"2026-06-13T00:00:00Z"}

    def test_packs_tables_and_a_kept_game_download_as_they_did(self, site):
        ada, downloads = self.browser(site, "ada"), self.held["downloads"]
        assert {path: ada.open(path).text for path in downloads} == correct_downloads(downloads)

    def test_a_pack_is_still_featured_and_its_file_imports(self, site):
        listed = site.player().open("/packs").text
        assert listed.index("Piers ⚓") < listed.index("Bedtime")  # the starter packs arrive, and give way to it
        file = self.held["downloads"][f"{self.held['pack']}.toml"].encode()
        cyd = self.browser(site, "cyd")
        assert cyd.play(f"{cyd.submit('/packs/import', file=file).url}-1", 0, 2, 4, 6, 8).state == "won"

    def test_a_campaign_made_from_a_pack_keeps_its_credit(self, site):
        assert "Designed by Bea." in self.browser(site, "cora").open("/towers?campaign=piers")
