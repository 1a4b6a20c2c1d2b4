"""A card's code, signing in with it, a shared device's session, and keeping the account."""

import random
from datetime import timedelta
from itertools import combinations

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from core.accounts import cards
from core.accounts.models import User
from core.guards.exceptions import RefusedError
from core.guards.models import RateCounter
from harness.players import FROM_HERE, PASSWORD
from tests.double_taps import NEW, code_on
from tests.factories import AssignmentFactory, LeagueFactory
from tests.playing import DAILY, TODAY, WALK_UP
from tests.pupils import enrol, posted

OWN = {"username": "Comet", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def league(ada):
    return AssignmentFactory(league=LeagueFactory(owner=ada.user), puzzles=["walk-up"]).league


@pytest.fixture
def zoe(league):
    return enrol(league, "Zoë Quill")


@pytest.fixture
def device(guest, zoe):
    guest.submit("/card", code=zoe.code)
    return guest


def wrong_codes(count):
    rng, codes = random.Random(count), []
    while len(codes) < count:
        if cards.is_well_formed(code := "".join(rng.choices(cards.ALPHABET, k=12))):
            codes.append(code)
    return codes


def test_no_single_slip_or_swap_gives_another_code():
    for code in wrong_codes(20):
        slips = {code[:at] + other + code[at + 1 :] for at in range(12) for other in cards.ALPHABET}
        swaps = {code[:a] + code[b] + code[a + 1 : b] + code[a] + code[b + 1 :] for a, b in combinations(range(12), 2)}
        assert {each for each in slips | swaps if cards.is_well_formed(each)} == {code}


@pytest.mark.parametrize(
    "typed",
    [
        "2568-VQCH-KM79",
        " 2568 vqch\tkm79 ",
        "zsgb–uoch—km79",
        "２５６８V0СНКМ79",  # noqa: RUF001
        "https://x.org/card?code=2568-VQCH-KM79",
    ],
)
def test_a_code_is_read_as_it_was_meant(typed):
    assert cards.tidy_code(typed) == "2568VQCHKM79"


def test_a_card_leads_straight_to_the_puzzle_with_sign_ups_closed_and_under_a_new_key(guest, zoe, settings):
    settings.SIGNUPS_OPEN, settings.SECRET_KEY = False, "another key, of thirty-two letters"
    assert "/card" in [link["href"] for link in guest.open("/account/login").having("href")]
    page = guest.submit("/card", code=zoe.code.lower().replace("-", " "))
    assert (page.url, "Zoë Quill" in page, "Not you?" in page) == (WALK_UP, True, True)
    assert zoe.code.replace("-", "") not in str(list(User.objects.values())).replace("-", "")


def test_a_scanned_link_only_fills_the_form_in_once_and_leaves_the_address(guest, zoe):
    page = guest.open(f"/card?code={zoe.code}")
    assert (page.url, page.having("autofocus")[0]["value"], guest.data()["name"]) == ("/card", zoe.code, None)
    assert zoe.code not in guest.open("/card").text


def test_a_typo_is_no_guess(guest, zoe):
    typo = ("2" if zoe.code[0] != "2" else "3") + zoe.code[1:]
    assert "not quite right" in guest.submit("/card", code=typo)
    assert "you typed 11" in guest.submit("/card", code=zoe.code[:-1])
    assert not RateCounter.objects.exists()


def test_a_mistyped_code_is_shown_once_so_that_back_has_no_form_to_send_again(guest, zoe):
    assert guest.client.post("/card", {"code": zoe.code[:-1]}, headers=FROM_HERE).status_code == 302
    assert guest.open("/card").having("autofocus")[0]["value"] == zoe.code[:-1]
    assert zoe.code[:-1] not in guest.open("/card").text
    assert "you typed 2" in guest.submit("/card", code="李;明")


@pytest.mark.parametrize("ending", ["new card", "12 hours"])
def test_a_pupil_whose_session_ends_is_asked_for_their_card_before_playing_as_a_guest(device, zoe, clock, ending):
    move = device.page.links[0]
    cards.replace_card(posted("lost"), zoe) if ending == "new card" else clock.shift(12 * 3600 + 1)
    for path in (move, WALK_UP):
        assert "You have been signed out" in device.open(path)
    device.post("/account/not-you", as_guest="1")
    assert device.open(WALK_UP).state == "playing"


@pytest.mark.parametrize("way_out", ["/account/not-you", "/account/logout"])
def test_after_a_pupil_signs_out_a_guest_plays_at_once(device, way_out):
    device.submit(way_out, "/account/logout")
    assert device.open(WALK_UP).state == "playing"


def test_a_curator_sees_neither_a_card_account_nor_its_race(device, zoe, ada, curator):
    for player in (device, ada):
        player.win(DAILY)
    for path in ("/admin/accounts/player/", "/admin/daily/entry/"):
        page = curator.open(path)
        assert ("Ada" in page, zoe.username in page) == (True, False)


def test_hundreds_of_guesses_from_one_browser_stop_only_that_browser(guest, new_player, zoe, clock):
    guest.open("/card")
    assert [guest.post("/card", code=code).status for code in wrong_codes(320)] == [403] * 10 + [429] * 310
    assert new_player().submit("/card", code=zoe.code).url == WALK_UP
    assert guest.post("/card", code=zoe.code).status == 429
    clock.shift(301)
    assert guest.post("/card", code=zoe.code).url == WALK_UP


def test_new_cookies_give_a_network_only_300_guesses(new_player, zoe):
    browsers = [new_player() for _ in range(31)]
    for browser in browsers:
        browser.open("/card")
    answers = [browsers[at // 10].post("/card", code=code).status for at, code in enumerate(wrong_codes(301))]
    assert answers == [403] * 300 + [429]
    assert new_player(address="192.0.2.1").submit("/card", code=zoe.code).url == WALK_UP


def test_a_copy_of_a_form_makes_the_same_cards_and_another_form_new_ones(ada):
    made = [cards.create_pupils(posted(form), ada.user, ["Li", "Li"]) for form in ("one", "one", "two")]
    assert made[0] == made[1]
    assert len({code for pupils in made for _, code in pupils}) == ada.user.pupils.count() == 4


def test_a_new_card_ends_the_old_one_and_its_sessions_but_its_second_tap_ends_nothing(device, zoe):
    code = cards.replace_card(posted("one"), zoe)
    assert device.data()["name"] is None
    assert "does not work" in device.submit("/card", code=zoe.code)
    device.submit("/card", code=code)
    assert cards.replace_card(posted("one"), zoe) == code
    assert "Zoë Quill" in device.open("/me")


def test_a_card_never_adopts_the_guest_who_finds_their_progress_afterwards(guest, zoe):
    guest.win(WALK_UP)
    guest.submit("/card", code=zoe.code)
    assert guest.results() == {}
    assert guest.post("/account/not-you").url == "/card"
    assert (guest.data()["name"], list(guest.results())) == (None, ["walk-up"])


def test_a_form_from_before_another_pupils_turn_signs_them_out(guest, league, zoe):
    old_tab = guest.open("/card").hidden_fields
    guest.submit("/card", code=zoe.code)
    guest.win(WALK_UP)
    page = guest.post("/card", code=enrol(league, "Li Wen").code, **old_tab)
    assert ("Li Wen" in page, "Zoë" in page, guest.results(), zoe.sessions.count()) == (True, False, {}, 0)
    assert page.headers["clear-site-data"] == '"cache"'  # her unsent finish waits for her


def test_a_card_clears_what_the_browser_kept_for_an_ordinary_account(ada, zoe):
    assert ada.submit("/card", code=zoe.code).headers["clear-site-data"] == '"cache", "storage"'
    assert not ada.user.sessions.exists()


@pytest.mark.parametrize("way", ["card", "sign in", "sign up", "recover"])
def test_a_shared_session_ends_with_the_browser_or_after_12_hours_whatever_is_done(guest, new_player, zoe, clock, way):
    recovery = code_on(new_player().sign_up("Bob"))
    {
        "card": lambda: guest.submit("/card", code=zoe.code),
        "sign in": lambda: guest.sign_in("Bob", not_mine="on"),
        "sign up": lambda: guest.sign_up("Eve", not_mine="on"),
        "recover": lambda: guest.submit("/account/recover", username="Bob", code=recovery, not_mine="on", **NEW),
    }[way]()
    assert guest.cookies["sessionid"]["max-age"] == guest.cookies["sessionid"]["expires"] == ""
    assert guest.open("/offline.json").status == 204
    clock.shift(timedelta(hours=11, minutes=59))
    guest.client.session.save()
    for path in (WALK_UP, "/privacy", "/nowhere"):
        assert "Not you?" in guest.open(path)
        assert "no-store" in guest.page.headers["cache-control"]
    clock.shift(timedelta(minutes=2))
    assert guest.data()["name"] is None


def test_an_ordinary_sign_in_lasts_even_after_a_shared_one(ada, guest):
    guest.sign_in("Ada", not_mine="on")
    assert "Not you?" not in guest.sign_in("Ada")
    assert guest.cookies["sessionid"]["max-age"] == 400 * 86400
    assert Session.objects.get(pk=guest.cookies["sessionid"].value).expire_date > timezone.now() + timedelta(399)


def test_a_pupils_race_is_on_no_public_page_and_makes_no_challenge(device, new_player, zoe):
    assert "/beat/" not in device.win(DAILY).text + device.open("/today").text
    race, stranger = f"/leaderboard/towers/{TODAY}", new_player("Eve")
    assert [row[1] for row in device.open(race).table_rows] == ["You"]
    for path in ("/", "/leaderboard", "/leaderboard/week", "/leaderboard/streaks", race, f"{race}.json"):
        text = stranger.open(path).text
        assert "Zoë" not in text
        assert zoe.username not in text
    assert stranger.open(f"/player/{zoe.username}").status == 404


def test_a_pupil_cannot_be_made_a_curator(zoe):
    with pytest.raises(CommandError, match="card account"):
        call_command("curator", zoe.username)


def test_a_pupil_keeps_the_account_only_while_the_teacher_allows_it(device, zoe):
    assert device.open("/account/keep").status == 403
    cards.allow_keeping(zoe)
    form = device.open("/account/keep").hidden_fields
    cards.allow_keeping(zoe, allowed=False)
    assert device.post("/account/keep", **form, **OWN).status == 403
    assert User.objects.get(pk=zoe.pk).is_pupil


def test_a_kept_account_is_the_pupils_own_and_stays_private_and_in_the_class(device, new_player, league, zoe):
    elsewhere = new_player()
    elsewhere.submit("/card", code=zoe.code)
    device.win(WALK_UP)
    cards.allow_keeping(zoe)
    assert "Choose a name and password" in device.open("/me")
    assert zoe.username not in device.open("/account/keep").text
    assert "Somebody has that name" in device.submit("/account/keep", **OWN | {"username": "ada"})
    recovery = code_on(device.submit("/account/keep", **OWN))

    kept = User.objects.get(pk=zoe.pk)
    assert (kept.is_pupil, kept.made_by, kept.player.private) == (False, None, True)
    assert league.memberships.get(user=kept).label == "Zoë Quill"
    assert elsewhere.data()["name"] is None
    assert "does not work" in elsewhere.submit("/card", code=zoe.code)
    elsewhere.sign_in("Comet")
    assert list(elsewhere.results()) == ["walk-up"]
    assert code_on(new_player().submit("/account/recover", username="Comet", code=recovery, **NEW))
    with pytest.raises(RefusedError):
        cards.replace_card(posted("one"), zoe)


def test_one_pupils_form_does_not_keep_the_next_ones_account(device, league, zoe):
    li = enrol(league, "Li Wen")
    cards.allow_keeping(zoe)
    cards.allow_keeping(li)
    form = device.open("/account/keep").hidden_fields
    device.submit("/card", code=li.code)
    assert device.post("/account/keep", **form, **OWN).status == 403
    assert not User.objects.named("Comet").exists()


def test_no_language_switch_is_offered_beside_a_scanned_code_which_it_would_lose(guest, zoe):
    pages = [guest.open(f"/card?code={zoe.code}"), guest.open("/card")]
    assert ['action="/language"' in page.text for page in pages] == [False, True]
