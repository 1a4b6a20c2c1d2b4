import sys
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils.functional import Promise

from core.accounts.models import User, rename_by_curator
from core.guards.models import RateLimit
from harness.players import PASSWORD
from tests.core.accounts.test_email import ADDRESS, links  # noqa: F401 (a fixture)
from tests.languages.pseudo import plain_words, speaking
from tests.playing import DAILY

NEW = "another long lamp post"


def unmarked(*pages, but="Ada"):
    return {word for page in pages for word in plain_words(page, but)}


def test_the_pages_of_an_account(ada, pseudo, settings):
    settings.SENDS_MAIL = True
    names = "name email email/confirm password code delete logout merged login recover reset reset/x/y"
    urls = ["/account", *(f"/account/{name}" for name in names.split())]
    rename_by_curator(User.objects.get().pk, "Eve")
    assert "A curator has changed your name" in ada.open("/account/name")
    assert unmarked(*map(speaking(pseudo, ada).open, urls), but="Ada Eve") == set()
    assert "letters of any alphabet" in speaking("en", ada).open("/account/name")


@pytest.mark.parametrize("name", ["a", "a b", "a!", "-a", "admin", "Ada"])
def test_a_refused_sign_up(ada, guest, pseudo, name):
    page = speaking(pseudo, guest).submit("/account/signup", username=name, password1="123", password2="123")
    assert ("errorlist" in page.text, unmarked(page)) == (True, set())


def test_what_changing_an_account_says(guest, pseudo):
    ada = speaking(pseudo, guest)
    pages = [
        ada.sign_up("Ada"),
        ada.submit("/account", private="on"),
        ada.submit("/account/name", username="Eve"),
        ada.submit("/account/code", password="wrong"),
        ada.submit("/account/password", old_password=PASSWORD, new_password1=NEW, new_password2=NEW),
        ada.submit("/account/recover", username="Eve", code="1", new_password1=NEW, new_password2=NEW),
    ]
    assert unmarked(*pages, but="Ada Eve") == set()


def test_mail_is_in_the_language_of_the_request(ada, guest, pseudo, links, mailoutbox):  # noqa: F811
    pages = [speaking(pseudo, ada).submit("/account/email", email=ADDRESS, password=PASSWORD)]
    pages += [ada.open(links()[0]), ada.submit(links()[0])]
    pages.append(speaking(pseudo, guest).submit("/account/reset", email=ADDRESS))
    pages += [guest.open(links()[1]), guest.submit(links()[1], new_password1=NEW, new_password2=NEW)]
    assert unmarked(*pages) == set()
    assert unmarked(*(SimpleNamespace(text=f"{mail.subject} {mail.body}") for mail in mailoutbox)) == set()
    speaking("en", guest).submit("/account/reset", email=ADDRESS)
    links()
    assert mailoutbox[2].subject == "Choose a new Lamplighter password"


def test_what_a_merge_says(ada, guest, pseudo, clock):
    guest.win(DAILY, detour=(0, 0))
    clock.shift(60)
    ada.win(DAILY)
    page = speaking(pseudo, guest).sign_in("Ada")
    assert (page.url.startswith("/account/merged"), unmarked(page)) == (True, set())


def test_refusals(guest, pseudo, settings):
    settings.SIGNUPS_PER_HOUR = 0
    speaking(pseudo, guest)
    pages = [guest.open("/nowhere"), guest.open("/?q=%00"), guest.post("/account/login"), guest.sign_up("Ada")]
    assert ([page.status for page in pages], unmarked(*pages)) == ([404, 400, 403, 429], set())


def test_every_rate_limit_is_worded_in_the_readers_language():
    reverse("pages:home")  # which imports every view
    modules = [module for name, module in list(sys.modules.items()) if not name.startswith("test")]
    values = [each for module in modules for each in getattr(module, "__dict__", {}).values()]
    assert {isinstance(each.reason, Promise) for each in values if type(each) is RateLimit} == {True}
