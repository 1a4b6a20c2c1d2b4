"""The forms that create something, sent twice at once to the real server. The rest need only be sent in turn."""

import copy
import sqlite3
from contextlib import closing
from functools import cached_property

import psycopg
import pytest

from harness.site import Site
from tests.double_taps import Person, once, outcome
from tests.operations.crowds import together

pytestmark = pytest.mark.operations
CREATING = [
    "towers:hint",
    "towers:start",
    "towers:album_keep",
    "albums:new",
    "albums:report",
    "accounts:signup",
    "accounts:login",
    "accounts:card",
    "accounts:keep",
    "accounts:recover",
    "accounts:recovery_code",
    "accounts:change_email",
    "accounts:password_reset",
    "accounts:password_reset_confirm",
    "leagues:index",
    "leagues:join",
    "leagues:new_class",
    "leagues:pupils",
    "leagues:cards",
    "assignments:index",
    "packs:index",
    "packs:import",
    "packs:copy",
    "packs:add_tower",
    "admin add",
]


class TappedSite(Site):
    def player_at(self, address):
        player = self.player()
        player.extra["X-Forwarded-For"] = address
        return player

    def sql(self, query):
        url, file = self.environment["DATABASE_URL"], self.data / "lamplighter.sqlite3"
        database = psycopg.connect(url, autocommit=True) if url else sqlite3.connect(file, isolation_level=None)
        with closing(database):
            cursor = database.execute(query)
            return cursor.fetchall() if cursor.description else None

    @cached_property
    def tables(self):
        return self.ask("from django.db import connection; print(*connection.introspection.table_names())").split()

    def mail(self):
        return "".join(file.read_text() for file in (self.folder / "mail").glob("*"))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory, template):
    folder = tmp_path_factory.mktemp("taps")
    url = request.getfixturevalue("postgres").new_database(migrated=True) if request.param == "postgresql" else ""
    site = TappedSite(folder, DATABASE_URL=url, EMAIL_URL=f"filemail:///{folder}/mail", TRUSTED_PROXIES="1")
    with site.copy_data_from(template):
        yield site


def at_once(browser, form):
    twin = copy.deepcopy(browser)
    return together(lambda each: once(each, form), [twin, browser])[1]


@pytest.mark.parametrize("name", CREATING)
def test_two_taps_at_once_act_as_one(site, name):
    assert outcome(site, name, at_once) == outcome(site, name, once)


def test_lists_that_are_sent_at_once_never_overfill_a_class(site):
    me = Person(site)
    url = f"{me.league()}/pupils"
    me.browser.submit(url, names="Bo\n" * 190)
    forms = [me.form(url, names="\n".join(f"{row} {seat}" for seat in range(4))) for row in "ABCD"]
    answers = together(lambda form: once(copy.deepcopy(me.browser), form), forms)
    assert sorted((each.status, len(each.having("data-card"))) for each in answers) == [(200, 4)] * 2 + [(409, 0)] * 2
    assert "198 pupils" in me.browser.open(url)
