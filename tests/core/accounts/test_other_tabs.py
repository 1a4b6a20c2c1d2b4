"""Forms that were opened before a sign-in in another tab."""

import pytest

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
