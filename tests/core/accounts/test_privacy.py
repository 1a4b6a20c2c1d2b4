import logging
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core import serializers

from core.accounts.models import User
from core.daily.standings import rebuild_standings, rebuild_tallies
from core.guards.logs import RedactingFormatter
from harness.players import PASSWORD
from tests.factories import EntryFactory, LeagueFactory
from tests.playing import TODAY

BOARDS = ["/leaderboard", "/leaderboard/week", "/leaderboard/streaks", f"/leaderboard/towers/{TODAY}.json"]


def test_the_database_never_holds_a_recovery_code_or_a_guests_cookie(guest):
    form = guest.open("/account/signup").hidden_fields
    answer = guest.send(
        "POST", "/account/signup", form | {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    )
    stored = serializers.serialize("json", [row for model in apps.get_models() for row in model.objects.all()])
    stored += str([session.get_decoded() for session in Session.objects.all()])
    code = re.search(r'id="recovery-code">([^<]+)', guest.open(answer.headers["location"]).text)[1]
    assert not [secret for secret in (code, guest.cookies["guest"].value, PASSWORD) if secret in stored]


def test_a_code_that_has_been_replaced_is_not_shown(ada, new_player):
    form = ada.open("/account/code").hidden_fields
    ada.send("POST", "/account/code", form | {"password": PASSWORD})
    phone = new_player()
    phone.sign_in("ada")
    phone.submit("/account/code", password=PASSWORD)
    page = ada.open("/account/code")
    assert ("replaced by a newer one" in page, "recovery-code" in page.text) == (True, False)


def test_upgrading_takes_unviewed_codes_out_of_sessions_and_signs_nobody_out(ada):
    session = ada.client.session
    session["recovery_code"] = "AAAAA-BBBBB"
    session.save()
    import_module("core.accounts.migrations.0002_forget_unviewed_recovery_codes").forget_codes(apps, None)
    assert "recovery_code" not in Session.objects.get().get_decoded()
    assert ada.data()["name"] == "Ada"


def test_a_deactivated_account_leaves_every_board_and_can_come_back(ada, new_player):
    bea = new_player("Bea")
    EntryFactory(player=ada.user.player)
    league = LeagueFactory(owner=bea.user)
    league.members.add(ada.user)
    for is_active in (False, True):
        ada.user.is_active = is_active
        ada.user.save()
        assert {"Ada" in bea.open(path) for path in (*BOARDS, league.get_absolute_url())} == {is_active}
        assert (rebuild_standings(), rebuild_tallies()) == (0, 0)


def test_upgrading_takes_deactivated_accounts_off_the_boards(ada, new_player, guest):
    for player in (ada, new_player("Bea")):
        EntryFactory(player=player.user.player)
    User.objects.named("ada").update(is_active=False)
    import_module("core.daily.migrations.0003_unlist_deactivated_accounts").unlist(apps, None)
    assert [entry["name"] for entry in guest.open(BOARDS[-1]).json()["entries"]] == ["Bea"]
    assert (rebuild_standings(), rebuild_tallies()) == (0, 0)


@pytest.mark.parametrize("character", ["\n", "\r", "\x1b", "\x85", "\x9b", "\u2028", "\u202e"])
def test_a_visitors_text_writes_no_line_or_escape_in_the_log(character):
    error = ValueError(f"a{character}forged")
    record = logging.LogRecord(
        "x", logging.ERROR, "", 0, "GET %s", (f"/x{character}forged",), (ValueError, error, None)
    )
    entry, *traceback = RedactingFormatter().format(record).split("\n")
    assert entry.endswith(f"GET /x{ascii(character)[1:-1]}forged")
    assert all(line.isprintable() and line.startswith(" ") for line in traceback)


def test_on_plain_http_only_private_pages_load_the_script_that_guards_back(ada, guest):
    def loads_it(page):
        return "js/back.js" in page.text and "script-src 'self'" in page.headers["content-security-policy"]

    assert [loads_it(guest.open(path)) for path in ("/account/login", "/privacy")] == [True, False]
    assert [loads_it(ada.open(path)) for path in ("/privacy", "/tower/walk-up")] == [True, False]
