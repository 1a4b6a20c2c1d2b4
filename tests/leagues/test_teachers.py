"""A class's teachers, joining it with an ordinary account, and what becomes of its card accounts."""

import re

import pytest

from core.accounts.models import User
from harness.players import PASSWORD
from leagues.models import League
from leagues.pupils import card_stamp
from tests.factories import AssignmentFactory, EntryFactory, MembershipFactory, TowerResultFactory, UserFactory
from tests.playing import TODAY


@pytest.fixture
def url(league):
    return league.get_absolute_url()


@pytest.fixture
def colleague(league, new_player):
    cyd = new_player("Cyd")
    MembershipFactory(league=league, user=cyd.user, teaches=True)
    return cyd


def add_pupil(league, maker, name="Zoë Álvarez"):
    pupil = MembershipFactory(league=league, user__pupil_name=name, user__made_by=maker.user).user
    TowerResultFactory(player=pupil.player)
    return pupil


def makers():
    return list(User.objects.exclude(pupil_name="").order_by("pk").values_list("made_by__username", flat=True))


def teacher_link(owner, url):
    page = owner.submit(f"{url}/teachers/invite", f"{url}/manage", on="1")
    return re.search(r"/leagues/join/\w+", next(f for f in page.having("id") if f["id"] == "teacher-invite")["value"])[
        0
    ]


def is_private(player):
    return player.data()["private"]


def test_a_colleague_who_follows_the_teachers_link_is_never_a_pupil(league, url, ada, member, new_player):
    cyd = new_player("Cyd")
    assert "Taught by Ada and Cyd" in cyd.submit(teacher_link(ada, url))
    assert [each.user for each in league.memberships.taught()] == [member.user]
    assert "Taught by Ada and Cyd" in member.open(url)
    assert not is_private(cyd)


def test_the_teachers_link_makes_one_teacher(league, url, ada, member, new_player):
    link, eve = teacher_link(ada, url), new_player("Eve")
    assert teacher_link(ada, url) == link
    assert ada.open(link).url == url  # trying it does not use it up
    form, eves_form = member.open(link).hidden_fields, eve.open(link).hidden_fields
    assert [member.post(link, **form).url for _ in range(2)] == [url, url]
    assert eve.post(link, **eves_form).status == 404
    assert (league.is_taught_by(member.user), league.members.count()) == (True, 2)


@pytest.mark.parametrize(("ending", "fields"), [("teachers/invite", {"on": "0"}), ("hand-over", {"member": "Bea"})])
def test_the_teachers_link_ends_when_it_is_withdrawn_or_the_owner_changes(url, ada, member, guest, ending, fields):
    link = teacher_link(ada, url)
    ada.submit(f"{url}/{ending}", f"{url}/manage", **fields)
    assert guest.open(link).status == 404


def test_the_owner_makes_a_member_a_teacher_and_takes_it_back(league, url, ada, member):
    AssignmentFactory(league=league, title="Homework")
    for on, manage, has_homework in (("1", 200, False), ("0", 404, True)):
        ada.submit(f"{url}/teachers", f"{url}/manage", member="Bea", on=on)
        assert (member.open(f"{url}/manage").status, "Homework" in member.open("/")) == (manage, has_homework)


def test_a_card_account_never_teaches_or_owns(league, url, ada, new_player):
    pupil, browser = add_pupil(league, ada), new_player()
    for ending in ("teachers", "hand-over"):
        assert ada.submit(f"{url}/{ending}", f"{url}/manage", member=pupil.username, on="1").status == 409
    browser.client.force_login(pupil)
    assert browser.submit(teacher_link(ada, url), "/account/logout").status == 403
    assert not League.objects.get().is_taught_by(pupil)


def test_a_second_teacher_removes_pupils_but_no_teacher(league, url, member, colleague):
    other = MembershipFactory(league=league, teaches=True).user
    for name in ("Ada", other.username, "Cyd", "Bea"):
        colleague.submit(f"{url}/remove", f"{url}/manage", member=name)
    colleague.submit(f"{url}/leave", **{"as": "owner"})
    assert {user.username for user in league.members.all()} == {"Ada", "Cyd", other.username}


def test_a_class_with_cards_is_handed_only_to_a_teacher_who_gets_all_of_it(league, url, ada, member, colleague):
    add_pupil(league, ada)
    league.memberships.filter(user=member.user).update(label="Real Name")
    assert ada.submit(f"{url}/hand-over", f"{url}/manage", member="Bea").status == 409
    assert "Taught by Cyd and Ada" in ada.submit(f"{url}/hand-over", f"{url}/manage", member="Cyd")
    assert (makers(), league.label_count()) == (["Ada"], 1)
    ada.submit(f"{url}/leave")
    assert "Taught by Cyd and" not in colleague.open(url)


@pytest.mark.parametrize("how", ["leave", "remove", "teachers", "account"])
def test_the_owner_cannot_enter_the_accounts_of_a_teacher_who_goes(league, url, ada, colleague, how):
    pupil = add_pupil(league, colleague)
    if how == "account":
        assert "nobody can replace" in colleague.open("/account/delete")
        colleague.submit("/account/delete", password=PASSWORD)
    else:
        (colleague if how == "leave" else ada).submit(f"{url}/{how}", f"{url}/leave", member="Cyd", on="0")
    page = ada.open(f"{url}/pupils/{pupil.pk}")
    assert "teacher has left the class" in page
    assert ada.post(f"{url}/pupils/cards", **page.hidden_fields, card=card_stamp(pupil)).status == 409
    assert ada.post(f"{url}/pupils/{pupil.pk}/keep", **page.hidden_fields, on="1").status == 404
    assert "Álvarez" not in colleague.open(f"{url}/pupils")


def test_a_second_teacher_inherits_the_class_whole(league, ada, member, colleague):
    add_pupil(league, ada)
    AssignmentFactory(league=league)
    assert "passes to Cyd, who teaches it too" in ada.open("/account/delete")
    ada.submit("/account/delete", password=PASSWORD)
    assert (League.objects.get().owner, makers(), league.assignments.count()) == (colleague.user, [None], 1)


def test_an_account_is_not_deleted_if_the_teacher_who_was_to_inherit_has_left(league, url, ada, colleague):
    add_pupil(league, ada)
    form = ada.open("/account/delete").hidden_fields
    colleague.submit(f"{url}/leave")
    assert "Nothing was deleted" in ada.post("/account/delete", password=PASSWORD, **form)


@pytest.mark.parametrize("way", ["class", "account", "admin league", "admin account", "admin player"])
def test_card_accounts_go_with_their_class_once_a_page_has_counted_them(league, url, ada, member, new_player, way):
    boss = new_player("Boss")
    User.objects.filter(username="Boss").update(is_staff=True, is_superuser=True)
    player, path = {
        "class": (ada, f"{url}/leave"),
        "account": (ada, "/account/delete"),
        "admin league": (boss, f"/admin/leagues/league/{league.pk}/delete/"),
        "admin account": (boss, f"/admin/accounts/user/{ada.user.pk}/delete/"),
        "admin player": (boss, f"/admin/accounts/player/{ada.user.player.pk}/delete/"),
    }[way]
    add_pupil(league, ada)
    old_form = player.open(path).hidden_fields
    add_pupil(league, ada)
    assert "Nothing was deleted" in player.post(path, password=PASSWORD, **old_form)
    page = player.open(path)
    assert "2 pupils with a card" in page or "card accounts, with all their results: 2" in page
    assert ("Álvarez" in page, len(makers())) == (False, 2)
    player.post(path, password=PASSWORD, **page.hidden_fields)
    assert (makers(), League.objects.exists(), member.data()["name"]) == ([], False, "Bea")


def test_teachers_and_pupils_can_be_deleted_together(league, ada, colleague):
    add_pupil(league, ada)
    add_pupil(league, colleague)
    User.objects.all().delete()
    assert not League.objects.exists()


def test_removing_a_card_account_deletes_it_and_reaches_no_other_class(league, url, ada, new_player):
    pupil, eve = add_pupil(league, ada), new_player("Eve")
    elsewhere = eve.submit("/leagues", name="Hers").url
    eve.submit(f"{elsewhere}/remove", "/leagues", member=f"id:{pupil.pk}")
    page = ada.open(f"{url}/remove?member=id:{pupil.pk}")
    assert ("all their results" in page, makers()) == (True, ["Ada"])
    assert [ada.post(page.url, **page.hidden_fields).status for _ in range(2)] == [200, 200]
    assert (makers(), league.label_count()) == ([], 0)


def test_an_old_page_does_not_delete_or_remove_a_pupil_who_has_kept_the_account(league, url, ada):
    page = ada.open(f"{url}/remove?member=id:{add_pupil(league, ada).pk}")
    User.objects.update(pupil_name="")
    assert "Nothing was deleted" in ada.post(page.url, **page.hidden_fields)
    assert league.members.count() == 2


def test_pupils_are_not_left_to_a_teacher_who_cannot_sign_in(league, ada):
    add_pupil(league, ada)
    MembershipFactory(league=league, teaches=True, user__is_active=False)
    assert "has no other teacher, so it is deleted" in ada.open("/account/delete")


@pytest.mark.parametrize(
    ("kind", "answer", "private"),
    [
        ("friends", None, False),
        ("friends", "hide", True),
        ("no races", None, True),
        ("assignments", None, True),
        ("cards", "rubbish", True),
        ("cards", "stay", False),
    ],
)
def test_joining_asks_about_the_public_name_which_a_class_hides_by_default(
    league, ada, new_player, kind, answer, private
):
    League.objects.update(races=kind != "no races")
    if kind == "assignments":
        AssignmentFactory(league=league)
    if kind == "cards":
        add_pupil(league, ada)
    bea, link = new_player("Bea"), f"/leagues/join/{league.invite}"
    assert [each["value"] for each in bea.open(link).having("checked")] == ["stay" if kind == "friends" else "hide"]
    bea.submit(link, **{"public_name": answer} if answer else {})
    assert is_private(bea) == private


@pytest.mark.parametrize("races", [True, False])
def test_whoever_signs_up_by_a_class_link_is_private_until_they_say_otherwise(league, guest, new_player, races):
    League.objects.update(races=races)
    link = f"/leagues/join/{league.invite}"
    guest.win("/tower/walk-up")
    guest.submit(f"/account/signup?next={link}", username="Bea", password1=PASSWORD, password2=PASSWORD)
    assert ("Bea" in new_player().open("/leaderboard/stars")) == races
    guest.submit(link, public_name="show")
    assert "Bea" in new_player().open("/leaderboard/stars")


def test_classmates_see_made_up_names_with_races_and_nothing_without(league, url, ada, new_player):
    zoe, other, browser = add_pupil(league, ada), add_pupil(league, ada, "Michał Li"), new_player()
    EntryFactory(player=other.player, day=TODAY)
    browser.client.force_login(zoe)
    page = browser.open(url)
    assert (other.username in page, "Michał" in page, f"you are {zoe.username}" in page) == (True, False, True)
    assert not any(re.search("/(leave|manage|pupils)$", link["href"]) for link in page.having("href"))
    League.objects.update(races=False)
    assert not any(other.username in browser.open(path) for path in ("/", "/leagues", url, f"{url}/today"))


def test_the_labels_page_lists_only_pupils_with_their_own_accounts(league, url, ada, colleague):
    add_pupil(league, ada)
    league.members.add(own := UserFactory())
    assert re.findall(r'name="label-(\d+)"', ada.open(f"{url}/labels").text) == [str(own.pk)]
