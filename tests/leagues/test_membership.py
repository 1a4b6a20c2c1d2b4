import re

import pytest

from core.accounts.models import User
from harness.players import PASSWORD
from leagues.models import League
from tests.factories import LeagueFactory, UserFactory
from tests.playing import TODAY
from tests.sampling import sampled


def test_whoever_makes_a_league_owns_it_and_is_its_first_member(ada):
    page = ada.submit("/leagues", name="  Night   owls ")
    league = League.objects.get()
    assert (page.url, league.name, league.owner) == (league.get_absolute_url(), "Night owls", ada.user)
    assert list(league.members.all()) == [ada.user]


def test_an_invitation_survives_signing_up(league, guest):
    invite = f"/leagues/join/{league.invite}"
    signup_url = re.search(r'href="([^"]*)"\s*>Sign up to join', guest.open(invite).text)[1]
    code_page = guest.submit(signup_url, username="Bea", password1=PASSWORD, password2=PASSWORD)
    assert f'href="{invite}"' in code_page.text
    assert "<i>Night</i> owls 2 members" in guest.submit(invite)


PAGES = ("", f"/week/{TODAY}", "/today", f"/race/towers/{TODAY}", "/stars", "/winners", "/manage", "/leave")


def test_outsiders_get_404_and_members_cannot_manage(league, member, new_player):
    outsider = new_player("Outsider")
    assert {outsider.open(league.get_absolute_url() + ending).status for ending in PAGES} == {404}
    for ending in ("/manage", "/renew", "/remove", "/hand-over"):
        assert member.submit(league.get_absolute_url() + ending, "/leagues", name="Mine", member="Bea").status == 404
    assert league.invite not in member.open(league.get_absolute_url()).text


def test_a_signed_out_member_signs_in_and_comes_back_and_learns_nothing_before(league, guest):
    for asked in (start + ending for start in (league.get_absolute_url(), "/leagues/nosuchleague") for ending in PAGES):
        answer = guest.send("GET", asked)
        assert (answer.status, answer.headers["location"], answer.body) == (302, f"/account/login?next={asked}", b"")
    path = f"{league.get_absolute_url()}/today"
    assert guest.submit(guest.open(path).url, username="ada", password=PASSWORD).url == path


@pytest.mark.parametrize("name", ["\u200b", "\u3164\u3164", "\u2800", "\u202e \ufe0f", "\u00ad", "\u0301"])
def test_an_invisible_name_is_refused(league, ada, name):
    for path in ("/leagues", f"{league.get_absolute_url()}/manage"):
        assert "That name is invisible" in ada.submit(path, name=name)
    assert League.objects.get().name == league.name
    assert "Untitled album" in ada.save_album(title=name.replace("\u202e", ""))


@pytest.mark.parametrize("name", ["☃", "👨\u200d👩\u200d👧", "夜", "7", "\U0001fae9"])
def test_a_name_of_one_symbol_is_taken(ada, name):
    assert f"{name} 1 member" in ada.submit("/leagues", name=name)


def press_remove(owner, league):
    links = owner.open(f"{league.get_absolute_url()}/manage").having("href", "a")
    (link,) = [link["href"] for link in links if "/remove" in link["href"]]
    return owner.open(link)


def test_removing_a_member_asks_first(league, ada, member):
    question = press_remove(ada, league)
    assert "Remove Bea?" in question
    assert league.members.count() == 2
    assert member.open(question.url).status == 404
    assert "no longer a member" in ada.post(question.url, **question.hidden_fields)
    back = ada.open(question.url)
    assert ("not among the members" in back, "Nobody was removed" in back) == (True, False)


def test_remove_works_on_a_member_who_has_changed_their_name_since(league, ada, member, new_player):
    question = press_remove(ada, league)
    member.submit("/account/name", username="Beatrice")
    league.members.add(new_player("Bea").user)
    assert "no longer a member" in ada.post(question.url, **question.hidden_fields)
    assert {user.username for user in league.members.all()} == {"Ada", "Bea"}


def test_an_owner_hands_the_league_over_and_stays_a_member(league, ada, member):
    url = league.get_absolute_url()
    assert "Bea is the owner now" in ada.submit(f"{url}/hand-over", f"{url}/manage", member=f"id:{member.user.pk}")
    assert (ada.open(url).status, ada.open(f"{url}/manage").status, member.open(f"{url}/manage").status) == (
        200,
        404,
        200,
    )
    assert "Owned by Bea" in ada.open(url)
    assert "is for teachers only" in ada.open(f"{url}/manage")


@pytest.mark.parametrize("chosen", ["", "Outsider", "ada", "id:0", "id:" + "9" * 30])
def test_a_league_is_handed_only_to_another_member(league, ada, new_player, chosen):
    new_player("Outsider")
    url = league.get_absolute_url()
    assert "You are still the owner" in ada.submit(f"{url}/hand-over", f"{url}/manage", member=chosen)


def test_nobody_is_handed_a_twenty_first_league(league, ada, member):
    LeagueFactory.create_batch(20, owner=member.user)
    url = league.get_absolute_url()
    assert "Bea owns 20 leagues" in ada.submit(f"{url}/hand-over", f"{url}/manage", member="Bea")


def test_a_leave_page_from_before_a_hand_over_does_not_delete_the_league(league, ada, member):
    url = league.get_absolute_url()
    form = member.open(f"{url}/leave").hidden_fields
    ada.submit(f"{url}/hand-over", f"{url}/manage", member="Bea")
    assert "handed over to you meanwhile" in member.post(f"{url}/leave", **form)


def test_a_leave_that_does_not_ask_for_deletion_never_deletes(league, ada):
    url = league.get_absolute_url()
    assert "you have not left it" in ada.submit(f"{url}/leave", f"{url}/manage")


def test_a_delete_page_from_before_a_hand_over_does_not_make_the_former_owner_leave(league, ada, member):
    url = league.get_absolute_url()
    form = ada.open(f"{url}/leave").hidden_fields
    ada.submit(f"{url}/hand-over", f"{url}/manage", member="Bea")
    assert "Bea is the owner now, so it is not deleted" in ada.post(f"{url}/leave", **form)
    assert league.members.count() == 2


def test_an_old_manage_page_does_not_undo_a_rename(league, ada):
    manage = f"{league.get_absolute_url()}/manage"
    form = ada.open(manage).hidden_fields
    ada.submit(manage, name="Larks")
    assert "name stays as it is" in ada.post(manage, name=league.name, **form)
    assert League.objects.get().name == "Larks"


def labels(owner):
    return {each["label"]: each["member"] for each in owner.data()["league_labels"]}


def test_an_old_labels_page_saves_only_what_was_typed_on_it(league, ada, member):
    league.members.add(cyd := UserFactory(username="Cyd"))
    path, for_bea, for_cyd = f"{league.get_absolute_url()}/labels", f"label-{member.user.pk}", f"label-{cyd.pk}"
    form = ada.open(path).hidden_fields
    ada.submit(path, **{for_bea: "Beatrice", for_cyd: ""})
    ada.post(path, **form | {for_bea: "", for_cyd: "Cyril"})
    assert labels(ada) == {"Beatrice": "Bea", "Cyril": "Cyd"}


@pytest.mark.parametrize("how", sampled("leave", "remove"))
class TestTheLabelOfAMemberWhoGoes:
    @pytest.fixture(autouse=True)
    def url(self, league, ada, member, how):
        url = league.get_absolute_url()
        ada.submit(f"{url}/labels", **{f"label-{member.user.pk}": "Real Name"})
        (member if how == "leave" else ada).submit(f"{url}/{how}", "/leagues", member="Bea")
        return url

    def test_is_back_when_they_are(self, league, ada, member):
        assert labels(ada) == {"Real Name": None}
        member.submit(f"/leagues/join/{league.invite}")
        assert labels(ada) == {"Real Name": "Bea"}

    def test_is_shown_without_their_name_and_can_be_erased(self, url, ada, member):
        page = ada.open(f"{url}/labels")
        assert ('value="Real Name"' in page.text, "Bea" in page) == (True, False)
        ada.submit(page.url, **{f"label-{member.user.pk}": ""})
        assert labels(ada) == {}

    def test_goes_with_their_account(self, ada, member):
        member.submit("/account/delete", password=PASSWORD)
        assert labels(ada) == {}

    def test_is_not_handed_over(self, league, url, ada, new_player):
        league.members.add((cyd := new_player("Cyd")).user)
        ada.submit(f"{url}/hand-over", f"{url}/manage", member="Cyd")
        assert labels(cyd) == {}


def test_a_deleted_accounts_league_passes_to_the_longest_standing_member_who_can_sign_in(league, ada, clock):
    newest, longest, locked_out = UserFactory(), UserFactory(), UserFactory(is_active=False)
    for user in (locked_out, longest, newest):
        clock.shift(60)
        league.members.add(user)
    LeagueFactory(owner=ada.user)
    assert "Your account is deleted" in ada.submit("/account/delete", password=PASSWORD)
    assert League.objects.get().owner == longest


def test_deleting_the_owner_and_the_heir_together_passes_it_further(league, member):
    league.members.add(last := UserFactory())
    User.objects.exclude(pk=last.pk).order_by("-pk").delete()
    assert League.objects.get().owner == last
    User.objects.all().delete()
    assert not League.objects.exists()


def test_the_owner_renames_removes_renews_and_deletes(league, ada, member):
    manage = f"{league.get_absolute_url()}/manage"
    ada.submit(manage, name="Larks")
    assert "Larks" in member.open(league.get_absolute_url())
    ada.submit(f"{league.get_absolute_url()}/remove", manage, member="Bea")
    assert member.open(league.get_absolute_url()).status == 404
    ada.submit(f"{league.get_absolute_url()}/renew", manage)
    assert member.open(f"/leagues/join/{league.invite}").status == 404
    ada.submit(f"{league.get_absolute_url()}/leave")
    assert not League.objects.exists()


def test_a_member_can_leave(league, member):
    member.submit(f"{league.get_absolute_url()}/leave")
    assert [user.username for user in league.members.all()] == ["Ada"]


def test_the_two_hundredth_member_is_the_last(league, new_player):
    league.members.add(*(User.objects.create(username=f"pupil{number}") for number in range(198)))
    assert [new_player(name).submit(f"/leagues/join/{league.invite}").status for name in ("Bea", "Cyd")] == [200, 409]
    assert league.members.count() == 200


def test_an_account_owns_twenty_leagues_at_most(league, ada):
    LeagueFactory.create_batch(18, owner=ada.user)
    assert [ada.submit("/leagues", name="Another").status for _ in range(2)] == [200, 409]


def test_a_second_tap_makes_no_second_league(ada):
    form = ada.open("/leagues").hidden_fields
    assert {ada.post("/leagues", name="Owls", **form).url for _ in range(2)} == {
        League.objects.get().get_absolute_url()
    }


def test_leaving_or_deleting_twice_ends_as_it_did_once(league, ada, member):
    leave = f"{league.get_absolute_url()}/leave"
    for player, words in ((member, "You have left the league"), (ada, "The league is deleted")):
        form = player.open(leave).hidden_fields
        assert [words in player.post(leave, **form) for _ in range(2)] == [True, True]


def test_removing_an_outsider_does_not_tell_their_name(league, ada):
    url, outsider = league.get_absolute_url(), UserFactory(username="Outsider")
    assert "Outsider" not in ada.submit(f"{url}/remove", f"{url}/manage", member=f"id:{outsider.pk}")


@pytest.mark.parametrize("role", ["owner", "member"])
def test_leaving_tells_an_outsider_nothing_about_whether_there_is_such_a_league(league, ada, new_player, role):
    eve, fields = new_player("Eve"), ada.open(f"{league.get_absolute_url()}/leave").hidden_fields | {"as": role}
    del fields["csrfmiddlewaretoken"]
    for url in (league.get_absolute_url(), "/leagues/nosuchleague"):
        assert eve.submit(f"{url}/leave", "/leagues", **fields).status == 404


def test_only_the_former_owner_is_told_again_of_a_hand_over(league, ada, member):
    url = league.get_absolute_url()
    assert member.submit(f"{url}/hand-over", f"{url}/leave", member="Ada").status == 404
    form = ada.open(f"{url}/manage").hidden_fields
    for _ in range(2):
        assert "Bea is the owner now" in ada.post(f"{url}/hand-over", member="Bea", **form)
