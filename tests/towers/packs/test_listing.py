from html import unescape
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.accounts.models import set_visibility
from tests.factories import SMALL_TOWER_PAR, PackFactory, PackResultFactory, PackTowerFactory, UserFactory
from towers.packs.listing import FINISHERS_MINUTES
from towers.packs.models import Pack

pytestmark = pytest.mark.usefixtures("without_starter_packs")


@pytest.fixture(autouse=True)
def _no_kept_counts():
    cache.clear()


@pytest.fixture
def listed(clock, db):
    """Makes a featured pack that is newer than the last."""

    def make(title, towers=1, **more):
        clock.shift(1)
        pack = PackFactory(title=title, offered=True, featured=True, **more)
        pack.first_featured = pack.made
        pack.save()
        PackTowerFactory.create_batch(towers, pack=pack)
        return pack

    return make


def titles_on(page):
    titles = {pack.get_absolute_url(): pack.title for pack in Pack.objects.all()}
    return [titles[link["href"]] for link in page.having("href") if link["href"] in titles]


def found(player, **query):
    return titles_on(player.open(f"/packs?{urlencode(query)}"))


def link_with(page, part):
    return "/packs" + unescape(next(link["href"] for link in page.having("href") if part in link["href"]))


def finish(pack, user, towers=None, **more):
    for tower in pack.towers.all()[:towers]:
        PackResultFactory(tower=tower, player=user.player, **more)


def test_a_search_wants_every_word_somewhere_in_the_title_story_or_authors_name(guest, listed):
    listed("Docks", story="Cranes at dawn", author__username="Zoë")
    listed("Dawn Chorus")
    assert found(guest, q="dawn") == ["Dawn Chorus", "Docks"]
    assert found(guest, q=" ZOE  crane dock") == ["Docks"]
    assert found(guest, q="docks chorus") == found(guest, q="%") == found(guest, q="_") == []


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Crème Brûlée", "CREME brulee"),
        ("Cafe", "cafe\u0301"),
        ("Straße", "STRASSE"),
        ("Łódź Ærø", "lodz aero"),
        ("IŞIK İzmir", "\u0131ş\u0131k izmir"),
        ("Đường phố", "duong pho"),
        ("Φάρος", "ΦΑΡΟΣ"),
        ("ЁЛКИ", "елки"),
        ("מִגְדָּל", "מגדל"),
        ("مَنَارَة", "منارة"),
        ("ﾀﾜｰの灯台", "タワー"),
        ("Baker’s", "baker's"),
    ],
)
def test_a_search_ignores_case_and_accents_in_any_script(guest, listed, written, typed):
    listed(written)
    listed("Other", author__username=written.split()[0])
    listed("Neither")
    assert written in found(guest, q=typed)
    assert found(guest, q=typed.split()[0]) == ["Other", written]


def test_a_search_keeps_letters_apart_that_differ_by_more_than_an_accent(guest, listed):
    listed("한 काम")
    assert found(guest, q="하") == found(guest, q="कम") == []


def test_a_search_finds_only_listed_packs_even_for_their_author(ada, listed):
    listed("Docks listed")
    listed("Docks hidden", hidden=True)
    closed = listed("Docks of a closed account", author__is_active=False)
    PackFactory(title="Docks waiting", offered=True, author=ada.user)
    assert found(ada, q="docks") == ["Docks listed"]
    assert ada.open(closed.get_absolute_url()).headers["x-robots-tag"] == "noindex"


@pytest.mark.parametrize("flag", ["private", "hidden"])
def test_a_name_that_is_not_public_finds_nothing(guest, ada, listed, flag):
    listed("Docks", author=ada.user)
    assert found(guest, q="ada") == ["Docks"]
    set_visibility(ada.user.player.id, **{flag: True})
    assert (found(guest, q="ada"), found(guest, q="docks")) == ([], ["Docks"])
    assert "Ada" not in guest.page


def test_a_search_that_finds_nothing_says_so_and_leads_back(guest, listed):
    listed("Docks")
    page = guest.open("/packs?q=<b>owls&sort=finished")
    assert "No featured pack matches “<b>owls”." in page
    assert titles_on(guest.open(link_with(page, "q=&sort=finished"))) == ["Docks"]


def test_bad_input_is_explained(guest, listed):
    listed("x" * 80)
    assert found(guest, q="x" * 80)
    assert not found(guest, q="x" * 81)
    assert "A search can have up to 80 characters" in guest.page
    assert found(guest, sort="best", page="-3")
    assert "cannot be put in that order" in guest.page


def test_pages_keep_the_search_and_the_order_and_a_new_order_starts_at_the_first(guest, ada, listed):
    docks = [listed(f"Docks {number}", author=ada.user) for number in range(26)]
    listed("Piers")
    finish(docks[0], UserFactory())
    first = guest.open("/packs?q=docks&sort=finished")
    assert first.hidden_fields["sort"] == "finished"
    second = guest.open(link_with(first, "page=2"))
    assert titles_on(first) + titles_on(second) == [pack.title for pack in (docks[0], *docks[:0:-1])]
    assert link_with(second, "sort=new") == "/packs?q=docks&sort=new"


def test_only_the_plain_list_is_indexed(guest, listed):
    listed("Docks")
    assert ["noindex" in guest.open(f"/packs{end}").text for end in ("", "?q=docks", "?sort=finished")] == [0, 1, 1]


def test_new_goes_by_the_first_featuring_which_no_change_repeats(guest, ada, curator, listed, pack, url, clock):
    def feature():
        clock.shift(1)
        curator.submit("/admin/packs/pack/", action="feature", _selected_action=pack.pk)

    listed("Before")
    ada.submit(f"{url}/offer", url, offered="1")
    feature()
    listed("After")
    ada.submit(f"{url}/edit", title="Piers")
    feature()
    assert found(guest) == ["After", "Piers", "Before"]


def test_most_finished_counts_accounts_that_finished_every_tower(guest, listed):
    twice, once, begun = listed("Twice", 2), listed("Once", 3), listed("Begun", 2)
    for user in UserFactory.create_batch(2):
        finish(twice, user)
        finish(begun, user, towers=1)
        PackResultFactory(tower=begun.towers.last(), player=user.player, stars=0, helped=True)
    finish(once, user, towers=2)
    once.towers.filter(position=3).update(removed=True)
    listed("Newest")
    assert found(guest, sort="finished") == ["Twice", "Once", "Newest", "Begun"]
    assert all(words in guest.page for words in ("2 finishers", "1 finisher", "0 finishers"))


def test_an_author_gains_nothing_by_playing_as_themselves_a_guest_or_a_pupil(guest, ada, listed):
    pack = listed("Docks", author=ada.user)
    for player in (ada, guest):
        assert player.play(f"{pack.get_absolute_url()}-1", *SMALL_TOWER_PAR).state == "won"
    finish(pack, UserFactory(pupil_name="Sam", made_by=ada.user))
    assert "0 finishers" in guest.open("/packs?sort=finished")


def test_a_finisher_counts_once_and_within_the_stated_minutes(guest, ada, listed, clock):
    pack = listed("Docks", author=None, built_in=True)
    assert "0 finishers" in guest.open("/packs?sort=finished")
    for _ in range(2):
        ada.play(f"{pack.get_absolute_url()}-1", *SMALL_TOWER_PAR)
    clock.shift(60 * FINISHERS_MINUTES)
    assert "1 finisher" in guest.open("/packs?sort=finished")


@pytest.mark.parametrize("path", ["/packs", "/packs?q=docks&sort=finished", "/player/Ada"])
def test_browsing_writes_nothing_and_takes_no_more_queries_as_rows_grow(guest, ada, listed, path):
    def queries():
        finish(listed("Docks", 2, author=ada.user), UserFactory())
        finish(listed("Docks", 2), UserFactory())
        cache.clear()
        with CaptureQueriesContext(connection) as captured:
            assert "Docks" in guest.open(path)
        return [query["sql"].split()[0] for query in captured]

    queries()
    assert queries() == queries() == ["SELECT"] * len(queries())


def test_a_players_page_shows_their_listed_packs_and_no_others(guest, ada, listed, pack):
    assert "Featured packs" not in guest.open("/player/Ada")
    listed("Piers", author=ada.user)
    listed("Hidden", author=ada.user, hidden=True)
    listed("Another’s")
    assert [titles_on(player.open("/player/Ada")) for player in (guest, ada)] == [["Piers"], ["Piers"]]
