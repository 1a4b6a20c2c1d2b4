import re
import threading
from email import message_from_bytes, policy
from unittest import mock

import pytest
from aiosmtpd.controller import Controller
from django.apps import apps

from core.accounts.models import User
from core.guards.models import RateCounter
from harness.players import PASSWORD
from harness.site import free_port, wait_until
from tests.factories import LeagueFactory, ReportFactory, UserFactory
from tests.playing import DAILY, WALK_UP

NEW = {"new_password1": "another lamp post", "new_password2": "another lamp post"}


def code_on(page):
    return re.search(r'id="recovery-code">([^<]+)', page.text)[1]


def have_used(count):
    """Moves on every limit that has been used so far, as if it had been used this often."""
    RateCounter.objects.update(count=count)


@pytest.fixture
def inbox(settings):
    letters = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            letters.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

        async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
            envelope.rcpt_tos.append(address)
            return "550 No such user" if address.startswith("gone@") else "250 OK"

    server = Controller(Handler(), hostname="127.0.0.1", port=free_port())
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.SENDS_MAIL, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", server.port
    yield letters
    server.stop()


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("ADA", "Somebody has that name"),
        ("Admin", "reserved"),
        ("a" * 21, "at most 20"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(ada, guest, name, why):
    assert why in guest.sign_up(name)
    assert User.objects.count() == 1


def test_a_name_is_matched_in_any_case(ada, guest):
    guest.sign_in("aDA")
    assert guest.data()["name"] == "Ada"


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org", "/\\example.org", "javascript:1", "/a\nb"])
def test_next_stays_on_this_site(ada, guest, target):
    assert guest.sign_in("ada", next=target).url == "/me"


def test_name_email_and_password_can_be_changed(ada, new_player):
    phone = new_player()
    phone.sign_in("ada")
    new_player("Bea")
    assert "Somebody has that name" in ada.submit("/account/name", username="bea")
    ada.submit("/account/name", username="ADA")
    assert "not your password" in ada.submit("/account/email", email="a@example.org", password="guess")
    ada.submit("/account/email", email="ada@example.org", password=PASSWORD)
    ada.submit("/account/password", old_password=PASSWORD, **NEW)
    assert ada.data().items() >= {"name": "ADA", "email": "ada@example.org"}.items()
    assert phone.data()["name"] is None


def test_deleting_an_account_leaves_nothing_of_it(ada):
    def rows():
        kept = {"RateCounter", "SiteState", "Tally", "Session", "FrozenPlan", "Submission", "DayTotal"}
        return {m.__name__: m.objects.count() for m in apps.get_models() if m.__name__ not in kept}

    before = rows() | {"User": 0, "Player": 0}
    for path in (WALK_UP, DAILY, "/grid/3-easy-1", "/lanterns/row-0-0"):
        ada.win(path)
    ReportFactory(album__owner=ada.user.player)
    LeagueFactory(owner=ada.user)
    assert "not your password" in ada.submit("/account/delete", password="guess")
    assert "Your account is deleted" in ada.submit("/account/delete", password=PASSWORD)
    assert rows() == before


def test_a_recovery_code_is_shown_once_and_works_once(new_player):
    ada = new_player()
    code = code_on(ada.sign_up("Ada"))
    assert code not in ada.open("/account/code")
    lost = new_player()
    fresh = code_on(lost.submit("/account/recover", username="ada", code=code.lower().replace("-", " "), **NEW))
    assert (lost.data()["name"], ada.data()["name"]) == ("Ada", None)
    assert "do not match" in new_player().submit("/account/recover", username="ada", code=code, **NEW)
    lost.submit("/account/code", password=NEW["new_password1"])
    assert "do not match" in new_player().submit("/account/recover", username="ada", code=fresh, **NEW)


def test_a_reset_goes_by_real_mail_and_does_not_reveal_addresses(guest, new_player, inbox):
    UserFactory(username="Ada", email="Ada@example.org", email_confirmed=True)
    pages = [guest.submit("/account/reset", email=address) for address in ("nobody@example.org", "ada@EXAMPLE.org")]
    assert all("If an account has that address" in page for page in pages)
    wait_until(lambda: inbox)
    (letter,) = inbox
    link = re.search(r"http://testserver(\S+)", letter.get_content())[1]
    assert letter["To"] == "Ada@example.org"
    guest.submit(guest.open(link).url, **NEW)
    guest.sign_in("ada", password=NEW["new_password1"])
    assert guest.data()["name"] == "Ada"
    assert "has been used" in new_player().open(link)


def test_without_mail_a_reset_leads_to_the_recovery_code(guest):
    assert guest.open("/account/reset").url == "/account/recover"


@pytest.mark.parametrize("sign_in_url", ["/account/login", "/admin/login/"])
def test_guessing_is_stopped_before_hashing_and_does_not_lock_the_owner_out(ada, new_player, clock, sign_in_url):
    guesser = new_player(address="192.0.2.1")
    form = guesser.open(sign_in_url).hidden_fields | {"password": "guess"}
    assert [guesser.post(sign_in_url, username="ada", **form).status for _ in range(10)] == [200] * 10
    have_used(29)  # so that one more counted try would shut the owner out
    with mock.patch("django.contrib.auth.forms.authenticate", side_effect=AssertionError):
        assert guesser.post(sign_in_url, username="ADA", **form).status == 429
    assert new_player().sign_in("ada").url == "/me"
    clock.shift(300)
    assert guesser.sign_in("ada").url == "/me"


def test_many_networks_together_hold_a_name_for_a_minute_at_most(ada, new_player, clock):
    new_player(address="192.0.2.1").sign_in("ada", password="guess")
    have_used(29)
    assert new_player(address="192.0.2.2").sign_in("ada", password="guess").status == 200
    assert new_player().sign_in("ada").status == 429
    clock.shift(60)
    assert new_player().sign_in("ada").url == "/me"


def test_signing_in_rightly_is_never_throttled(ada, new_player):
    new_player().sign_in("ada", password="guess")
    have_used(9)
    assert [new_player().sign_in("ada").url for _ in range(2)] == ["/me"] * 2


def test_sign_ups_are_limited_before_hashing_and_the_form_is_kept(new_player, guest, settings):
    settings.SIGNUPS_PER_HOUR = 1
    new_player().sign_up("Ada")
    with mock.patch("django.contrib.auth.base_user.make_password", side_effect=AssertionError):
        page = guest.sign_up("Bea")
    assert (page.status, "retry-after" in page.headers) == (429, True)
    assert 'value="Bea"' in page.text


def test_resets_are_limited(guest, inbox):
    guest.submit("/account/reset", email="ada@example.org")
    have_used(19)
    assert [guest.submit("/account/reset", email=f"{n}@example.org").status for n in range(2)] == [200, 429]


def test_an_address_that_the_mail_server_rejects_is_counted_like_an_unknown_one(guest, inbox):
    UserFactory(email="gone@example.org", email_confirmed=True)
    with mock.patch("core.guards.models.RateLimit.refund") as refund:
        assert "being sent a link" in guest.submit("/account/reset", email="gone@example.org")
        wait_until(lambda: not any(thread.name == "mail" for thread in threading.enumerate()))
    assert (inbox, refund.called) == ([], False)


def test_one_address_gets_three_mails_an_hour_and_is_told_so_whether_it_is_known_or_not(guest, inbox):
    UserFactory(username="Ada", email="ada@example.org", email_confirmed=True)
    for address in ("ada@example.org", "nobody@example.org"):
        pages = [guest.submit("/account/reset", email=address) for _ in range(5)]
        assert [(page.status, "being sent a link" in page) for page in pages] == [(200, True)] * 3 + [(429, False)] * 2
        assert "at most 3 an hour" in pages[-1]
    wait_until(lambda: not any(thread.name == "mail" for thread in threading.enumerate()))
    assert len(inbox) == 3


def test_one_network_cannot_try_a_password_on_name_after_name(guest):
    guest.sign_in("ada", password="guess")
    have_used(199)
    assert [guest.sign_in(name, password="guess").status for name in ("bea", "cyd")] == [200, 429]


def test_a_mailed_reset_leads_back_to_where_the_player_was_and_lifts_their_lockout(guest, inbox):
    UserFactory(username="Ada", email="ada@example.org", email_confirmed=True)
    guest.sign_in("ada", password="guess")
    have_used(10)
    guest.open(f"/account/login?next={WALK_UP}")
    for path in ("/account/recover", "/account/reset"):
        guest.open(next(link["href"] for link in guest.page.having("href") if link["href"].startswith(path)))
    guest.submit(guest.page.url, email="ada@example.org")
    wait_until(lambda: inbox)
    link = re.search(r"http://testserver(\S+)", inbox[0].get_content())[1]
    sign_in = guest.submit(guest.open(link).url, **NEW)
    assert guest.submit(sign_in.url, username="ada", password=NEW["new_password1"]).url == WALK_UP


def test_wrong_passwords_do_not_block_the_recovery_code_which_has_a_limit_of_its_own(guest, new_player):
    code = code_on(new_player().sign_up("Ada"))
    guest.sign_in("ada", password="guess")
    have_used(10)
    assert guest.sign_in("ada").status == 429
    assert "Your recovery code" in guest.submit("/account/recover", username="ada", code=code, **NEW)
    have_used(9)
    tries = [guest.submit("/account/recover", username="ada", code="guess", **NEW) for _ in range(2)]
    assert [page.status for page in tries] == [200, 429]


def test_an_address_alone_makes_no_page_claim_anything(guest, inbox):
    assert "deleted" not in guest.open("/?deleted")
    assert "being sent a link" not in guest.open("/account/reset?sent")
    assert "Thank you" not in guest.open("/album/owl/report?sent")


def test_closed_sign_ups_are_offered_nowhere_and_accounts_still_sign_in(ada, guest, settings):
    form = guest.open("/account/signup").hidden_fields
    settings.SIGNUPS_OPEN = False
    page = guest.post("/account/signup", username="Bea", password1=PASSWORD, password2=PASSWORD, **form)
    assert (page.status, "not taking new accounts" in page, User.objects.count()) == (403, True, 1)
    invitation = f"/leagues/join/{LeagueFactory(owner=ada.user).invite}"
    pages = [guest.win(DAILY), *map(guest.open, ("/me", "/leaderboard/week", "/leagues", "/account/login", invitation))]
    assert not [page for page in pages if "/account/signup" in page.text]
    assert guest.sign_in("ada").url == "/me"


def test_a_weak_password_is_reported_at_the_field_where_it_was_chosen(guest, ada):
    def fields_at_fault(page):
        return [field["name"] for field in page.having("aria-invalid", "input")]

    weak = dict.fromkeys(NEW, "password")
    assert fields_at_fault(guest.sign_up("Bea", password1="password", password2="password")) == ["password1"]
    assert fields_at_fault(ada.submit("/account/password", old_password=PASSWORD, **weak)) == ["new_password1"]
    code = code_on(ada.submit("/account/code", password=PASSWORD))
    assert fields_at_fault(guest.submit("/account/recover", username="Ada", code=code, **weak)) == ["new_password1"]


def test_a_mail_spells_a_name_in_any_script(guest, inbox):
    UserFactory(username="Мария", email="maria@example.org", email_confirmed=True)
    guest.submit("/account/reset", email="maria@example.org")
    wait_until(lambda: inbox)
    assert "Hello Мария," in inbox[0].get_content()
