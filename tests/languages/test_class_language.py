"""A class's own language, and the switch on a device that pupils share."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.accounts.models import User
from harness.players import PASSWORD
from leagues.models import League
from tests.factories import AssignmentFactory
from tests.languages.pseudo import ringed, speaking
from tests.playing import WALK_UP


@pytest.fixture
def cards(ada):
    return codes(ada.submit("/leagues/new-class", names="Bo\nCy", language="pl"))


@pytest.fixture
def url(cards):
    return League.objects.get().get_absolute_url()


@pytest.fixture
def device(new_player, cards):
    """Its browser asks for German, and Bo is signed in."""
    device = speaking("de", new_player())
    device.submit("/card", code=cards[0])
    return device


def codes(page):
    return [card["data-card"] for card in page.having("data-card")]


def language(player, path="/"):
    return player.open(path).headers["content-language"]


def set_language(teacher, url, code):
    return teacher.submit(f"{url}/language", f"{url}/manage", language=code)


def test_a_new_class_leaves_the_language_to_each_browser(ada, new_player):
    (code,) = codes(ada.submit("/leagues/new-class", names="Bo"))
    device = speaking("de", new_player())
    device.submit("/card", code=code)
    assert (League.objects.get().language, language(device)) == ("", "de")


@pytest.mark.parametrize("path", ["/", WALK_UP, "/leagues", "/nowhere"])
def test_a_pupil_has_the_whole_site_in_the_language_of_the_class(ada, device, path):
    assert (language(device, path), language(ada, path)) == ("pl", "en-gb")


def test_a_change_reaches_pupils_at_their_next_request(ada, url, device):
    page = set_language(ada, url, "es")
    assert [option["value"] for option in page.having("selected")] == ["es"]
    assert language(device) == "es"
    set_language(ada, url, "")
    assert language(device) == "de"


def test_a_pupil_who_is_added_later_has_it_too(ada, url, device):
    device.submit("/card", code=codes(ada.submit(f"{url}/pupils", names="Di"))[0])
    assert language(device) == "pl"


@pytest.mark.parametrize("code", ["fr", "PL", "x" * 50])
def test_a_language_that_the_site_lacks_is_refused(ada, url, code):
    assert set_language(ada, url, code).status == 400
    assert not codes(ada.submit("/leagues/new-class", names="Di", language=code))
    assert League.objects.get().language == "pl"


def test_a_pupils_switch_overrides_the_class_until_the_next_card(device, cards):
    device.post("/language", language="es")
    assert language(device) == "es"
    device.submit("/card", code=cards[1])
    assert language(device) == "pl"


def test_a_lasting_choice_is_kept_for_its_owner_and_reaches_no_pupil(ada, url, cards, new_player):
    device = speaking("de", new_player())
    device.post("/language", language="es")
    device.submit("/card", code=cards[0])
    assert language(device) == "pl"
    set_language(ada, url, "")
    assert language(device) == "de"
    device.post("/language", language="en-gb")
    device.submit("/card", code=cards[1])
    assert language(device) == "de"
    device.post("/account/not-you")
    assert language(device) == "es"


def test_an_account_that_is_kept_chooses_for_itself(ada, url, device):
    page = f"{url}/pupils/{User.objects.get(pupil_name='Bo').pk}"
    ada.submit(f"{page}/keep", page, on="1")
    device.submit("/account/keep", username="Comet", password1=PASSWORD, password2=PASSWORD)
    assert language(device) == "de"


def test_an_embed_knows_neither_the_class_nor_the_switch(device):
    assert language(device, f"{WALK_UP}/embed") == "de"
    device.post("/language", language="es")
    assert language(device, f"{WALK_UP}/embed") == "de"


def test_a_pupils_move_takes_no_more_queries_than_anybody_elses(ada, device):
    def queries(player):
        link = next(iter(player.open(WALK_UP).links.values()))
        with CaptureQueriesContext(connection) as captured:
            player.open(link)
        return len(captured)

    assert queries(device) == queries(ada)


def test_cards_are_printed_in_it_on_a_page_in_the_teachers(pseudo, ada):
    page = ada.submit("/leagues/new-class", names="Bo", language=pseudo)
    assert ringed("Keep this card to yourself.") in page
    assert "Print now" in page


def test_a_worksheet_is_in_it_and_its_answers_are_in_the_teachers(ada, device):
    url = AssignmentFactory(league=League.objects.get()).get_absolute_url()
    pages = [ada.open(f"{url}/{page}") for page in ("worksheet", "answers")]
    assert [page.having("lang", "section")[0]["lang"] for page in pages] == ["pl", "en-gb"]
    assert ["Par is the fewest" in page for page in pages] == [False, True]
    assert "Back to the assignment" in pages[0]
    device.post("/language", language="es")
    assert language(device, f"{url}/worksheet") == "es"


def test_a_pupil_who_has_used_the_switch_can_play_a_set_puzzle(device):
    AssignmentFactory(league=League.objects.get())
    device.post("/language", language="es")
    page = device.open("/begin")
    assert (page.status, page.state, page.headers["content-language"]) == (200, "playing", "es")


@pytest.mark.parametrize(("path", "status"), [("/?a=%00", 400), ("/today/", 301), (f"{WALK_UP}/embed/", 301)])
def test_a_request_that_a_guard_answers_reads_no_account(cards, guest, django_assert_num_queries, path, status):
    guest.submit("/card", code=cards[0])
    with django_assert_num_queries(0):
        assert guest.send("GET", path).status == status
