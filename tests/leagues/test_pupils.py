"""Making a class, its cards, and what its teachers may do to them."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.accounts.cards import _code_from
from core.accounts.models import User
from core.submissions.models import Submission
from harness.players import PASSWORD
from leagues import pupils as rules
from leagues.models import League
from tests.factories import AssignmentFactory, LeagueFactory, MembershipFactory

NEW = "/leagues/new-class"


@pytest.fixture
def league(ada):
    return LeagueFactory(owner=ada.user)


@pytest.fixture
def register(league):
    return f"{league.get_absolute_url()}/pupils"


def codes(page):
    return [card["data-card"] for card in page.having("data-card")]


def typed(page):
    return unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page.text, re.DOTALL)[1])


def stored_names():
    return list(User.objects.exclude(pupil_name="").order_by("pk").values_list("pupil_name", flat=True))


def pupil_named(name):
    return User.objects.get(pupil_name=name)


def opens(new_player, code):
    child = new_player()
    child.submit("/card", code=code)
    return child.data().get("real_name")


def replacement(teacher, register):
    """The form that replaces every card."""
    page = teacher.open(f"{register}/cards")
    return page.hidden_fields | {"card": [box["value"] for box in page.having("type") if box["type"] == "checkbox"]}


def test_one_form_makes_a_class_and_its_cards_in_the_order_given(ada, new_player, settings):
    settings.SIGNUPS_OPEN = False
    names = ["Zoë", "李明", "<b>Li</b>", "007"]
    page = ada.submit(NEW, names="\r\n".join(names), zone="America/Los_Angeles")
    assert list(League.objects.values_list("name", "races", "time_zone")) == [
        ("My class", False, "America/Los_Angeles")
    ]
    assert [opens(new_player, code) for code in codes(page)] == names
    assert "<b>Li</b>" in page
    assert "no-store" in page.headers["cache-control"]
    assert not page.having("style")


def test_pupils_of_one_name_are_told_apart(ada, register):
    page = ada.submit(register, names=f"Sam Lee\nsam lee\n{'x' * 60}\n{'x' * 60}")
    assert stored_names() == ["Sam Lee", "sam lee (2)", "x" * 60, "x" * 56 + " (2)"]
    assert "sam lee (2)" in page


def test_an_ambiguous_list_is_shown_and_then_taken_as_it_was_left(ada, register):
    page = ada.submit(register, names="Owls register\nLovelace\tAda\nKing\tMartin")
    assert (typed(page), stored_names()) == ("Lovelace Ada\nKing Martin", [])
    assert "Owls register" in page
    page = ada.post(register, **page.hidden_fields, names=typed(page), swap="1")
    assert typed(page) == "Ada Lovelace\nMartin King"
    ada.post(register, **page.hidden_fields, names="Ada Lovelace\nMartin King, Jr.")
    assert stored_names() == ["Ada Lovelace", "Martin King, Jr."]


def test_a_register_that_is_pasted_again_adds_only_its_newcomers(ada, register):
    ada.submit(register, names="Sam\nBo")
    page = ada.submit(register, names="Bo\nSam\nSam\nCy")
    assert typed(page) == "Sam\nCy"
    ada.post(register, **page.hidden_fields, names=typed(page))
    assert stored_names() == ["Sam", "Bo", "Sam (2)", "Cy"]
    assert typed(ada.submit(register, names="Bo\nSam\nSam\nCy")) == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_in_its_own_encoding(ada, register, encoding):
    page = ada.submit(register, file="Name;Vorname\r\nWeiß;Jörg\r\nMüller;Käthe\r\n".encode(encoding))
    assert typed(page) == "Jörg Weiß\nKäthe Müller"


def test_a_file_does_not_silently_displace_typed_names(ada, register):
    page = ada.submit(register, names="Bo", file=b"Cy")
    assert (typed(page), stored_names()) == ("Bo", [])


def test_a_workbook_is_refused_with_what_to_do(ada, register):
    fields = ada.open(register).hidden_fields | {"file": SimpleUploadedFile("Owls.XLSX", b"PK\3\4")}
    assert "copy the names and paste them here" in ada.client.post(register, fields).text


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (" \n", "Give at least one name"),
        ("Bo\n" + "x" * 61, "longer than 60 characters"),
        ("Bo\n\u3164", "invisible"),
        ("Bo\nC\x01y", "line 2"),
        ("Bo\n" * 200, "room for 199"),
        ("x" * 100_001, "too long"),
    ],
    ids=range(6),
)
def test_a_bad_list_makes_nothing_and_stays_in_its_box(ada, names, reason):
    page = ada.submit(NEW, names=names)
    assert reason in page
    assert (typed(page), stored_names(), League.objects.count()) == (names, [], 0)


@pytest.mark.parametrize("limit", ["MAX_MEMBERS", "MAX_PUPILS"])
def test_a_list_that_does_not_fit_adds_nobody(ada, register, monkeypatch, limit):
    monkeypatch.setattr(rules, limit, 4 if limit == "MAX_MEMBERS" else 3)
    ada.submit(register, names="Bo")
    page = ada.submit(register, names="Cy\nDi\nEd")
    assert (page.status, typed(page), stored_names()) == (409, "Cy\nDi\nEd", ["Bo"])
    assert "room for 2" in page
    assert len(codes(ada.submit(register, names="Cy\nDi"))) == 2


def test_the_hourly_limit_counts_cards_and_leaves_no_empty_class(ada, clock):
    rules._BY_TEACHER.consume(str(ada.user.pk), rules.CARDS_AN_HOUR - 2)
    assert (ada.submit(NEW, names="Bo\nCy\nDi").status, League.objects.count()) == (429, 0)
    assert len(codes(ada.submit(NEW, names="Bo\nCy"))) == 2
    clock.shift(3600)
    assert len(codes(ada.submit(NEW, names="Bo\nCy\nDi"))) == 3


def test_a_school_that_has_just_made_many_cards_can_use_them(ada, new_player):
    rules._BY_NETWORK.consume("127.0.0.1", 2998)
    assert opens(new_player, codes(ada.submit(NEW, names="Bo\nCy"))[0])
    assert ada.submit(NEW, names="Di").status == 429


@pytest.mark.parametrize("is_new_class", [True, False])
def test_the_same_form_shows_the_same_cards_even_a_day_later(ada, register, clock, is_new_class):
    url = NEW if is_new_class else register
    form = ada.open(url).hidden_fields | {"names": "Bo\nBo"}
    first = codes(ada.post(url, **form))
    clock.shift(86400)
    assert codes(ada.post(url, **form)) == first
    assert (stored_names(), League.objects.count()) == (["Bo", "Bo (2)"], 1 + is_new_class)


def test_new_cards_end_the_old_and_an_old_form_cannot_end_the_new(ada, register, new_player, clock):
    old = codes(ada.submit(register, names="Bo\nCy"))
    form, other_tab = replacement(ada, register), replacement(ada, register)
    new = codes(ada.post(f"{register}/cards", **form))
    assert codes(ada.post(f"{register}/cards", **form)) == new
    assert "No card was replaced" in ada.post(f"{register}/cards", **other_tab)
    clock.shift(3600)
    assert "No card was replaced" in ada.post(f"{register}/cards", **form)
    assert [opens(new_player, code) for code in old + new] == [None, None, "Bo", "Cy"]


def test_a_colleague_renames_and_exports_but_cannot_enter_an_account(ada, league, register, new_player):
    ada.submit(register, names="Bo")
    bo, colleague = pupil_named("Bo"), new_player("Grace")
    MembershipFactory(league=league, user=colleague.user, teaches=True)
    assert not codes(colleague.submit(f"{register}/cards", register, card=rules.card_stamp(bo)))
    assert colleague.submit(f"{register}/{bo.pk}/keep", register, on="1").status == 404
    colleague.submit(f"{register}/{bo.pk}", name="Bob")
    assert [each["real_name"] for each in colleague.open(f"{register}.json").json()["pupils"]] == ["Bob"]
    assert (pupil_named("Bob").card, pupil_named("Bob").may_keep) == (bo.card, False)


def test_an_ordinary_account_and_another_classs_pupil_are_out_of_reach(ada, league, register, new_player):
    new_player("Grace").submit(NEW, names="Bo")
    for user in (MembershipFactory(league=league).user, pupil_named("Bo")):
        before = User.objects.values().get(pk=user.pk)
        assert not codes(ada.submit(f"{register}/cards", register, card=rules.card_stamp(user)))
        for path in (f"{register}/{user.pk}", f"{register}/{user.pk}/keep"):
            assert ada.submit(path, register, name="Mine", on="1").status == 404
        assert ada.open(f"{register}.json?pupil={user.pk}").status == 404
        ada.submit(f"{register}/delete", register, pupils=str(user.pk))
        assert User.objects.values().get(pk=user.pk) == before
    assert ada.open(f"{register}.json").json()["pupils"] == []


def test_the_export_is_the_pupils_own_and_for_teachers_only(ada, register, new_player):
    child = new_player()
    child.submit("/card", code=codes(ada.submit(register, names="Bo\nCy"))[1])
    child.play("/tower/walk-up", 0, 2, 4, 6, 8)
    assert ada.open(f"{register}.json?pupil={pupil_named('Cy').pk}").json()["pupils"] == [child.data()]
    assert child.open(f"{register}.json").status == new_player("Eve").open(f"{register}.json").status == 404
    assert child.open(NEW).status == 403


def test_leave_to_keep_an_account_can_be_given_and_taken_back(ada, register):
    ada.submit(register, names="Bo")
    for on in ("1", "0"):
        ada.submit(f"{register}/{pupil_named('Bo').pk}/keep", register, on=on)
        assert ("May keep the account" in ada.open(register)) == (on == "1")


def test_deleting_all_takes_only_those_whom_its_page_named(ada, register):
    ada.submit(register, names="Bo\nCy")
    page = ada.open(f"{register}/delete")
    assert "Delete 2 pupils?" in page
    ada.submit(register, names="Di")
    ada.post(f"{register}/delete", **page.hidden_fields)
    assert stored_names() == ["Di"]


def test_the_register_is_sorted_and_its_queries_do_not_grow(ada, register):
    counts = []
    for names in ("Pupil 10\nZimmer", "Álvarez\nPupil 2\nBo"):
        ada.submit(register, names=names)
        with CaptureQueriesContext(connection) as queries:
            page = ada.open(register)
        counts.append(len(queries))
    assert re.findall("<bdi>(.*?)</bdi>", page.text) == ["Álvarez", "Bo", "Pupil 2", "Pupil 10", "Zimmer"]
    assert counts[0] == counts[1]


@pytest.mark.parametrize("is_new_class", [True, False])
def test_reloading_the_cards_brings_no_deleted_pupil_back(ada, register, clock, is_new_class):
    url = NEW if is_new_class else register
    form = ada.open(url).hidden_fields | {"names": "Bo\nCy"}
    ada.post(url, **form)
    ada.submit(f"{League.objects.last().get_absolute_url()}/{'leave' if is_new_class else 'pupils/delete'}")
    clock.shift(7 * 86400)
    call_command("prune", verbosity=0)
    assert (ada.post(url, **form).status, stored_names(), League.objects.count()) == (409, [], 1)


def test_nothing_stored_gives_a_code_away_even_with_the_secret_key(ada):
    (code,) = codes(ada.submit(NEW, names="Bo"))
    assert [_code_from(f"{ada.user.pk} {each.key} 0 Bo") == code for each in Submission.objects.all()] == [False]


def test_reloading_the_cards_shows_nothing_to_a_teacher_who_has_left(ada, new_player):
    form, bea = ada.open(NEW).hidden_fields | {"names": "Bo"}, new_player("Bea")
    ada.post(NEW, **form)
    url = MembershipFactory(league=League.objects.get(), user=bea.user, teaches=True).league.get_absolute_url()
    ada.submit(f"{url}/hand-over", f"{url}/manage", member="Bea")
    assert "You have left the class" in ada.submit(f"{url}/leave")
    page = ada.post(NEW, **form)
    assert (page.status, codes(page)) == (409, [])
    assert "The class is deleted" in bea.submit(f"{url}/leave")


def test_going_back_to_mend_a_checked_list_adds_nobody_twice(ada, register):
    form = ada.submit(register, names="Li, Bo\nXu, Cy").hidden_fields
    ada.post(register, **form, names="Bo Li\nCy Xu")
    assert typed(ada.post(register, **form, names="Bo Li\nCyd Xu")) == "Cyd Xu"
    assert stored_names() == ["Bo Li", "Cy Xu"]


def test_the_teacher_of_a_closed_class_can_still_export_and_delete_its_pupils(ada, league, register):
    ada.submit(register, names="Bo Li")
    League.objects.update(closed=True)
    page = ada.open(register)
    export, delete = (link["href"] for link in page.having("href") if link["href"].startswith(register))
    assert (page.status, "Bo Li" in ada.open(export).text) == (404, True)
    assert "are deleted" in ada.submit(delete)
    assert stored_names() == []


def test_a_script_that_saw_no_page_deletes_no_pupil(ada, league, register):
    ada.submit(register, names="Bo")
    url, token = league.get_absolute_url(), ada.open(register).hidden_fields["csrfmiddlewaretoken"]
    for path, fields in (
        (f"{url}/remove", {"member": pupil_named("Bo").username}),
        (f"{url}/leave", {"as": "owner"}),
        ("/account/delete", {"password": PASSWORD}),
    ):
        assert "deleted" in ada.post(path, csrfmiddlewaretoken=token, **fields)
        assert stored_names() == ["Bo"]


def test_removing_tells_nobody_that_another_classs_pupil_exists(ada, register, new_player):
    ada.submit(register, names="Bo")
    eve = new_player("Eve")
    url = eve.submit("/leagues", name="Hers").url
    for name in (pupil_named("Bo").username, "pupil_2222222222"):
        assert "not among the members" in eve.submit(f"{url}/remove", f"{url}/manage", member=name)


def test_files_name_a_card_account_as_the_register_does(ada, league, register):
    ada.submit(register, names="Bo Li")
    for path in (
        f"{AssignmentFactory(league=league).get_absolute_url()}.csv",
        f"{league.get_absolute_url()}/gradebook.csv",
    ):
        assert ada.open(path).text.splitlines()[1].startswith("Bo Li,Bo Li,")
