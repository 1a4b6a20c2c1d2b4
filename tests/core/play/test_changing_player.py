"""Moves that were on their way when another tab signed in, or deleted the account."""

from copy import deepcopy

import pytest
from django.contrib.sessions.models import Session

from core.accounts.models import Player, User
from core.play.records import record_finish
from harness.players import PASSWORD
from tests.playing import WALK_UP


@pytest.fixture
def other_tab(ada, guest, new_player):
    """Has a request on its way, with the cookies from before the sign-in."""
    tab = new_player()
    tab.page = guest.play(WALK_UP, 0, 2, 4, 6)
    tab.client.cookies = deepcopy(guest.cookies)
    return tab


def test_a_win_that_still_carries_the_guests_cookie_is_not_called_saved_and_then_reaches_the_account(guest, other_tab):
    guest.sign_in("ada")
    page = other_tab.press(8)
    assert ("Solved, but not saved" in page, "signed in just now" in page) == (True, True)
    assert not Player.objects.filter(user=None).exists()
    assert "That is par" in guest.open(page.having("data-address")[0]["data-address"])
    assert guest.results()["walk-up"]["stars"] == 3


def test_no_hint_is_given_to_a_guest_who_has_just_signed_in(guest, other_tab):
    guest.sign_in("ada")
    assert other_tab.push("hint").status == 409


def test_a_browser_that_never_got_the_sign_ins_answer_can_sign_in_again_or_play_on(guest, other_tab, clock):
    link = other_tab.page.links[8]
    guest.sign_in("ada")
    clock.shift(61)
    assert "That is par" in other_tab.open(link)
    other_tab.sign_in("ada")
    assert other_tab.results()["walk-up"]["stars"] == 3


def test_a_late_answer_does_not_leave_the_adopted_guests_cookie_to_the_next_person(guest, other_tab):
    other_tab.press(8)
    guest.sign_in("ada")
    guest.cookies["guest"] = old = other_tab.cookies["guest"].value
    guest.open("/")
    assert guest.cookies["guest"].value[:32] != old[:32]


def test_a_win_by_an_account_that_is_deleted_meanwhile_stores_nothing(ada, monkeypatch):
    def delete_first(*args):
        User.objects.all().delete()
        return record_finish(*args)

    ada.play(WALK_UP, 0, 2, 4, 6)
    monkeypatch.setattr("core.play.records.record_finish", delete_first)
    page = ada.press(8)
    assert ("has just been deleted" in page, "Save it" in page) == (True, False)
    assert not Player.objects.exists()


@pytest.mark.parametrize("path", ["/", "/today", "/me", "/towers", "/leaderboard", WALK_UP, "/nowhere"])
def test_a_browser_stores_no_page_that_names_the_account(ada, guest, path):
    page = ada.open(path)
    assert "no-store" in page.headers["cache-control"] or "Ada" not in page
    assert "no-store" not in guest.open("/").headers["cache-control"]


@pytest.mark.parametrize(
    ("ending", "cleared"), [("logout", '"cache", "storage"'), ("delete", '"cache", "storage"'), (None, '"cache"')]
)
def test_the_browsers_storage_is_cleared_only_by_leaving_on_purpose(ada, ending, cleared):
    ada.open("/me")
    if ending:
        page = ada.submit(f"/account/{ending}", password=PASSWORD)
    else:
        Session.objects.all().delete()
        page = ada.open("/")
    assert page.headers["clear-site-data"] == cleared
    assert "clear-site-data" not in ada.open("/").headers
