"""Requests as other people's proxies and containers deliver them."""

import pytest

from harness.players import PASSWORD
from tests.playing import WALK_UP, WALK_UP_PAR


def sign_up_with(player, headers):
    form = player.open("/account/signup").hidden_fields
    form |= {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    return player.send("POST", "/account/signup", form, headers)


@pytest.mark.parametrize("host", ["10.1.2.3:8000", "web_1", "[fd00::2]:8000"])
def test_a_probe_may_use_any_name_and_nothing_else_may(guest, host):
    assert guest.open("/healthz", {"Host": host}).status == 200
    assert guest.open("/", {"Host": host}).status == 400


def test_a_form_works_where_a_proxy_blanks_its_origin(guest):
    assert sign_up_with(guest, {"Origin": "null", "Sec-Fetch-Site": "same-origin"}).status == 302


def test_a_blank_origin_from_another_site_is_refused(guest):
    assert sign_up_with(guest, {"Origin": "null", "Sec-Fetch-Site": "cross-site"}).status == 403


def test_a_blank_origin_that_nothing_vouches_for_is_named_as_the_cause(guest):
    pages = [sign_up_with(guest, {"Origin": "null"}), guest.send("POST", f"{WALK_UP}/0/hint", {}, {"Origin": "null"})]
    assert [(page.status, "Referrer-Policy" in page, "ookies" in page) for page in pages] == [(403, True, False)] * 2


@pytest.mark.parametrize(("referer", "results"), [("http://testserver/", 1), ("https://example.org/", 0), ("", 0)])
def test_a_reload_in_webkit_goes_by_its_referer(guest, referer, results):
    *most, last = WALK_UP_PAR
    guest.open(guest.play(WALK_UP, *most).links[last], {"Sec-Fetch-Site": "none", "Referer": referer})
    assert len(guest.results()) == results


def test_a_proxy_that_ends_tls_for_a_site_with_no_address_is_named_as_the_cause(guest):
    page = sign_up_with(guest, {"Origin": "https://testserver", "Sec-Fetch-Site": "same-origin"})
    assert (page.status, "set SITE_URL" in page) == (403, True)
