"""A puzzle for a frame on another site. tests/config/test_every_address.py holds that nothing else may be framed."""

import random
import re
from datetime import timedelta
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from core.daily.days import closing_time
from harness.players import Page
from tests.factories import CampaignTowerFactory, LeagueFactory, PackTowerFactory
from tests.playing import DAILY, DAILY_LOGIC, DAILY_ROW, TODAY, WALK_UP, WALK_UP_PAR, answer, writes
from tests.pupils import enrol
from towers import solving
from towers.rules.formats import own_name, read_plan
from towers.rules.generators import grow_daily
from towers.rules.plan import CUSTOM, Plan

EMBED = f"{WALK_UP}/embed"
PUZZLES = [
    WALK_UP,
    "/tower/random-7",
    "/tower/daily-2026-01-05",
    "/logic/plus-2-1",
    "/grid/3-easy-1",
    "/lanterns/row-1-0",
]
REFUSED = {
    f"{DAILY}/embed": (403, "once its race has closed"),
    f"{DAILY_LOGIC}/embed": (403, "once its race has closed"),
    f"{DAILY_ROW}/embed?p=1": (403, "once its race has closed"),
    "/tower/daily/embed": (403, "once its race has closed"),
    f"/tower/{own_name(grow_daily(TODAY).plan)}/embed": (403, "That is today’s daily tower."),
    f"/tower/daily-{TODAY + timedelta(days=1)}/embed": (404, "still in the future"),
    "/tower/nowhere/embed": (404, "There is no tower called “nowhere”."),
    f"{EMBED}?p=-1": (400, "garbled"),
    f"{EMBED}?p=200": (404, "a cell which this puzzle does not have"),
}


def can_be_framed(page):
    return "x-frame-options" not in page.headers and "frame-ancestors" not in page.headers["content-security-policy"]


def snippet(page):
    """The attributes of the frame that the page offers, or None."""
    found = re.search(r'<textarea id="snippet".*?>(.*?)</textarea>', page.text, re.DOTALL)
    return found and Page("", 200, {}, unescape(found[1]).encode()).having("src", "iframe")[0]


@pytest.fixture
def solutions(db):
    """For a puzzle of each kind."""
    made = ["/tower/" + own_name(read_plan("..\n..\n")), PackTowerFactory().get_absolute_url()]
    return {path: answer(path) for path in PUZZLES} | dict.fromkeys(made, (0, 1, 2, 3))


def test_every_kind_of_puzzle_is_won_by_links_that_stay_in_the_frame_and_write_nothing(ada, solutions):
    for path, cells in solutions.items():
        with CaptureQueriesContext(connection) as queries:
            pages = [ada.open(f"{path}/embed"), *(ada.press(cell) for cell in cells)]
        assert (ada.page.state, ada.page.presses, "That is par" in ada.page) == ("won", len(cells), True), path
        assert writes(queries) == []
        for page in pages:
            *moves, way_out = page.having("href", "a")
            assert {urlsplit(link["href"])[2::2] for link in moves} == {(f"{path}/embed", "")}
            assert (way_out["href"], way_out["target"]) == (path, "_blank")
            assert can_be_framed(page)
            assert "<form" not in page.text
            assert "hint" not in page.text.lower()
    assert ada.results() == {}


def test_undo_takes_a_press_back_and_restart_takes_them_all(guest):
    guest.open(EMBED)
    page = guest.open(guest.press(0, 1).undo_link)
    assert (page.presses, page.marked("data-pressed")) == (1, [0])
    page = guest.open(page.having("data-restart")[0]["href"])
    assert (page.presses, page.marked("data-pressed"), page.undo_link) == (0, [], None)


def test_a_win_over_par_says_that_there_is_a_shorter_one(guest):
    assert "Solved! It can be done in fewer presses." in guest.play(EMBED, 1, 1, *WALK_UP_PAR)


def test_a_mark_costs_no_press(guest):
    page = guest.open("/logic/plus-2-1/embed")
    page = guest.open(next(link["href"] for link in page.having("href") if link.get("data-step") == "x"))
    cell = min(page.links)
    assert (guest.press(cell).marked("data-marked"), guest.page.presses) == ([cell], 0)


def test_a_finish_in_a_frame_is_not_saved_by_the_puzzles_own_page(guest):
    guest.open("/")
    query = urlsplit(guest.play(EMBED, *WALK_UP_PAR[:-1]).links[WALK_UP_PAR[-1]]).query
    assert "Looking at it earns nothing" in guest.open(f"{WALK_UP}/155?{query}")
    assert guest.results() == {}


def test_no_cookie_changes_the_answer_and_none_is_set(new_player, curator):
    draft, hidden = CampaignTowerFactory().get_absolute_url(), PackTowerFactory(pack__hidden=True).get_absolute_url()
    assert (curator.open(draft).status, curator.open(hidden).status) == (200, 200)
    regular, stale = new_player(), new_player()
    regular.win(WALK_UP)
    regular.cookies.load({"instant": "0", "lanterns": "columns", "challenge_towers": "x", "language": "de"})
    stale.cookies.load(dict.fromkeys(["sessionid", "csrftoken", "card", "session_ended", "messages"], "x" * 12))
    move = new_player().open(EMBED).links[0]
    for path in [move, f"{move}&recount", *REFUSED, *(f"{each}/embed" for each in [*PUZZLES, draft, hidden])]:
        for method in ("get", "post"):
            players = (new_player(), curator, regular, stale)
            first, *others = responses = [getattr(player.client, method)(path) for player in players]
            assert all((each.content, each.headers) == (first.content, first.headers) for each in others), path
            assert not any(each.cookies for each in responses), path
            assert "Cookie" not in first.get("Vary", ""), path
    assert (curator.open(f"{draft}/embed").status, curator.open(f"{hidden}/embed").status) == (404, 404)


def test_a_page_that_only_happens_to_be_called_embed_keeps_its_cookies_and_cannot_be_framed(new_player):
    page = new_player("embed").open("/player/embed")
    assert ("Sign out" in page, can_be_framed(page)) == (True, False)


@pytest.mark.parametrize("path", REFUSED)
def test_a_refusal_can_be_read_in_the_frame_and_shows_no_puzzle(curator, path):
    page, (status, reason) = curator.open(path), REFUSED[path]
    assert (page.status, reason in page, can_be_framed(page), page.having("data-cell")) == (status, True, True, [])
    assert [link["target"] for link in page.having("href", "a")] == ["_blank"]


def test_an_outage_can_be_read_in_the_frame(guest):
    def fail(*query):
        raise OperationalError("no answer")

    with connection.execute_wrapper(fail):
        page = guest.open(EMBED)
    assert (page.status, "cannot reach its records" in page, can_be_framed(page)) == (503, True, True)


def test_a_daily_is_embedded_and_offered_only_once_its_race_has_closed(guest, clock):
    clock.move_to(closing_time(TODAY) - timedelta(seconds=1))
    assert (guest.open(f"{DAILY}/embed").status, snippet(guest.open(DAILY))) == (403, None)
    clock.move_to(closing_time(TODAY))
    assert guest.open(snippet(guest.open(DAILY))["src"]).state == "playing"


def test_a_tower_that_is_slow_to_solve_is_refused_uncounted_even_when_its_par_is_known(guest, monkeypatch):
    monkeypatch.setattr(solving, "FREE_STEPS", 100)
    rng = random.Random(7)
    wires = tuple(rng.getrandbits(32) for _ in range(64))
    path = "/tower/" + own_name(Plan(("o" * 8,) * 8, CUSTOM, "lit", wires).pressed(rng.getrandbits(64)))
    with CaptureQueriesContext(connection) as queries:
        assert "cannot be embedded" in guest.open(f"{path}/embed")
    assert writes(queries) == []
    assert (guest.open(path).state, snippet(guest.page)) == ("playing", None)
    assert guest.open(f"{path}/embed").status == 403


def test_the_setting_alone_turns_a_towers_script_off(guest, settings):
    assert guest.open(EMBED).having("src", "script")
    settings.INSTANT_TOWERS = False
    guest.cookies["instant"] = "1"
    page = guest.open(EMBED)
    assert (page.having("src", "script"), "script-src" in page.headers["content-security-policy"]) == ([], False)


def test_search_engines_are_sent_to_the_puzzles_own_page(guest, settings):
    settings.SITE_URL = "http://puzzles.example"
    page = guest.play(EMBED, 0)
    assert page.headers["x-robots-tag"] == "noindex"
    assert {"rel": "canonical", "href": f"http://puzzles.example{WALK_UP}"} in page.having("rel")


def test_each_kind_of_puzzle_offers_a_snippet_that_works_and_keeps_it_after_a_move(guest, solutions):
    for path, cells in solutions.items():
        frame = snippet(guest.open(path))
        assert snippet(guest.press(cells[0])) == frame
        assert (frame["src"], frame["loading"]) == (f"http://testserver{path}/embed", "lazy")
        assert guest.open(frame["src"]).state == "playing"


def test_a_towers_name_cannot_break_out_of_the_snippet(guest, settings):
    settings.SITE_NAME = "Q & A"
    tower = PackTowerFactory(name='"></textarea><b x="')
    assert snippet(guest.open(tower.get_absolute_url()))["title"] == f"{tower.name} · Q & A"


def test_no_snippet_is_offered_for_a_draft_or_a_playtest(curator):
    for path in (CampaignTowerFactory().get_absolute_url(), f"/tower/daily-{TODAY + timedelta(days=1)}"):
        assert (curator.open(path).state, snippet(curator.page)) == ("playing", None)


def test_no_snippet_is_offered_to_a_card_account(guest, new_player):
    assert snippet(guest.open(WALK_UP))
    pupil = new_player()
    pupil.client.force_login(enrol(LeagueFactory(), "Real Name"))
    assert (pupil.open(WALK_UP).state, snippet(pupil.page)) == ("playing", None)
