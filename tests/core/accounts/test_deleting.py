"""A deleted account is gone from every browser, and whoever deletes it is first told what goes."""

from importlib import import_module
from unittest import mock

import pytest
from django.apps import apps
from django.contrib import auth
from django.contrib.sessions.models import Session

from core.accounts.models import Player, User, delete_accounts
from harness.players import PASSWORD
from leagues.models import League
from tests.factories import AssignmentFactory, LeagueFactory, MembershipFactory, PackResultFactory, UserFactory

NEW = {"new_password1": "another lamp post", "new_password2": "another lamp post"}
ADMIN_WAYS = ["user page", "player page", "user list", "player list"]


@pytest.fixture
def boss(new_player):
    boss = new_player("Boss")
    User.objects.named("boss").update(is_staff=True, is_superuser=True)
    return boss


def ask_to_delete(boss, way, user):
    model, place = way.split()
    pk = user.pk if model == "user" else user.player.pk
    if place == "page":
        return boss.open(f"/admin/accounts/{model}/{pk}/delete/")
    return boss.submit(f"/admin/accounts/{model}/", action="delete_selected", index="0", _selected_action=pk)


def signed_in_names():
    ids = [session.get_decoded()[auth.SESSION_KEY] for session in Session.objects.all()]
    return [User.objects.filter(pk=id).values_list("username", flat=True).first() for id in ids]


@pytest.mark.parametrize("way", ["own page", *ADMIN_WAYS])
def test_deleting_an_account_ends_all_its_sessions_and_no_other(ada, boss, new_player, way):
    phone = new_player()
    phone.sign_in("ada")
    if way == "own page":
        ada.submit("/account/delete", password=PASSWORD)
    else:
        question = ask_to_delete(boss, way, ada.user)
        boss.post(question.url, **question.hidden_fields)
    assert signed_in_names() == ["Boss"]
    assert phone.open("/account").url.startswith("/account/login")
    assert not phone.cookies["sessionid"].value


def test_a_session_that_a_new_password_renewed_ends_too(ada):
    ada.submit("/account/password", old_password=PASSWORD, **NEW)
    User.objects.all().delete()
    assert signed_in_names() == []


def test_upgrading_finds_whose_each_session_is_and_ends_those_of_deleted_accounts(ada, new_player):
    bea, cyd = new_player("Bea"), new_player("Cyd")
    User.sessions.through.objects.all().delete()
    bea.user.delete()
    import_module("core.accounts.migrations.0005_link_sessions").link_sessions(apps, None)
    assert sorted(signed_in_names()) == ["Ada", "Cyd"]
    cyd.user.delete()
    assert (signed_in_names(), ada.data()["name"]) == (["Ada"], "Ada")


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/leagues", {"name": "Owls"}),
        ("/leagues/join/{invite}", {}),
        ("/account", {"private": "on"}),
        ("/account/name", {"username": "Ida"}),
        ("/account/email", {"email": "ada@example.org", "password": PASSWORD}),
        ("/account/password", {"old_password": PASSWORD, **NEW}),
        ("/account/code", {"password": PASSWORD}),
    ],
)
def test_a_form_whose_account_is_deleted_meanwhile_says_so_and_stores_nothing(ada, settings, path, fields):
    def get_user_then_delete(request, get_user=auth.get_user):
        user = get_user(request)
        delete_accounts(User.objects.named("ada"))
        return user

    settings.SENDS_MAIL = True
    league = LeagueFactory()
    path = path.format(invite=league.invite)
    form = ada.open(path).hidden_fields | fields
    with mock.patch("django.contrib.auth.get_user", get_user_then_delete):
        page = ada.send("POST", path, form)
    assert (page.status, "has just been deleted" in page) == (409, True)
    assert [model.objects.count() for model in (User, Player, League, Session)] == [1, 1, 1, 0]


@pytest.fixture
def year_nine(ada):
    league = LeagueFactory(owner=ada.user, name="Year 9")
    MembershipFactory(league=league, user__username="Bea", label="Beatrice")
    AssignmentFactory.create_batch(2, league=league)
    LeagueFactory(owner=ada.user, name="Empty")
    return league


LOSSES = [
    "Year 9 passes to Bea, its longest-standing member. It loses 2 assignments, with their tables. It loses 1 label.",
    "Empty has no other member, so it is deleted.",
]


def test_an_owner_is_told_what_each_league_loses_and_is_offered_the_hand_over(ada, year_nine):
    url, page = year_nine.get_absolute_url(), ada.open("/account/delete")
    assert [words for words in LOSSES if words not in page] == []
    assert [link["href"] for link in page.having("href") if "hand-over" in link["href"]] == [f"{url}/manage#hand-over"]
    ada.submit(f"{url}/hand-over", f"{url}/manage", member="Bea")
    assert "Year 9" not in ada.open("/account/delete")
    ada.submit("/account/delete", password=PASSWORD)
    assert year_nine.assignments.count() == 2


def test_a_page_that_did_not_tell_of_a_league_deletes_nothing_until_it_has(ada):
    form = ada.open("/account/delete").hidden_fields
    LeagueFactory(owner=ada.user, name="Year 9", members=[UserFactory()])
    page = ada.post("/account/delete", password=PASSWORD, **form)
    assert ("since this page was opened" in page, "Year 9 passes to" in page) == (True, True)
    assert "Your account is deleted" in ada.post("/account/delete", password=PASSWORD, **page.hidden_fields)


def test_a_page_that_did_not_count_an_assignment_deletes_nothing_until_it_has(ada, year_nine):
    form = ada.open("/account/delete").hidden_fields
    AssignmentFactory(league=year_nine)
    page = ada.post("/account/delete", password=PASSWORD, **form)
    assert ("since this page was opened" in page, "It loses 3 assignments" in page) == (True, True)
    assert "Your account is deleted" in ada.post("/account/delete", password=PASSWORD, **page.hidden_fields)


@pytest.mark.parametrize("way", ADMIN_WAYS)
def test_the_admin_lists_all_that_goes_with_an_account(ada, boss, year_nine, way):
    PackResultFactory(tower__pack__author=ada.user, tower__pack__title="Docks", player=boss.user.player)
    page = ask_to_delete(boss, way, ada.user)
    expected = ["User: Ada", "Player: Ada", "results on them: 1", "Pack: Docks, with 1 result.", *LOSSES]
    assert [words for words in expected if words not in page] == []
    assert " object (" not in page


def test_the_admin_passes_no_league_to_an_account_that_goes_too(ada, boss, year_nine):
    LeagueFactory(owner=boss.user).kept_labels.create(user=ada.user, label="Real Name")
    chosen = [user.player.pk for user in year_nine.members.all()]
    page = boss.submit("/admin/accounts/player/", action="delete_selected", index="0", _selected_action=chosen)
    assert "Year 9 has no other member, so it is deleted, with 2 assignments." in page
    assert ("Kept labels: 1" in page, "Real Name" in page) == (True, False)
