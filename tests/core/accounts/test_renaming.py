import re

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.accounts.models import RemovedName, User
from harness.players import PASSWORD
from tests.playing import DAILY, WALK_UP

OUT_OF_USE = "A curator has taken that name out of use"
TOLD = "A curator has changed your name from Ada to Polite. From now on, sign in as Polite"


@pytest.fixture
def form(ada):
    return f"/admin/accounts/player/{ada.user.player.pk}/change/"


@pytest.fixture
def renamed(curator, form):
    assert "“Polite” was changed" in curator.submit(form, name="Polite")


@pytest.mark.parametrize("name", ["Ada", "aDA"])
def test_nobody_can_take_a_removed_name(renamed, ada, guest, new_player, name):
    assert OUT_OF_USE in ada.submit("/account/name", username=name)
    assert OUT_OF_USE in new_player("Bea").submit("/account/name", username=name)
    ada.submit("/account/delete", password=PASSWORD)
    assert OUT_OF_USE in guest.sign_up(name)
    assert list(RemovedName.objects.values_list("name", "user")) == [("ada", None)]


@pytest.mark.parametrize("choice", ["Polite", "Lovelace"])
def test_a_signed_in_player_is_told_until_they_keep_the_name_or_choose_another(renamed, ada, guest, choice):
    assert all(TOLD in ada.open(path) for path in ("/", "/me", "/account/name", DAILY))
    assert "Ada" not in guest.open("/player/Polite")
    assert f"Your name is {choice}." in ada.submit("/account/name", username=choice)
    assert "A curator" not in ada.open("/")
    assert [each["name"] for each in ada.data()["removed_names"]] == ["ada"]


def test_the_notice_costs_a_move_no_query(renamed, ada):
    ada.open(WALK_UP)
    with CaptureQueriesContext(connection) as queries:
        ada.press(1)
    assert len(queries) == 2


@pytest.mark.parametrize("path", ["/account/login", "/admin/login/"])
def test_the_old_name_tells_the_new_one_only_to_somebody_with_the_password(renamed, guest, path):
    assert "Polite" not in guest.submit(path, username="ada", password="a guess").text
    page = guest.submit(path, username="ada", password=PASSWORD)
    assert "your account is now called Polite" in page
    assert page.having("autofocus", "input")[0]["value"] == "Polite"
    assert guest.data()["name"] is None
    assert TOLD in guest.sign_in("polite")


def test_the_old_name_gives_no_more_guesses(renamed, guest):
    for name in ["Ada", "Polite"] * 5:
        guest.sign_in(name, password="a guess")
    assert guest.sign_in("Ada").status == 429


def test_a_recovery_code_works_with_the_old_name(curator, ada, guest, form):
    code = re.search(r'id="recovery-code">([^<]+)', ada.submit("/account/code", password=PASSWORD).text)[1]
    curator.submit(form, name="Polite")
    new = dict.fromkeys(["new_password1", "new_password2"], "another lamp post")
    assert TOLD in guest.submit("/account/recover", username="Ada", code=code, **new)


def test_a_curator_can_give_a_name_back_but_not_to_somebody_else(renamed, curator, ada, new_player, form):
    bea = new_player("Bea").user.player
    assert OUT_OF_USE in curator.submit(f"/admin/accounts/player/{bea.pk}/change/", name="Ada")
    curator.submit(form, name="Ada", hidden="on")
    assert "A curator has changed" not in ada.open("/")
    assert new_player().sign_in("Ada").url == "/me"
    history = [entry.change_message for entry in LogEntry.objects.order_by("pk")]
    assert history == ["Renamed from Ada to Polite.", "Renamed from Polite to Ada. Hidden."]


def test_a_curator_can_free_a_name(renamed, curator, guest):
    curator.submit(f"/admin/accounts/removedname/{RemovedName.objects.get().pk}/delete/", post="yes")
    guest.sign_up("Ada")
    assert guest.data()["name"] == "Ada"


def test_hiding_a_player_does_not_undo_a_name_that_they_chose_meanwhile(curator, ada, form):
    opened = curator.open(form).hidden_fields
    ada.submit("/account/name", username="Lovelace")
    curator.post(form, **opened, name="Ada", hidden="on")
    assert ada.data().items() >= {"name": "Lovelace", "hidden": True, "removed_names": []}.items()


def test_a_superusers_rename_follows_the_same_rules(curator, ada):
    User.objects.filter(pk=curator.user.pk).update(is_superuser=True)
    curator.submit(f"/admin/accounts/user/{ada.user.pk}/change/", username="Polite", is_active="on")
    assert TOLD in ada.open("/")
    assert OUT_OF_USE in ada.submit("/account/name", username="Ada")
