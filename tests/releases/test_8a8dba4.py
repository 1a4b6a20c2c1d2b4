"""What release 8a8dba4 stored, and what browsers and scripts hold from it, opened by today's code.

These tests know the site by its addresses, commands and table names alone. If one fails, mend the site.
"""

import json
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
from tests.releases.corrections import correct_answers, correct_row
from tests.releases.sites import RECORDED, site_at

RELEASE = Path(__file__).with_name("8a8dba4")
BROWSERS = json.loads((RELEASE / "browsers.json").read_text("utf-8"))
ANSWERS = correct_answers(json.loads((RELEASE / "answers.json").read_text("utf-8")))
# Django's own bookkeeping, and what is derived from results: the leaderboards' answers cover that.
FREE_TO_CHANGE = {"django_migrations", "django_content_type", "auth_permission", "daily_standing", "daily_tally"}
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
            return json.dumps(value, sort_keys=True)
        case str() if value.startswith("["):
            return json.dumps(json.loads(value), sort_keys=True)
    return value


def rows_in(database, columns):
    rows = {}
    for table, names in columns.items():
        quoted = ", ".join(f'"{name}"' for name in names)
        found = database.execute(f'SELECT {quoted} FROM "{table}"').fetchall()
        rows[table] = {tuple(map(as_sqlite_holds_it, row)) for row in found if row[0] != "health"}
    return rows


def released_tables():
    """The columns of each table, and its rows."""
    with closing(sqlite3.connect(f"file:{RELEASE / 'lamplighter.sqlite3'}?immutable=1", uri=True)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        columns = {
            table: [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
            for (table,) in tables.fetchall()
            if table not in FREE_TO_CHANGE
        }
        rows = rows_in(database, columns)
    return columns, {
        table: {tuple(correct_row(table, dict(zip(names, row, strict=True))).values()) for row in rows[table]}
        for table, names in columns.items()
    }


def browser(site, name):
    player = site.player()
    player.cookies.load(BROWSERS["cookies"][name])
    return player


def without_new_keys(answer, released):
    """An object may gain keys. Nothing else may differ."""
    if isinstance(released, dict):
        return {key: without_new_keys(answer[key], released[key]) for key in released}
    if isinstance(released, list):
        return [without_new_keys(*pair) for pair in zip(answer, released, strict=True)]
    return answer


@pytest.fixture(
    scope="module",
    params=[pytest.param(way, marks=[pytest.mark.operations] if backup else []) for way, (backup, _) in WAYS.items()],
)
def opened(request, tmp_path_factory, live):
    """The site, with its rows and answers as they were before any test played on it."""
    backup, vendor = WAYS[request.param]
    url = request.getfixturevalue("postgres").new_database() if vendor == "postgresql" else ""
    site = site_at(RECORDED + timedelta(minutes=10), tmp_path_factory.mktemp("release"), DATABASE_URL=url)
    site.copy_static_from(live)
    if backup:
        site.run("restore", RELEASE / backup)
    else:
        for name in ("lamplighter.sqlite3", "secret_key"):
            shutil.copy(RELEASE / name, site.data)
    with site.start(workers=1):
        with closing(psycopg.connect(url) if url else sqlite3.connect(site.data / "lamplighter.sqlite3")) as database:
            rows = rows_in(database, released_tables()[0])
        answers = {
            "me": {name: browser(site, name).data() for name in ANSWERS["me"]},
            "public": {path: site.player().open(path).json() for path in ANSWERS["public"]},
        }
        week = site.player().open("/leaderboard/week")
        yield SimpleNamespace(site=site, rows=rows, answers=answers, week=week)


@pytest.fixture
def site(opened):
    return opened.site


def test_every_row_is_still_in_its_table(opened):
    _, released = released_tables()
    assert sum(map(len, released.values())) > 150
    assert {table: rows - opened.rows[table] for table, rows in released.items() if rows - opened.rows[table]} == {}


@pytest.mark.parametrize("kind", ["me", "public"])
def test_cookies_and_sessions_get_the_same_json(opened, kind):
    assert without_new_keys(opened.answers[kind], ANSWERS[kind]) == ANSWERS[kind]


def test_a_helped_entry_counts_one_star_in_standings_that_need_no_repair(opened):
    assert "1 Ada 9 0:02 2 Bea 1 with help 1 0:02" in opened.week
    assert "of 0 players, and 0 tallies" in opened.site.run("rebuild_standings").stdout


@pytest.mark.parametrize(("command", "option"), [("solve", "--json"), ("album", "--to=json")])
def test_the_commands_print_the_same_json(tmp_path, command, option):
    (tmp_path / "input.txt").write_text(ANSWERS[command]["input"], "utf-8")
    printed = json.loads(site_at(RECORDED, tmp_path).run(command, "input.txt", option).stdout)
    assert without_new_keys(printed, ANSWERS[command]["output"]) == ANSWERS[command]["output"]


def test_a_run_token_carries_its_run_on_to_the_finish(site):
    guest = browser(site, "guest")
    assert guest.open(BROWSERS["guest_run"]).presses == 6
    assert guest.press(8).state == "won"
    result = guest.results()["walk-up"]
    assert (result["stars"], result["presses"], result["best"]) == (2, 7, 7)


def test_a_stored_hint_still_costs_its_run_the_stars(site):
    ada = browser(site, "ada")
    ada.play(BROWSERS["hinted_run"], 4, 6, 8)
    result = ada.results()["walk-up"]
    assert (result["stars"], result["presses"], result["hints"]) == (1, 5, 1)


def test_going_back_to_a_stored_finish_tells_the_same_story(site):
    assert "That is par" in browser(site, "guest").open(BROWSERS["guest_finish"])


def test_a_password_and_a_recovery_code_still_open_their_accounts(site):
    ada, bea, new = site.player(), site.player(), f"another {PASSWORD}"
    ada.sign_in("ada")
    code = BROWSERS["recovery_code"]
    bea.submit("/account/recover", username="bea", code=code, new_password1=new, new_password2=new)
    assert (ada.data()["name"], bea.data()["name"]) == ("Ada", "Bea")


def test_a_league_keeps_its_members_and_its_invitation(site):
    cyd = browser(site, "cyd")
    page = cyd.submit(BROWSERS["invite"])
    assert page.url == BROWSERS["league"]
    assert all(words in page for words in ("Owls ☃", "3 members", "Ada", "Bea"))


def test_albums_download_as_they_did_with_a_comment_for_a_canvas_of_another_size(site):
    (small, small_text), (usual, usual_text) = BROWSERS["albums"].items()
    assert site.player().open(f"{small}.txt").text == f"{small_text}\n# Read this file with size: 300 by 200.\n"
    assert site.player().open(f"{usual}.txt").text == usual_text


def test_an_own_code_deals_the_same_tower(site):
    player = site.player()
    start = player.open(BROWSERS["own"]["path"])
    assert [cell["data-on"] for cell in start.having("data-cell")] == BROWSERS["own"]["lit"]
    assert player.press(*BROWSERS["own_solution"]).state == "won"


def test_a_curator_keeps_their_rights_and_their_work(site):
    cora = browser(site, "cora")
    assert "Too pale" in cora.open("/admin/albums/report/")
    assert "Curated Mill" in cora.open("/tower/daily-2026-06-11")
    assert site.player().play("/tower/net-shed", 0, 1, 2, 3).state == "won"
    assert "The Docks" in cora.open("/admin/towers/campaign/")


def test_the_campaign_file_is_what_the_site_holds(site):
    assert "Nothing to change" in site.run("campaign", "import", RELEASE / "campaign.toml").stdout


@pytest.mark.django_db
def test_the_campaign_file_imports_whole_into_a_new_site(capsys):
    call_command("campaign", "import", str(RELEASE / "campaign.toml"), verbosity=0)
    call_command("campaign", "export", "docks")
    released = tomllib.loads((RELEASE / "campaign.toml").read_text("utf-8"))
    del released["format"]
    assert without_new_keys(tomllib.loads(capsys.readouterr().out), released) == released
