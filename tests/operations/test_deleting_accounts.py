"""An account is deleted while its other browsers, and its leagues' other members, are sending forms."""

import copy
import re

import pytest

from harness.players import PASSWORD
from tests.operations.crowds import Careful, together

pytestmark = pytest.mark.operations


def account(site, name):
    player = Careful(site.root)
    player.sign_up(name)
    player.token = player.open("/account").hidden_fields["csrfmiddlewaretoken"]
    return player


def league_of(owner):
    page = owner.submit("/leagues", name="Owls")
    return page.url, re.search(r"/leagues/join/\w+", page.text)[0]


def post(player, path, delay=0, **fields):
    """`delay` is a number of pages to open first, so that the forms arrive at different stages of the deletion."""
    for _ in range(delay):
        player.send("GET", "/privacy")
    return player.send("POST", path, {"csrfmiddlewaretoken": player.token, **fields})


def test_no_form_fails_or_leaves_anything_when_its_account_is_deleted_meanwhile(migrated_site, vendor):
    site = migrated_site(vendor).start(workers=4)
    bea = account(site, "Bea")
    for delay in range(8):
        ada, (theirs, invitation) = account(site, "Ada"), league_of(bea)
        own, own_invitation = league_of(ada)
        bea.submit(own_invitation)
        if delay % 2:
            ada.submit(invitation)
        forms = [
            (ada, "/leagues", {"name": "Larks"}),
            (ada, invitation, {}),
            (ada, f"{theirs}/leave", {}),
            (ada, f"{own}/manage", {"name": "Larks"}),
            (ada, f"{own}/hand-over", {"member": "Bea"}),
            (ada, f"{own}/races", {"on": "0"}),
            (ada, "/account", {"private": "on"}),
            (ada, "/account/code", {"password": PASSWORD}),
            (bea, f"{theirs}/hand-over", {"member": "Ada"}),
        ]
        forms = [(player, path, fields | {"delay": delay}) for player, path, fields in forms]
        forms.append((ada, "/account/delete", {"password": PASSWORD}))
        assert (
            together(lambda form: post(copy.deepcopy(form[0]), form[1], **form[2]), forms)[-1].headers["location"]
            == "/"
        )
    left = site.ask(
        "from django.apps import apps; names = 'accounts.User', 'accounts.Player', 'sessions.Session';"
        "print(*(apps.get_model(name).objects.count() for name in names))"
    )
    assert left == "1 1 1"
    assert [league["owner"] for league in bea.data()["leagues"]] == [True] * 16


# Prints how many leagues another connection could lock when the deletion first reaches for the packs.
WATCHED_DELETION = """
import os, psycopg
from core.accounts.models import delete_accounts
from towers.packs import authoring

def count_free_leagues():
    with psycopg.connect(os.environ["DATABASE_URL"]) as other:
        print(len(other.execute(f"SELECT id FROM {League._meta.db_table} FOR UPDATE SKIP LOCKED").fetchall()))

authoring.lock_removals = count_free_leagues
delete_accounts(User.objects.all())
"""


def test_accounts_that_go_together_lock_every_league_before_any_pack(migrated_site):
    """An owner who deletes an assignment takes the two in that order, and the other order would deadlock."""
    site = migrated_site("postgresql").start(workers=1)
    for name in ("Ada", "Bea"):
        league_of(account(site, name))
    assert site.ask(WATCHED_DELETION).split() == ["0", "0"]
