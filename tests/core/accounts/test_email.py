"""An address resets a password only once its account has shown that it reads the mail there."""

import re
import threading
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.accounts.models import User
from core.guards.models import RateLimit
from harness.players import PASSWORD
from harness.site import wait_until
from tests.core.accounts.test_accounts import NEW, code_on
from tests.playing import writes

ADDRESS = "ada@example.org"


@pytest.fixture
def links(settings, mailoutbox):
    """Returns the link in each mail so far."""
    settings.SENDS_MAIL = True

    def read():
        wait_until(lambda: not any(thread.name == "mail" for thread in threading.enumerate()))
        return [re.search(r"http://testserver(\S+)", mail.body)[1] for mail in mailoutbox]

    return read


@pytest.fixture
def link(ada, links):
    ada.submit("/account/email", email=ADDRESS, password=PASSWORD)
    return links()[0]


def test_an_address_gets_no_reset_link_until_it_is_confirmed_and_the_page_does_not_show_which(guest, new_player, links):
    assert f"A link is being sent to {ADDRESS}" in guest.sign_up("Ada", email=ADDRESS)
    lost = new_player()
    before = repr(lost.submit("/account/reset", email=ADDRESS))
    (link,) = links()
    assert "Not confirmed" in guest.open("/account")
    assert "Your e-mail address is confirmed" in guest.submit(link)
    assert (guest.data()["email_confirmed"], "Send me a link" in guest.page) == (True, False)
    assert repr(lost.submit("/account/reset", email=ADDRESS)) == before
    assert links()[1].startswith("/account/reset/")


def test_opening_the_link_writes_nothing(ada, link):
    with CaptureQueriesContext(connection) as queries:
        assert "Confirm the address" in ada.open(link)
    assert writes(queries) == []


def test_whoever_gets_the_mail_by_mistake_cannot_confirm_it(ada, link, guest, new_player):
    eve = new_player("Eve")
    User.objects.update(email=ADDRESS)
    assert guest.submit(link, "/account/login").url.startswith("/account/login")
    assert "This link does not work" in eve.submit(link, "/account")
    assert not User.objects.filter(email_confirmed=True).exists()


def test_the_link_survives_signing_in(link, guest):
    assert "Confirm the address" in guest.submit(guest.open(link).url, username="ada", password=PASSWORD)


def test_the_link_works_for_a_day_and_its_page_then_offers_another(ada, link, links, clock):
    clock.shift(timedelta(days=1, seconds=1))
    page = ada.submit(link)
    assert "This link does not work" in page
    ada.post(page.action("send"), **page.hidden_fields)
    assert "is confirmed" in ada.submit(links()[1])


def test_a_changed_address_is_unconfirmed_and_the_old_link_does_not_confirm_it(ada, link):
    ada.submit(link)
    ada.submit("/account/email", email=ADDRESS, password=PASSWORD)
    assert ada.data()["email_confirmed"]
    ada.submit("/account/email", email="other@example.org", password=PASSWORD)
    assert "This link does not work" in ada.submit(link)
    assert not ada.data()["email_confirmed"]


def test_an_address_that_is_changed_in_the_admin_is_unconfirmed(ada, link, curator):
    ada.submit(link)
    User.objects.named("cora").update(is_superuser=True)
    curator.submit(f"/admin/accounts/user/{ada.user.pk}/change/", username="Ada", is_active="on", email="b@example.org")
    assert ada.data().items() >= {"email": "b@example.org", "email_confirmed": False}.items()


def test_an_address_gets_three_links_an_hour_and_a_sign_up_goes_on_without_one(ada, link, links, guest):
    pages = [ada.submit("/account/email/send", "/account") for _ in range(3)]
    assert ["at most 3 an hour" in page for page in pages] == [False, False, True]
    page = guest.sign_up("Bea", email=ADDRESS.upper())
    assert ("Your recovery code" in page, "No link to confirm" in page, len(links())) == (True, True, 3)


def test_a_link_that_cannot_be_sent_is_owned_up_to(ada, links):
    with (
        mock.patch("core.accounts.mail.get_connection", side_effect=OSError),
        mock.patch.object(RateLimit, "refund"),
    ):
        page = ada.submit("/account/email", email=ADDRESS, password=PASSWORD)
    assert ("cannot send mail" in page, "being sent" in page, ada.data()["email"]) == (True, False, ADDRESS)


def test_the_owner_of_an_address_from_an_earlier_release_is_told_what_to_do(ada, guest, links):
    User.objects.update(email=ADDRESS)
    for path in ("/me", "/account"):
        assert "cannot reset your password until you confirm it" in ada.open(path)
    assert "If you have never confirmed yours, use your recovery code" in guest.open("/account/reset")


def test_a_reset_by_mail_replaces_the_recovery_code(ada, link, links, guest):
    ada.submit(link)
    old = code_on(ada.submit("/account/code", password=PASSWORD))
    guest.submit("/account/reset", email=ADDRESS)
    page = guest.submit(guest.open(links()[1]).url, **NEW)
    new = code_on(page)
    assert new not in guest.open(page.url)
    assert "do not match" in guest.submit("/account/recover", username="ada", code=old, **NEW)
    assert "Your recovery code" in guest.submit("/account/recover", username="ada", code=new, **NEW)


@pytest.mark.parametrize("sends_mail", [True, False])
def test_an_address_is_asked_for_only_where_mail_is_sent(guest, ada, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    for page in (guest.open("/account/signup"), ada.open("/account"), ada.open("/account/email")):
        assert ("E-mail" in page) == sends_mail


def test_where_no_mail_is_sent_a_stored_address_can_be_seen_and_removed(ada):
    User.objects.update(email=ADDRESS)
    assert (ADDRESS in ada.open("/account"), "confirm" in ada.page) == (True, False)
    assert 'name="email"' not in ada.open("/account/email").text
    assert "address is removed" in ada.submit("/account/email", password=PASSWORD)
    assert ada.data()["email"] == ""


def test_no_language_switch_is_offered_beside_the_new_code_which_it_would_lose(ada, link, links, guest):
    ada.submit(link)
    guest.submit("/account/reset", email=ADDRESS)
    page = guest.submit(guest.open(links()[1]).url, **NEW)
    assert code_on(page)
    assert ['action="/language"' in each.text for each in (page, guest.open(page.url))] == [False, True]
