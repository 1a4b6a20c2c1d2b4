"""Leagues, classes and cards, in the pseudo-locale."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core import clock
from core.accounts.models import User
from leagues.models import League
from leagues.roster import read_names
from tests.factories import EntryFactory, LeagueFactory, MembershipFactory, UserFactory, WinFactory
from tests.languages.pseudo import plain_words, speaking
from tests.playing import NOON, TODAY

NEW = "/leagues/new-class"
NAMES = "Ada Bea Bo Cy Owls Nom csv xlsx"


def check(pseudo, player, *paths, but=""):
    """In English before and after, to catch a cache."""
    for path in paths:
        speaking("en", player).open(path)
        assert plain_words(speaking(pseudo, player).open(path), f"{NAMES} {but}") == set(), path
        assert "ⓔ" not in speaking("en", player).open(path).text, path


def test_a_leagues_pages(pseudo, ada, guest, new_player):
    week = timedelta(days=7)
    league, bea = LeagueFactory(owner=ada.user, name="Owls", made=NOON - 2 * week), new_player("Bea")
    url, invitation = league.get_absolute_url(), f"/leagues/join/{league.invite}"
    check(pseudo, guest, "/leagues", invitation)
    check(pseudo, bea, "/leagues", invitation, url, "/leagues/join/old")
    check(pseudo, ada, "/leagues", f"{url}/manage", f"{url}/winners", f"{url}/labels")
    for user in [bea.user, *(UserFactory(username=f"Bo{number}") for number in range(9))]:
        MembershipFactory(league=league, user=user)
    EntryFactory(player=ada.user.player, day=TODAY, helped=True)
    WinFactory(league=league, user=None, week=clock.monday(TODAY) - week, helped=1)
    pages = ["", "/today", "/stars", "/winners", f"/week/{TODAY - week}", f"/race/towers/{TODAY}", "/leave", "/manage"]
    check(pseudo, bea, *(url + page for page in pages))
    check(pseudo, ada, "/leagues", f"{url}/manage", f"{url}/leave", f"{url}/remove?member=Bea")


def test_a_classs_pages(pseudo, ada, guest):
    check(pseudo, ada, NEW)
    cards = speaking(pseudo, ada).submit(NEW, name="Owls", names="Bo\nCy")
    assert plain_words(cards, NAMES) == set()
    league, bo = League.objects.get(), User.objects.get(pupil_name="Bo")
    url = league.get_absolute_url()
    assert plain_words(ada.submit(f"{url}/teachers/invite", f"{url}/manage", on="1"), NAMES) == set()
    league.refresh_from_db()
    pages = ["pupils", "pupils/cards", "pupils/delete", f"pupils/{bo.pk}", f"remove?member=id:{bo.pk}", "leave"]
    check(pseudo, ada, "/leagues", *(f"{url}/{page}" for page in pages), but=bo.username)
    check(pseudo, guest, f"/leagues/join/{league.invite}", f"/leagues/join/{league.teacher_invite}", "/card")
    assert plain_words(speaking(pseudo, guest).submit("/card", code="234"), NAMES) == set()
    guest.submit("/card", code=cards.having("data-card")[0]["data-card"])
    check(pseudo, guest, "/card", "/account/keep", "/account", NEW)
    ada.submit(f"{url}/pupils/{bo.pk}/keep", f"{url}/pupils/{bo.pk}", on="1")
    check(pseudo, guest, "/account", "/account/keep")


@pytest.mark.parametrize(("name", "content"), [("Bo.csv", b"Nom\nBo, Cy"), ("Bo.csv", b"\0\1"), ("Bo.xlsx", b"x")])
def test_what_is_said_of_a_register(pseudo, ada, name, content):
    assert plain_words(speaking(pseudo, ada).submit(NEW, file=SimpleUploadedFile(name, content)), NAMES) == set()


@pytest.mark.parametrize(
    "register",
    [
        "N.º;Apellidos;Nombre\n1;Paz;Ana\n2;Rey;Leo",
        "Nombre y apellidos\nAna Paz\nLeo Rey",
        "Apellidos y nombre\nPaz, Ana\nRey, Leo",
        "Alumno/a;Grupo\nAna Paz;A\nLeo Rey;B",
        "Nr.;Name;Vorname\n1;Paz;Ana\n2;Rey;Leo",
        "Name, Vorname\nPaz, Ana\nRey, Leo",
        "Vor- und Nachname\nAna Paz\nLeo Rey",
        "Schüler/in\nAna Paz\nLeo Rey",
        "Lp.;Nazwisko;Imię\n1;Paz;Ana\n2;Rey;Leo",
        "Lp.;Imię i nazwisko ucznia\n1;Ana Paz\n2;Leo Rey",
    ],
)
def test_a_registers_headings_are_read_in_each_language(register):
    assert read_names(register).names == ["Ana Paz", "Leo Rey"]
