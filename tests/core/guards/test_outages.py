"""Wherever the database fails, the visitor gets the same 503."""

from contextlib import contextmanager
from unittest import mock

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import InterfaceError, OperationalError, connection
from django.utils.http import urlsafe_base64_encode

from core.accounts.models import User
from tests.factories import SQUARE
from tests.languages.pseudo import speaking
from tests.playing import WALK_UP, WALK_UP_PAR


@contextmanager
def database_down():
    """Yields a mock that counts the queries that were tried."""
    query = mock.Mock(side_effect=OperationalError("no answer"))
    with connection.execute_wrapper(query):
        yield query


def is_outage(page):
    return (page.status, page.headers["retry-after"], "cannot reach its records" in page) == (503, "30", True)


@pytest.mark.parametrize("path", ["/leaderboard", "/privacy", "/account", "/account/logout", "/admin/"])
def test_a_page_waits_for_the_database_once_and_signs_nobody_out(ada, path):
    with database_down() as query:
        assert is_outage(ada.open(path))
    assert (query.call_count, ada.data()["name"]) == (1, "Ada")


def test_the_health_check_fails_and_recovers(guest):
    with database_down():
        assert guest.open("/healthz").status == 503
    assert guest.open("/healthz").status == 200


@pytest.mark.parametrize("name", ["", "Ada"])
def test_a_form_comes_back_with_what_was_typed(new_player, name):
    player = new_player(name)
    form = player.open("/albums/new").hidden_fields
    with database_down():
        page = player.post("/albums/new", commands=SQUARE, **form)
    assert is_outage(page)
    assert "shape a rectangle" in page


@pytest.mark.parametrize("error", [OperationalError("disk I/O error"), InterfaceError("connection closed")])
def test_a_session_that_cannot_be_saved_is_neither_a_bad_request_nor_a_bug(ada, error):
    ada.client.raise_request_exception = False
    uid = urlsafe_base64_encode(str(ada.user.pk).encode())
    link = f"/account/reset/{uid}/{default_token_generator.make_token(User.objects.get())}"
    with mock.patch("django.contrib.sessions.models.Session.save", side_effect=error):
        assert is_outage(ada.open(link))


def test_a_bug_is_not_passed_off_as_an_outage(ada):
    ada.client.raise_request_exception = False
    with mock.patch("django.contrib.auth.get_user", side_effect=ZeroDivisionError):
        assert ada.open("/account").status == 500


def test_a_sign_up_that_fails_at_its_last_step_leaves_the_guest_their_progress(guest):
    guest.win(WALK_UP)
    with mock.patch("core.accounts.views.auth.renew_code", side_effect=OperationalError("disk is full")):
        assert is_outage(guest.sign_up("Ada"))
    assert (guest.data()["name"], list(guest.results())) == (None, ["walk-up"])


@pytest.fixture
def pupil(ada, guest):
    (card,) = ada.submit("/leagues/new-class", names="Bo").having("data-card")
    guest.submit("/card", code=card["data-card"])
    return guest


def test_a_pupil_waits_once_too_and_is_told_in_the_language_of_their_browser(ada, pupil):
    speaking("pl", ada).open("/")
    with database_down() as query:
        page = speaking("de", pupil).open("/")
    assert (page.status, query.call_count, page.headers["content-language"]) == (503, 1, "de")


def test_a_pupils_finish_is_offered_again(pupil):
    *presses, last = WALK_UP_PAR
    link = pupil.play(WALK_UP, *presses).links[last]
    with database_down() as query:
        page = pupil.open(link)
    assert (is_outage(page), query.call_count) == (True, 1)
    (retry,) = (each["href"] for each in page.having("id", "a") if each["id"] == "retry")
    pupil.open(retry)
    assert list(pupil.results()) == ["walk-up"]


def test_what_is_closed_to_a_pupil_stays_closed(pupil):
    pupil.client.raise_request_exception = False
    with database_down():
        assert is_outage(pupil.open("/album/owl/report"))
