"""Forms that were opened before a sign-in or a change in another tab."""

import pytest

from core.accounts.models import User
from harness.players import PASSWORD


@pytest.fixture
def old_form(ada, guest):
    form = guest.open("/account/login?next=/towers").hidden_fields
    guest.sign_in("ada")
    return form | {"password": PASSWORD}


def test_a_second_sign_in_tab_goes_on_to_where_it_was_going(guest, old_form):
    assert guest.post("/account/login", username="ADA", **old_form).url == "/towers"


def test_a_second_tab_with_another_name_is_told_what_happened(guest, new_player, old_form):
    new_player("Bea")
    page = guest.post("/account/login", username="bea", **old_form)
    assert (page.status, "You signed in as Ada" in page, "ookies" in page) == (403, True, False)
    assert "Open the form again" in page
    assert guest.data()["name"] == "Ada"


def test_cookies_are_blamed_only_when_they_are_missing(ada, guest):
    form = guest.open("/account/login").hidden_fields
    guest.cookies.clear()
    assert "needs cookies" in guest.post("/account/login", username="ada", password=PASSWORD, **form)


@pytest.mark.parametrize(
    ("path", "shown", "changed"),
    [
        ("/account", {}, {"private": "on"}),
        ("/account/name", {"username": "Ada"}, {"username": "Ida"}),
        ("/account/email", {"email": ""}, {"email": "ada@example.org"}),
    ],
)
def test_an_old_form_that_is_saved_as_it_was_shown_undoes_nothing(ada, settings, path, shown, changed):
    settings.SENDS_MAIL = True
    form, first = ada.open(path).hidden_fields | {"password": PASSWORD}, ada.data()
    ada.submit(path, password=PASSWORD, **changed)
    second = ada.data()
    assert ada.post(path, **form | shown).url == "/account"
    assert first != second == ada.data()


def test_a_name_that_was_kept_private_can_be_shown_again(ada):
    assert "off the public leaderboards" in ada.submit("/account", private="on")
    assert "on the public leaderboards" in ada.submit("/account")


def test_an_old_admin_form_does_not_switch_an_account_back_on(ada, curator):
    User.objects.named("cora").update(is_superuser=True)
    page = curator.open(f"/admin/accounts/user/{ada.user.pk}/change/")
    User.objects.named("ada").update(username="Ida", is_active=False)
    curator.post(page.url, **page.hidden_fields, username="Ada", is_active="on", email="ada@example.org")
    assert User.objects.filter(username="Ida", is_active=False, email="ada@example.org").exists()


def test_renaming_a_player_on_an_old_admin_form_leaves_them_hidden(ada, curator):
    page = curator.open(f"/admin/accounts/player/{ada.user.player.pk}/change/")
    curator.submit("/admin/accounts/player/", action="hide", index="0", _selected_action=ada.user.player.pk)
    curator.post(page.url, **page.hidden_fields, name="Ida")
    assert ada.data().items() >= {"name": "Ida", "hidden": True}.items()


def test_a_script_that_saw_no_page_can_clear_a_field(ada, settings):
    settings.SENDS_MAIL = True
    User.objects.update(email="ada@example.org")
    token = ada.open("/account/email").hidden_fields["csrfmiddlewaretoken"]
    ada.post("/account/email", csrfmiddlewaretoken=token, password=PASSWORD, email="")
    assert ada.data()["email"] == ""
